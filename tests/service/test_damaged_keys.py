"""A damaged key stops the feature that owns it at most: never the server, nor another job."""

import shutil
from contextlib import ExitStack, suppress
from fnmatch import fnmatchcase
from types import SimpleNamespace

import grpc
import pytest

from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.v1.game_pb2 import GAME_STATUS_RUNNING
from tests.ledger.scenes import CLOCK, dump, let_all_move, restore
from tests.support.api import Api
from tests.support.observing import log_lines
from tests.support.redis import RedisServer
from tests.support.servers import Server
from tests.support.waiting import eventually
from tests.webhooks.receiver import SECRET, Receiver

KEYS = Keyspace("rapsheet", 2)
GARBAGE = b"\xffgarbage"

# Each kind of key that a job reads: its type, and the features that its damage may stop.
SWEPT = {
    "{0.0}:feed": ("stream", "matches"),
    "{0.0}:due": ("zset", "matches"),
    "{0.0}:uptime": ("string", ""),
    "{0.0}:outages": ("list", ""),
    "{0.0}:game:*": ("stream", ""),
    "{0.0}:player:*": ("hash", ""),
    "{0.0}:names": ("zset", ""),
    "{0.0}:hosting:*": ("zset", ""),
    "{0.0}:feed.segments": ("zset", "archive"),
    "{0.0}:archive.totals": ("hash", "archive"),
    "{0.0}:archive.left": ("set", "archive"),
    "{0.0}:webhooks": ("hash", "webhooks"),
    "{0.0}:webhooks:*": ("list", ""),
    "{0.0}:webhooks.due": ("zset", "webhooks"),
    "{0.0}:webhooks.waiting": ("zset", "webhooks"),
    "{0.0}:webhooks.failed": ("list", ""),
    "{ledger}:head": ("hash", "ledger"),
    "{ledger}:entries": ("stream", "ledger"),
    "{ledger}:games": ("hash", "ledger"),
    "{ledger}:ratings": ("hash", "ledger matches"),  # a seek begins with the player's rating
    "{ledger}:ranking": ("zset", "ledger"),
    "{ledger}:played": ("zset", "ledger"),
    "{ledger}:changes": ("stream", "ledger"),
    "{read.games}:live:rows": ("hash", ""),
    "{read.games}:live:index": ("zset", "queries"),
    "{read.games}:next:rows": ("hash", ""),
    "{read.games}:next:index": ("zset", ""),
    "{seeks}:tickets": ("hash", "matches"),
    "{seeks}:waiting": ("hash", "matches"),
    "{seeks}:matches": ("hash", "matches"),
    "{seeks}:renewed": ("zset", "matches"),
    "{rules}:seen": ("zset", ""),
    "deletions": ("zset", "deletions"),
    "deletions.unarchived": ("set", "deletions"),
    "forfeits": ("zset", ""),
    "banned": ("zset", ""),
    "exposed": ("set", ""),
    "archive.lease": ("string", ""),
    "guests.lease:86400": ("string", ""),
    "ledger.lease": ("string", ""),
    "names.lease": ("string", ""),
    "ratings.lease": ("string", ""),
    "read.lease:live": ("string", ""),
    "read.lease:next": ("string", ""),
    "recovery.lease": ("string", ""),
    "seeks.lease": ("string", ""),
}
# A partition stores no game without these. The test plays in the other, but a match may land here.
WRITTEN_BY_MOVES = "{0.0}:feed", "{0.0}:due"
# No job owns these. The first four say which site this is: a server does not start without them.
NOT_SWEPT = "meta", "keys", "seals", "*:marker", "*:barrier", "purged"


def fill_with_garbage(client, key, kind):
    if kind == "string" or client.type(key) == b"string":
        client.set(key, GARBAGE)
    elif kind == "hash":
        client.hset(key, mapping=dict.fromkeys([GARBAGE, *client.hkeys(key)], GARBAGE))
    elif kind == "zset":
        client.zadd(key, {GARBAGE: 1})
    elif kind == "stream":
        client.xadd(key, {GARBAGE: GARBAGE})
    else:
        (client.lpush if kind == "list" else client.sadd)(key, GARBAGE)


def change_type(client, key, kind):
    client.delete(key)
    fill_with_garbage(client, key, "set" if kind == "string" else "string")


def start_game(players, partition, **terms):
    def attempt():
        game_id = players[0].CreateGame(game_type="duel", seat_count=2, **terms).game.id
        return KEYS.partition_of(game_id) == partition and game_id

    game_id = eventually(attempt, ignoring=grpc.RpcError)
    for player in players:
        player.JoinGame(game_id=game_id)
    return game_id


def give_every_job_work(site, server, api, partition):
    """Plays, and returns for each feature a check that its jobs have done their part."""
    players = one, other = api.guest(), api.guest()
    accepted = site.receiver.accepted
    rated = start_game(players, partition, clock=CLOCK, rated=True)
    let_all_move(rated, players)
    other.Resign(game_id=rated)
    timed = start_game(players, partition, move_timeout={"seconds": 60})
    version = one.game(timed).version
    deserted = start_game([leaver := api.guest(), one], partition)
    server.clock.advance(61)

    def match():
        seeks = [player.FindGame(game_type="duel", timeout=10) for player in players]
        return all(list(seek)[-1].HasField("game") for seek in seeks)

    def deletion():
        with suppress(grpc.RpcError):  # as when it is done already
            leaver.DeletePlayer()
        return api.game(deserted).status != GAME_STATUS_RUNNING

    return {
        "timers": lambda: one.game(timed).version > version,
        "ledger": lambda: api.GetRatingChanges(game_id=rated).game.ByteSize(),
        "queries": lambda: rated in [g.id for g in one.ListGames(player_id=one.player_id).games],
        "webhooks": lambda: (rated, "game.finished") in [(d.game_id, d.type) for d in accepted],
        "archive": lambda: site.redis.client.type(KEYS.game(rated)) == b"string",
        "matches": match,
        "deletions": deletion,
    }


def serve(site):
    return Server(
        *("--redis", site.redis.url, "--partitions", 2, "--guest-rate", 1000),
        *("--archive", site.archive, "--archive-after", 1),
        *("--webhook-url", site.receiver.url, "--webhook-secret", SECRET),
        clock=site.clock,
    )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A stopped site that has used every feature, with a copy of its data."""
    with ExitStack() as stack:
        folder = tmp_path_factory.mktemp("site")
        site = SimpleNamespace(archive=folder / "archive", archive_copy=folder / "copy", clock=None)
        site.redis, site.receiver = map(stack.enter_context, [RedisServer(), Receiver()])
        with serve(site) as server, Api(server.address) as api:
            site.clock = server.clock
            for check in give_every_job_work(site, server, api, 0).values():
                eventually(check, ignoring=grpc.RpcError)
            site.receiver.answer = lambda _: 503
            start_game([api.guest(), api.guest()], 0)
            eventually(lambda: site.redis.client.keys("rapsheet:{0.0}:webhooks:*"))
        site.receiver.answer = lambda _: 204
        site.copy = dump(site.redis.client)
        shutil.copytree(site.archive, site.archive_copy)
        yield site


def test_the_sweep_knows_every_kind_of_key(site):
    names = {key.decode().removeprefix("rapsheet:").replace("{1.0}", "{0.0}") for key in site.copy}
    known = *SWEPT, *NOT_SWEPT, "{read.*}:live:rows", "{read.*}:live:index"

    assert {name for name in names if not any(fnmatchcase(name, each) for each in known)} == set()


@pytest.mark.slow
@pytest.mark.parametrize("damage", [fill_with_garbage, change_type])
@pytest.mark.parametrize("name", SWEPT)
def test_the_server_starts_and_the_other_features_work(site, name, damage):
    client, (kind, may_stop) = site.redis.client, SWEPT[name]
    restore(client, site.copy)
    shutil.rmtree(site.archive)
    shutil.copytree(site.archive_copy, site.archive)
    for key in client.keys(f"rapsheet:{name}") if "*" in name else [f"rapsheet:{name}"]:
        damage(client, key, kind)

    with serve(site) as server, Api(server.address) as api:
        checks = give_every_job_work(site, server, api, int(name in WRITTEN_BY_MOVES))
        for feature in sorted(checks.keys() - set(may_stop.split())):
            eventually(checks[feature], ignoring=grpc.RpcError)
        if may_stop in ("archive", "ledger", "webhooks"):  # no caller would notice, so it is logged
            works = checks[may_stop]
            eventually(lambda: log_lines(server, "A job failed") or works(), ignoring=grpc.RpcError)
