"""The life of a rules version: lists, rematches, and games whose rules are gone."""

import json

import pytest
from google.protobuf.empty_pb2 import Empty
from redis import Redis

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.messages import pack
from rapsheet.domain.refusal import Invalid
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from tests.kit.pig import Pig, pb
from tests.support.api import Api, play, refused, unpacked
from tests.support.commands import output_of, rapsheet_process
from tests.support.observing import log_lines
from tests.support.plugins import with_games
from tests.support.redis import RedisServer
from tests.support.servers import Server, ServerProcess
from tests.support.site import KEYS, Site, as_admin
from tests.support.waiting import eventually

DAY = 86_400


class Pig2(Pig):
    """Its default goal is 40, and it takes no goal above 100."""

    version = 2

    def complete_options(self, setup):
        if setup.options.goal > 100:
            raise Invalid("BAD_OPTIONS", "Set a goal up to 100.")
        return pb.Options(goal=setup.options.goal or 40)


class Pig3(Pig):
    """It has no options."""

    version, options_type = 3, Empty

    def complete_options(self, setup):
        return Empty()


def replica(stack, site, *rules):
    server = Server(*site.options, clock=site.clock, catalog=Catalog(each() for each in rules))
    return stack.enter_context(server), stack.enter_context(Api(server.address))


def resigned(api, **terms):
    game_id, players = api.start_game("pig", **terms)
    token = players[1].Resign(game_id=game_id).freshness_token
    return game_id, players[0], token


def test_a_rematch_takes_the_newest_rules_and_lists_tell_the_versions_apart(stack):
    site = Site(stack, partitions=1, catalog=Catalog([Pig()]))
    _, api = replica(stack, site, Pig, Pig2)
    _, newest = replica(stack, site, Pig, Pig3)
    old = [resigned(site.api, options=pack(pb.Options(goal=goal))) for goal in (0, 30, 150)]
    private, host, _ = resigned(site.api, private=True)

    with refused("FAILED_PRECONDITION", "RULES_CHANGED") as refusal:
        old[1][1].through(newest).Rematch(game_id=old[1][0])
    assert "'goal' is no longer offered" in refusal.message
    with refused("FAILED_PRECONDITION", "RULES_CHANGED") as refusal:
        old[2][1].through(api).Rematch(game_id=old[2][0])
    assert refusal.message.endswith("Set a goal up to 100.")
    again = [player.through(api).Rematch(game_id=game_id) for game_id, player, _ in old[:2]]

    assert [each.game.rules_version for each in again] == [2, 2]
    options = [api.DescribeGameType(game_id=each.game.id).options for each in again]
    assert [unpacked(each).goal for each in options] == [40, 30]

    def listed(caller, version):
        fresh = [again[-1].freshness_token]
        games = caller.ListGames(rules_version=version, freshness_tokens=fresh).games
        assert all(game.rules_version == version for game in games)
        return {game.id for game in games}

    public = {game_id for game_id, _, _ in old}
    assert listed(site.api, 2) == listed(host, 2) == {each.game.id for each in again}
    assert listed(site.api, 1) == public
    assert listed(site.admin, 1) == listed(host, 1) == public | {private}
    login = "--server", site.server.address, "--token", site.admin.token
    printed = output_of("admin", "games", "--rules-version", "2", *login)
    assert printed.count(" pig") == printed.count(" pig v2: open") == 2


def test_a_game_expires_only_once_no_replica_has_had_its_rules_for_as_long(stack):
    site = Site(stack, partitions=1, catalog=Catalog([Pig()]))
    peer, api = replica(stack, site, Pig, Pig2)
    game_id, _ = api.start_game("pig")
    peer.stop()
    site.clock.advance(10 * DAY)
    peer.start()
    peer.stop()

    site.clock.advance(5 * DAY)

    eventually(lambda: site.logged("A game is due that cannot be read"))
    with refused("UNAVAILABLE", "UNREADABLE_GAME"):
        site.api.game(game_id)

    site.clock.advance(10 * DAY)

    eventually(lambda: site.api.ListGames(status=GAME_STATUS_FINISHED).games)
    assert site.api.game(game_id).result.reason == "expired"


def test_a_game_voided_without_its_rules_leaves_a_receipt_and_nobodys_turn(stack, tmp_path):
    site = Site(stack, "--data-dir", tmp_path, partitions=1, catalog=Catalog([Pig()]))
    _, api = replica(stack, site, Pig, Pig2)
    game_id, players = api.start_game("pig")
    eventually(lambda: players[0].ListGames(my_turn=True).games)

    token = site.admin.VoidGame(game_id=game_id).freshness_token

    assert not players[0].ListGames(my_turn=True, freshness_tokens=[token]).games
    with Redis.from_url(site.redis.url) as redis:
        [index] = redis.keys("*read.games*live:index")
        assert [entry for entry in redis.zrange(index, 0, -1) if b"/turn/" in entry] == []
    ending = api.game(game_id).head_hash.hex()  # it opens the seed, so a rollback must be noticed
    eventually(lambda: any(ending in file.read_text() for file in tmp_path.rglob("*.receipts")))


def test_rules_that_no_replica_has_noted_count_as_seen_when_first_missed(stack):
    site = Site(stack, partitions=1, catalog=Catalog([Pig()]))
    peer, api = replica(stack, site, Pig, Pig2)
    game_id, _ = api.start_game("pig")
    peer.stop()
    [seen] = site.redis.client.keys("*{rules}:seen")
    site.redis.client.zrem(seen, "pig/2")

    site.clock.advance(15 * DAY)

    eventually(lambda: site.logged("A game is due that cannot be read"))
    with refused("UNAVAILABLE", "UNREADABLE_GAME"):
        site.api.game(game_id)

    site.clock.advance(15 * DAY)

    eventually(lambda: site.api.ListGames(status=GAME_STATUS_FINISHED).games)


@pytest.mark.slow
def test_games_outlast_a_plug_in_that_is_taken_away_and_put_back(stack, tmp_path, random):
    with_pig = with_games(tmp_path / "installed", pig="rapsheet_pig:Pig")
    redis = stack.enter_context(RedisServer())
    where = "--redis", redis.url, "--partitions", "2"

    def serve(*options, env=None):
        server = stack.enter_context(ServerProcess(*where, *KEYS, *options, env=env))
        return server, stack.enter_context(Api(server.address))

    server, api = serve("--no-projections", env=with_pig)
    finished, winner, token = resigned(api)
    voided, players = api.start_game("pig", allow_takebacks=True, clock={"bank": {"seconds": 3600}})
    play(voided, players, random, moves=1)
    players[0].RequestTakeback(game_id=voided)
    idle, _ = api.start_game("pig")
    server.stop()
    assert rapsheet_process("reindex", *where).exit_code == 0

    server, api = serve()
    admin = as_admin(api)
    [named] = eventually(lambda: log_lines(server, "rules that are not installed"))
    assert voided in str(named) and idle in str(named) and finished not in str(named)
    answer = admin.VoidGame(game_id=voided, command_id="once")
    assert (answer.game.result.reason, answer.game.rules_version) == ("voided", 1)
    assert admin.VoidGame(game_id=voided, command_id="once").game == answer.game
    duel, duellists = api.start_game()
    tokens = [token, answer.freshness_token, duellists[0].Resign(game_id=duel).freshness_token]
    assert api.GetStatistics(game_type="duel", freshness_tokens=tokens).games == 1
    running = api.ListGames(game_type="Pig", status=GAME_STATUS_RUNNING, freshness_tokens=tokens)
    assert [game.id for game in running.games] == [idle]
    assert len(api.ListGames().games) == 4
    assert api.GetGameProof(game_id=voided).ByteSize()
    lines = [json.loads(x) for page in winner.through(api).ExportPlayer() for x in page.lines]
    assert lines[-1] == {"end": {"games": 1}} and any("record" in line for line in lines)
    assert "pig" in lines[-2]["events_missing"]
    status = rapsheet_process("projections", "status", *where)
    assert status.exit_code == 0
    assert "statistics lacks 1 finished game, until pig v1 is installed." in status.stdout
    server.stop()

    server, api = serve("--idle-expiry", "1")
    eventually(lambda: not api.ListGames(status=GAME_STATUS_RUNNING).games)
    server.stop()

    server, api = serve(env=with_pig)
    eventually(lambda: api.GetStatistics(game_type="pig").games == 1)
    assert api.game(idle).result.reason == "expired"
    audit = rapsheet_process("audit", *where, env=with_pig)
    assert audit.exit_code == 0, audit.output
