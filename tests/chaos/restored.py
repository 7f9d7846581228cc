"""Two servers whose Redis is backed up during play, lost, and restored."""

from tests.chaos.deployment import Deployment
from tests.chaos.replica import PARTITIONS
from tests.support.commands import rapsheet
from tests.support.redis import RedisServer


class Restored(Deployment):
    MAY_UNDO_WRITES = True

    def __init__(self, stack, random, patch):
        super().__init__(stack, random, patch)
        self._redis = stack.enter_context(RedisServer())
        self._where = "--redis", self._redis.url
        archive = "--archive", self._folder / "archive", "--archive-after", "0"
        for _ in range(2):
            self._add_replica(*self._where, *archive)

    def restore_backup(self):
        """What was acknowledged after the backup began is its known window."""
        file = self._folder / "site.backup"
        with self.no_loss:
            records = [record for table in self.tables for record in table.records]
            counts = [len(record.answers) for record in records]
            self.full_speed.set()
            self._run("backup", "-o", file, *PARTITIONS)
            self.play(moves=2 * len(self.tables), seconds=2)
            for replica in self.replicas:
                replica.server.kill()
            self._redis.client.flushall()
            self._run("restore", file)
            for record, count in zip(records, counts, strict=True):
                record.in_window += record.answers[count:]
                record.restored = True
            for replica in self.replicas:
                replica.start()

    def _run(self, *words):
        done = rapsheet(*words, *self._where)
        assert done.exit_code == 0, done.stdout + done.stderr

    FAULTS = (("backup restored", restore_backup),)
