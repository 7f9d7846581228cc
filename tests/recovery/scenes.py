"""What the tests of rollbacks share."""

import shutil
import subprocess
from pathlib import Path

from rapsheet.service.redis.embedded.binary import find_redis
from rapsheet.v1.table_pb2 import RollbackNoted
from tests.ledger.scenes import all_entries
from tests.support.waiting import eventually

FEW_PARTITIONS = "--partitions", "4"


def snapshot(target, *address):
    """A backup by Redis's own means. `address` is redis-cli's."""
    cli = Path(find_redis(download=True).path).with_name("redis-cli")
    for words in ("CONFIG", "SET", "repl-diskless-sync-delay", "0"), ("--rdb", target):
        subprocess.run([cli, *map(str, address), *words], check=True, capture_output=True)
    return target


def roll_back(redis, rdb):
    """Restarts a `RedisServer` from a snapshot."""
    redis.kill()
    shutil.rmtree(redis.folder / "appendonlydir")
    shutil.copy(rdb, redis.folder / "appendonly.aof")
    redis.start()


def rollback_notes(api, game_id):
    return [each for each in api.events(game_id) if each.payload.Is(RollbackNoted.DESCRIPTOR)]


def ledger_order(api):
    return [entry.game_id for entry in all_entries(api) if entry.game_id]


def ratings(api):
    found = api.GetRatings(game_type="duel", provisional=True).ratings
    return [(each.player_id, each.mu, each.sigma, each.games) for each in found]


def files_where(folder, check):
    """The names of those that pass. It looks again if a running server has just renamed one."""

    def look():
        return ([path.name for path in folder.rglob("*") if check(path)],)

    return eventually(look, ignoring=FileNotFoundError)[0]


def files_with(folder, text):
    return files_where(folder, lambda path: path.is_file() and text.encode() in path.read_bytes())
