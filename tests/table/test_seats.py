"""From creating a table to its start."""

import pytest

from rapsheet.domain.refusal import Forbidden, Invalid, NotNow
from rapsheet.domain.table.state import SERVER, DrawCounts
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING
from tests.kit.pig import pb as pig
from tests.table.given import HOST, Given, refused


def test_the_host_is_not_seated_and_the_first_event_pins_the_defaults():
    game = Given(3)

    (created,) = [entry.payload for entry in game.entries]
    assert game.table.seating.seats == (None, None, None)
    assert (created.host, created.game_type, created.rules_version) == (HOST, "pig", 1)
    assert pig.Options.FromString(created.options.value) == pig.Options(goal=50)


@pytest.mark.parametrize("seat_count", [0, 1, 5])
def test_the_seat_count_must_suit_the_game(seat_count):
    with refused(Invalid, "BAD_SEAT_COUNT"):
        Given(seat_count)


def test_the_game_judges_its_options():
    with refused(Invalid, "BAD_OPTIONS"):
        Given(options=pig.Options(goal=1))


def test_a_player_takes_the_lowest_free_seat():
    game = Given(3, "red", "blue")

    assert game.do("red", pb.Leave()) == [pb.PlayerLeft(seat=0)]
    assert game.do("green", pb.Join(client_seed=b"g" * 32)) == [
        pb.PlayerJoined(seat=0, player_id="green", client_seed=b"g" * 32)
    ]
    assert game.table.seating.status == GAME_STATUS_OPEN


def test_the_last_seat_starts_the_game_and_nothing_is_drawn_before():
    game = Given(2, "red")
    assert game.table.draws == DrawCounts(0, 0, frozenset())

    events = game.do(HOST, pb.AddBot(bot="greedy"))

    assert events[:2] == [pb.BotAdded(seat=1, bot="greedy"), pb.GameStarted(seat_count=2)]
    assert [type(event) for event in events[2:]] == [pig.PokeDealt] * 2
    assert (game.table.seating.status, game.table.waiting_for) == (GAME_STATUS_RUNNING, 0)


def test_an_early_start_closes_the_gaps():
    game = Given(4, "red", "blue", "green")
    game.do("red", pb.Leave())

    assert game.do(HOST, pb.Start())[0] == pb.GameStarted(seat_count=2)
    assert [each.player_id for each in game.table.seating.seats] == ["blue", "green"]
    assert game.table.setup.seat_count == 2


def test_the_host_cancels_with_no_winner():
    game = Given(2, "red")

    (finished,) = game.do(HOST, pb.Cancel())

    assert (finished.result.reason, finished.result.winners) == ("cancelled", [])


def test_client_seeds_change_the_draws():
    def rolls(client_seed):
        game = Given(2, "red")
        game.do("blue", pb.Join(client_seed=client_seed))
        return [game.do(game.table.on_turn.player_id, pig.Roll())[0].rolled for _ in range(12)]

    assert rolls(b"a" * 32) == rolls(b"a" * 32) != rolls(b"b" * 32)


@pytest.mark.parametrize(
    ("actor", "command", "kind", "reason"),
    [
        ("red", pb.Join(), NotNow, "ALREADY_SEATED"),
        ("blue", pb.Join(client_seed=b"short"), Invalid, "BAD_CLIENT_SEED"),
        (SERVER, pb.Join(), Forbidden, "NOT_HOST"),
        ("blue", pb.Leave(), Forbidden, "NOT_SEATED"),
        ("red", pb.AddBot(bot="random"), Forbidden, "NOT_HOST"),
        (HOST, pb.AddBot(bot="genius"), Invalid, "UNKNOWN_BOT"),
        ("red", pb.Start(), Forbidden, "NOT_HOST"),
        (HOST, pb.Start(), NotNow, "TOO_FEW_PLAYERS"),
        ("red", pb.Cancel(), Forbidden, "NOT_HOST"),
        ("red", pb.Resign(), NotNow, "NOT_STARTED"),
        ("red", pig.Roll(), NotNow, "NOT_STARTED"),
    ],
)
def test_what_an_open_table_refuses(actor, command, kind, reason):
    with refused(kind, reason):
        Given(3, "red").do(actor, command)


def test_a_scenario_seats_its_bots_and_keeps_seat_0_for_the_host():
    game = Given(0, scenario="market")

    assert [each and each.bot for each in game.table.seating.seats] == [None, "greedy", "random"]
    with refused(Forbidden, "NOT_HOST"):
        game.do("red", pb.Join())
    with refused(NotNow, "TABLE_FULL"):
        game.do(HOST, pb.AddBot(bot="random"))
    with refused(NotNow, "TOO_FEW_PLAYERS"):
        game.do(HOST, pb.Start())
    assert game.do(HOST, pb.Join())[1] == pb.GameStarted(seat_count=3)


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"seat_count": 0, "scenario": "moon"}, "UNKNOWN_SCENARIO"),
        ({"seat_count": 2, "scenario": "market"}, "BAD_SEAT_COUNT"),
        ({"seat_count": 0, "scenario": "market", "options": pig.Options()}, "BAD_OPTIONS"),
    ],
)
def test_a_scenario_sets_its_own_terms(terms, reason):
    with refused(Invalid, reason):
        Given(**terms)
