"""Quick match: who is paired, and what the streams do."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from rapsheet.client import Client
from rapsheet.domain.matching import form_groups
from rapsheet.service.backend import open_backend
from rapsheet.service.matchmaking.seeks import ALIVE_MILLIS, POOL_BYTES, Seeks, SeekState
from rapsheet.service.settings import Settings
from rapsheet.storage.v1.ledger_pb2 import StoredMatch, StoredSeek
from rapsheet.v1.game_pb2 import GAME_STATUS_RUNNING, ON_EXPIRY_FORFEIT, Clock
from tests.ledger.scenes import CLOCK
from tests.support.api import Api, refused
from tests.support.observing import verified
from tests.support.redis import RedisServer
from tests.support.servers import Server
from tests.support.site import KEYS
from tests.support.waiting import eventually
from tests.table.served import kinds


def groups(now, *seeks, seat_count=2):
    """Each seek is a name, and the fields that differ from a newcomer's at time 0."""
    stored = [
        StoredSeek(player_id=name, seat_count=seat_count, **{"mu": 25} | fields)
        for name, fields in seeks
    ]
    return [sorted(seek.player_id for seek in group) for group in form_groups(stored, now)]


def test_near_ratings_are_paired_first_and_far_ones_after_a_wait():
    weak, strong, stronger = ("weak", {"mu": 10}), ("strong", {"mu": 30}), ("stronger", {"mu": 31})

    assert groups(60_000, weak, strong, stronger) == [["strong", "stronger"]]
    assert groups(1000, weak, strong) == []
    assert groups(6000, weak, strong) == [["strong", "weak"]]
    assert groups(60_000, weak, ("other terms", {"pool": b"x"})) == []


def test_those_whose_bots_are_due_together_share_a_table():
    seeks = ("a", {"bots_at": 1000}), ("b", {"bots_at": 1500}), ("c", {"bots_at": 9000}), ("d", {})

    assert groups(1200, *seeks, seat_count=6) == []
    assert groups(1500, *seeks, seat_count=6) == [["a", "b"]]


def test_a_seeker_waits_as_long_again_to_share_the_bots_with_a_later_one():
    first, second = ("a", {"bots_at": 10_000}), ("b", {"since": 5000, "bots_at": 15_000})
    patient = "c", {"since": 5000, "bots_at": 60_000}

    assert groups(10_000, first, second, seat_count=3) == []
    assert groups(15_000, first, second, seat_count=3) == [["a", "b"]]
    assert groups(10_000, first, patient, seat_count=3) == [["a"]]


def test_a_seek_that_is_held_back_is_not_matched_yet():
    seeks = ("held", {"held_until": 5000}), ("free", {})

    assert (groups(4999, *seeks), groups(5000, *seeks)) == ([], [["free", "held"]])


def seek(player, game_type="duel", **terms):
    """An open stream, once the server has the seek."""
    stream = player.FindGame(game_type=game_type, **terms)
    assert not next(stream).HasField("game")
    return stream


def game_of(stream):
    *heartbeats, last = stream
    assert not any(each.HasField("game") for each in heartbeats)
    return last.game


def seated(game):
    return sorted(seat.player_id for seat in game.seats)


@pytest.fixture(scope="module")
def replicas():
    with RedisServer() as redis:
        options = *KEYS, "--redis", redis.url, "--match-join-timeout", "600"
        with (
            Server(*options) as first,
            Server(*options) as second,
            Api(first.address) as one,
            Api(second.address) as other,
        ):
            yield one, other, redis.client


def test_seekers_on_two_replicas_are_each_matched_once(replicas):
    players = [replicas[number % 2].guest() for number in range(24)]
    spellings = CLOCK, Clock(bank=CLOCK.bank, on_expiry=ON_EXPIRY_FORFEIT, per_turn={})

    def find(number):
        terms = {"seat_count": 3, "clock": spellings[number % 2], "rated": True}
        return game_of(players[number].FindGame(game_type="chase", **terms))

    with ThreadPoolExecutor(24) as pool:
        games = list(pool.map(find, range(24)))

    assert list(Counter(game.id for game in games).values()) == [3] * 8
    for player, game in zip(players, games, strict=True):
        assert (game.rated, game.clock.bank, game.host) == (True, CLOCK.bank, "")
        assert [seat.reserved for seat in game.seats if seat.player_id == player.player_id] == [
            True
        ]


def test_a_second_seek_replaces_the_first_and_is_not_matched_with_it(replicas):
    player, rival = replicas[0].guest(), replicas[0].guest()
    first, second = seek(player), seek(player.through(replicas[1]))

    with refused("ABORTED", "SEEK_REPLACED"):
        list(first)

    game = game_of(rival.FindGame(game_type="duel"))
    assert game_of(second).id == game.id
    assert seated(game) == sorted([player.player_id, rival.player_id])


def test_closing_the_stream_withdraws(replicas):
    one, other, redis = replicas
    leaver, stayer, newcomer = one.guest(), other.guest(), one.guest()

    seek(leaver).cancel()
    eventually(lambda: not redis.exists("rapsheet:{seeks}:waiting"))

    stream = seek(stayer)
    assert seated(game_of(newcomer.FindGame(game_type="duel"))) == seated(game_of(stream))


def test_a_repeated_command_id_gets_the_same_game_and_its_rematch_is_in_no_hurry(replicas):
    players = [api.guest() for api in replicas[:2]]
    streams = [player.FindGame(game_type="duel", command_id="seek") for player in players]
    game, _ = map(game_of, streams)

    assert game_of(players[1].FindGame(game_type="duel", command_id="seek")).id == game.id

    for player in players:
        player.JoinGame(game_id=game.id)
    players[0].Resign(game_id=game.id)
    assert verified(players[0], game.id).failure is None
    assert game.HasField("deadline")
    offer = players[0].Rematch(game_id=game.id).game
    assert offer.deadline.seconds - game.deadline.seconds > 1800


def test_a_table_that_bots_fill_is_not_rated(replicas):
    terms = {"seat_count": 3, "clock": CLOCK, "rated": True, "bot_after": {"nanos": 10**8}}

    game = game_of(replicas[0].guest().FindGame(game_type="chase", **terms))

    assert (sum(bool(seat.bot) for seat in game.seats), game.rated) == (2, False)


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"game_type": ""}, "MISSING_FIELD"),
        ({"seat_count": 1}, "BAD_SEAT_COUNT"),
        ({"seat_count": 2**32 - 1}, "BAD_SEAT_COUNT"),
        ({"rated": True}, "BAD_TERMS"),
        ({"clock": {}}, "BAD_CLOCK"),
        ({"bot_after": {"seconds": -1}}, "BAD_TIMEOUT"),
    ],
)
def test_bad_terms_are_refused_at_once(replicas, terms, reason):
    with refused("INVALID_ARGUMENT", reason):
        next(replicas[0].guest().FindGame(**{"game_type": "duel"} | terms))


def test_the_sdk_seeks_again_when_a_rival_does_not_turn_up(start_server, connect, stack):
    server = start_server("--match-join-timeout", "60")
    api, clients = connect(server), [stack.enter_context(Client(server.address)) for _ in range(2)]
    for client in clients:
        client.create_player("Red")
    with ThreadPoolExecutor(1) as pool:
        patient = pool.submit(clients[0].find_game, "duel", clock=CLOCK, rated=True)
        missed = game_of(api.guest().FindGame(game_type="duel", clock=CLOCK, rated=True))
        eventually(lambda: "PlayerJoined" in kinds(api.events(missed.id)))
        server.clock.advance(60)

        game = clients[1].find_game("duel", clock=CLOCK, rated=True)

    assert api.game(missed.id).result.reason == "expired"
    assert (game.id, game.status) == (patient.result().id, GAME_STATUS_RUNNING)
    assert {game.your_seat, patient.result().your_seat} == {0, 1}


async def test_a_second_seek_takes_over_a_match_that_the_first_was_not_told_of(start_redis):
    def seek_of(player, ticket):
        return StoredSeek(player_id=player, ticket=bytes(POOL_BYTES) + ticket)

    async with open_backend(start_redis().url, Settings(redis_timeout=30)) as store:
        group, match = [seek_of("red", b"1"), seek_of("blue", b"1")], StoredMatch(id="match")
        await Seeks(store.database).renew(group, 10**6, new=True)
        assert [await Seeks(store.database).claim(group, match) for _ in range(2)] == [True, False]

        assert await Seeks(store.database).renew([seek_of("red", b"2")], 10**6, new=True) == [match]

        assert await Seeks(store.database).renew(group, 10**6) == [SeekState.REPLACED, match]
        later = await Seeks(store.database).renew([seek_of("blue", b"2")], 10**6, new=True)
        assert later == [SeekState.WAITING]
        assert await Seeks(store.database).waiting(10**6 + ALIVE_MILLIS + 1) == []
