"""Which games are rated, what the ratings are, and who is listed."""

import asyncio
import json

import pytest

from rapsheet.client import Client
from rapsheet.domain.ledger.ratings import RatingsFold, Skill, rate
from rapsheet.domain.messages import pack
from rapsheet.service.backend import open_backend
from rapsheet.service.ledger.store import FeedPositions
from rapsheet.service.ledger.writer import LedgerWriter
from rapsheet.service.settings import Settings
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry
from rapsheet.support.plugins import installed_games
from rapsheet.v1.game_pb2 import (
    ON_EXPIRY_BOT,
    ON_EXPIRY_DEFAULT_MOVES,
    PROPOSAL_KIND_ABORT,
    PROPOSAL_KIND_DRAW,
    Clock,
)
from rapsheet.v1.rating_pb2 import RatedResult
from tests.ledger.scenes import CLOCK, let_all_move, monitor, proof_of, rated_game, start_rated
from tests.support.api import next_move, refused
from tests.support.commands import output_of
from tests.support.site import KEYS, as_admin
from tests.support.waiting import eventually


def result(players, places):
    return RatedResult(game_type="duel", player_ids=map(str, players), places=places)


@pytest.fixture
def own(start_server, connect):
    return connect(start_server(*KEYS))


@pytest.mark.parametrize(
    ("terms", "lack"),
    [
        ({"private": True}, "to be public"),
        ({"clock": None}, "a clock that forfeits"),
        ({"clock": None, "move_timeout": {"seconds": 60}}, "a clock that forfeits"),
        ({"clock": Clock(bank=CLOCK.bank, on_expiry=ON_EXPIRY_BOT)}, "a clock that forfeits"),
        (
            {"clock": Clock(bank=CLOCK.bank, on_expiry=ON_EXPIRY_DEFAULT_MOVES)},
            "a clock that forfeits",
        ),
        ({"allow_takebacks": True}, "no takeback"),
        ({"allow_autopilot": True}, "no autopilot"),
    ],
)
def test_terms_that_cannot_be_rated_are_refused(api, terms, lack):
    with refused("INVALID_ARGUMENT", "BAD_TERMS") as refusal:
        api.guest().CreateGame(
            game_type="duel", seat_count=2, rated=True, **{"clock": CLOCK} | terms
        )

    assert lack in refusal.message


def test_a_rated_game_takes_the_default_options_and_no_bot(own):
    host, terms = own.guest(), {"game_type": "duel", "seat_count": 2, "rated": True, "clock": CLOCK}
    options = installed_games().newest("duel").rules.options_type()
    options.MergeFromString(own.DescribeGameType(game_type="duel").options.value)

    game = host.CreateGame(**terms, options=pack(options)).game

    assert game.rated
    with refused("FAILED_PRECONDITION", "NOT_ALLOWED"):
        host.AddBot(game_id=game.id, bot="random")
    with refused("INVALID_ARGUMENT", "BAD_TERMS"):
        as_admin(own).ArrangeGame(**terms, seats=[{"player_id": host.player_id}, {"bot": "random"}])
    options.shadow = 1
    with refused("INVALID_ARGUMENT", "BAD_TERMS"):
        host.CreateGame(**terms, options=pack(options))


def test_a_game_of_six_changes_every_seats_rating(api):
    players = [api.guest(f"player-{seat}") for seat in range(6)]

    ended = rated_game(*players, game_type="chase")

    stats = players[0].GetPlayerStats(freshness_tokens=[ended.freshness_token])
    changes = api.GetRatingChanges(game_id=ended.game.id).game.changes
    expected = rate(result(range(6), [1, 3, 3, 3, 3, 3]), [Skill()] * 6, 0)
    assert [(c.after.display_name, c.before.ordinal, c.after.ordinal) for c in changes] == [
        (f"player-{seat}", 0, skill.ordinal) for seat, skill in enumerate(expected)
    ]
    assert [stats.rating] == list(stats.ratings) == [changes[0].after]
    assert players[0].GetPlayerStats(game_type="duel").rating.games == 0
    lines = [json.loads(line) for part in players[0].ExportPlayer() for line in part.lines]
    assert [line["rating"]["games"] for line in lines if "rating" in line] == [1]


def test_farming_earns_no_rating(own):
    farmer = own.guest()
    for number in range(20):
        game_id = start_rated(players := [farmer, own.guest()])
        if number % 2 and (turn := next_move(game_id, players))[0] is farmer:
            farmer.SubmitMove(**turn[1])
        players[1].Resign(game_id=game_id)

    eventually(lambda: own.GetCheckpoint().size == 20)

    assert not own.GetRatingChanges(game_id=game_id).HasField("game")
    assert not farmer.GetPlayerStats().HasField("rating")
    assert not any(own.GetRatings(game_type="duel", provisional=p).ratings for p in (False, True))


@pytest.mark.slow
def test_an_agreed_draw_is_rated_an_aborted_game_is_not_and_the_monitor_agrees(
    start_server, connect, tmp_path
):
    api, game_ids = connect(server := start_server()), []
    for kind in PROPOSAL_KIND_ABORT, PROPOSAL_KIND_DRAW:
        game_ids.append(game_id := start_rated(players := [api.guest(), api.guest()]))
        let_all_move(game_id, players)
        for player in players:
            player.Propose(game_id=game_id, kind=kind)
        proof_of(api, game_id)
    aborted, drawn = game_ids

    changes = eventually(lambda: api.GetRatingChanges(game_id=drawn).game.changes)

    assert changes[0].after.ordinal == changes[1].after.ordinal
    assert not api.GetRatingChanges(game_id=aborted).HasField("game")
    exit_code, report = monitor(server.address, tmp_path / "state")
    assert (exit_code, report["findings"]) == (0, [])


def test_a_voided_or_casual_game_is_not_rated_and_deleting_oneself_escapes_no_loss(own):
    tables = [[own.guest(), own.guest()] for _ in range(3)]
    voided, casual, _ = game_ids = [start_rated(players) for players in tables]
    for game_id, players in zip(game_ids, tables, strict=True):
        let_all_move(game_id, players)

    as_admin(own).VoidGame(game_id=voided)
    as_admin(own).ReplaceSeat(game_id=casual, seat=1, bot="random")
    tables[1][0].Resign(game_id=casual)
    tables[2][1].DeletePlayer()

    for game_id in game_ids:
        proof_of(own, game_id)
    changes = [own.GetRatingChanges(game_id=game_id).game.changes for game_id in game_ids]
    assert [[change.place for change in each] for each in changes] == [[], [], [1, 3]]
    assert not tables[1][0].Rematch(game_id=casual).game.rated


def test_the_list_and_a_history_page_and_outlast_a_rebuild(start_server, connect, stack, tmp_path):
    server = start_server()
    api = connect(server)
    best, second, *others = [api.guest(f"player-{n}") for n in range(7)]
    played = [rated_game(best, other).game.id for other in [*others, *others, second]]
    for other in [*others, *others][:9]:
        last = rated_game(other, second).game.id
    proof_of(api, last)
    eventually(lambda: api.GetCheckpoint().size == 20)
    client = stack.enter_context(Client(server.address, best.token))

    def everything():
        lists = [
            list(client.get_ratings("Duel", provisional=p, page_size=1)) for p in (False, True)
        ]
        return *lists, list(client.get_rating_history("duel", page_size=4))

    listed, provisional, history = before = everything()

    assert [(each.rank, each.display_name) for each in listed] == [(1, "player-0"), (2, "player-1")]
    assert second.GetPlayerStats(game_type="duel").rating == listed[1]
    assert sorted(each.player_id for each in provisional) == sorted(o.player_id for o in others)
    assert [game.game_id for game in history] == played[::-1]
    own_changes = [game.changes[0] for game in history]
    assert [c.before for c in own_changes[:-1]] == [c.after for c in own_changes[1:]]
    assert client.get_rating_changes(played[0]) == history[-1]
    output_of("ledger", "rebuild-ratings", "--redis", server.redis_url)
    assert everything() == before
    code, report = monitor(server.address, tmp_path / "state")
    assert (code, report["rated_games"], report["ratings_checked"]) == (0, 20, 7)
    where = "--server", server.address, "--token", best.token
    assert output_of("ratings", "duel", *where).split("\n")[1].endswith("player-1")
    assert output_of("ratings", "duel", "--player", "me", *where).count(" won ") == 11


async def test_the_histories_of_players_whose_ids_begin_alike_stay_apart(start_redis):
    tables = [("abc1", "abc2"), ("abc1", "x000"), ("abc2", "a000"), ("abc2", "abc1", "x000")]
    results = [RatedResult(player_ids=ids, places=range(len(ids))) for ids in tables]
    entries = [StoredLedgerEntry(game_id=str(n), rated_result=r) for n, r in enumerate(results)]
    async with open_backend(start_redis().url, Settings(redis_timeout=30)) as store:
        await store.ledger.begin("rapsheet/test", FeedPositions((), ()))
        writer = LedgerWriter(store.ledger, store.ratings, store.slicer)
        await writer.append(await store.ledger.head(), entries, b"")

        for player_id, expected in ("abc1", "310"), ("abc2", "320"), ("x000", "31"):
            games = await store.ratings.history(player_id, 3, 10)
            assert [game.game_id for game in games] == list(expected)


async def test_replicas_redo_the_ratings_once_if_the_stored_ones_are_outdated(start_redis):
    redis, tables = start_redis(), [result("abc", [1, 1, 2]), result("cb", [1, 3])] * 300
    entries = [StoredLedgerEntry(game_id=str(n), rated_result=r) for n, r in enumerate(tables)]
    settings, keys = Settings(redis_timeout=30), [("duel", name) for name in "abc"]
    async with open_backend(redis.url, settings) as one, open_backend(redis.url, settings) as other:
        await one.ledger.begin("rapsheet/test", FeedPositions((), ()))
        writer = LedgerWriter(one.ledger, one.ratings, one.slicer)
        await writer.append(await one.ledger.head(), entries[:-1], b"")
        assert not (await one.ledger.head()).has_outdated_ratings
        # As if one game had been rated in another way. Then one more is entered.
        redis.client.hincrby(one.ledger.keys.head, "dated", -1)
        redis.client.hdel(one.ledger.keys.ratings, "duel b")
        before = await writer.append(await one.ledger.head(), entries[-1:], b"")

        await asyncio.gather(one.rewriter.refold(), other.rewriter.refold())

        fold, after = RatingsFold(), await one.ledger.head()
        for index, table in enumerate(tables):
            fold.add(table, index)
        assert await one.ratings.skills(keys) == [fold.skills[key] for key in keys]
        assert (before.has_outdated_ratings, after.has_outdated_ratings) == (True, False)
        assert after[:3] == before[:3]
