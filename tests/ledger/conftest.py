from functools import partial

import pytest

from tests.ledger.scenes import audit, monitor, restore
from tests.support.site import Site


class LedgerSite(Site):
    """A site with one partition, and an auditor who monitors it."""

    def __init__(self, stack, folder, *options, **named):
        data_dir = "--data-dir", folder / "data"
        super().__init__(stack, *data_dir, *options, partitions=1, **named)
        self.where += data_dir
        self.host, self.state = self.api.guest(), folder / "state.json"

    def monitor(self, *options):
        return monitor(self.server.address, self.state, *options)

    def findings(self):
        return [(each["game_id"], each["what"]) for each in audit(*self.where)["findings"]]

    def restart_with(self, backup, pattern="*"):
        self.server.stop()
        restore(self.redis.client, backup, pattern)
        self.server.start()


@pytest.fixture
def open_site(stack, tmp_path):
    return partial(LedgerSite, stack, tmp_path)


@pytest.fixture
def site(open_site):
    return open_site()
