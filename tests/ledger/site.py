"""A server whose Redis and data directory a test may tamper with."""

from tests.ledger.scenes import (
    KEYS,
    audit,
    monitor,
    restore,
)


class Site:
    """A server on a Redis that the test may change."""

    def __init__(self, start_redis, start_server, connect, folder, *options):
        self.redis = start_redis()
        self.where = "--redis", self.redis.url, "--partitions", "1", "--data-dir", folder / "data"
        self.server = start_server(*self.where, *KEYS, *options)
        self.api = connect(self.server)
        self.host = self.api.guest()
        self.state = folder / "state.json"

    def monitor(self, *options):
        return monitor(self.server.address, self.state, *options)

    def findings(self):
        return [(each["game_id"], each["what"]) for each in audit(*self.where)["findings"]]

    def restart_with(self, backup, pattern="*"):
        self.server.stop()
        restore(self.redis.client, backup, pattern)
        self.server.start()
