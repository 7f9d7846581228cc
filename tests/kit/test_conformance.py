"""The suite passes a sound game, and catches each way of breaking one."""

from itertools import count

import pytest

from rapsheet.conformance import ConformanceError, check_game
from rapsheet.domain.conformance.mutate import mutations
from rapsheet.domain.refusal import Invalid, RuleError
from rapsheet.domain.rules import EVERYTHING, Problem, Secret, Tally, WithSecrets, offer
from rapsheet.v1.game_pb2 import Game, Result, Seat
from tests.kit.pig import Pig, pb

SOUND = Pig()
COUNTER = count()
BROKEN = {}


def breaks(check, method, says):
    """Registers a function as a replacement for one of Pig's methods."""

    def register(function):
        BROKEN[function.__name__] = (type("Broken", (Pig,), {method: function}), check, says)

    return register


@breaks("moves", "legal_moves", "Hold() is listed, and refused")
def lists_an_illegal_move(self, state):
    return [offer(pb.Roll(), "Roll"), offer(pb.Hold(), "Hold")]


@breaks("moves", "legal_moves", "listed twice")
def lists_a_move_twice(self, state):
    return SOUND.legal_moves(state) * 2


@breaks("moves", "legal_moves", "has no legal move")
def leaves_a_seat_stuck(self, state):
    return [] if state.at_stake > 10 else SOUND.legal_moves(state)


@breaks("moves", "resign", "which is not playing")
def waits_for_a_seat_that_resigned(self, state, seat):
    return []


@breaks("moves", "decide", "no event for")
def decides_nothing(self, state, seat, move, chance):
    return []


@breaks("refusals", "decide", "Hold() is not listed, and was accepted")
def accepts_an_unlisted_move(self, state, seat, move, chance):
    return SOUND.decide(state._replace(at_stake=state.at_stake or 1), seat, move, chance)


@breaks("refusals", "decide", "needs a RuleError, but raised IndexError")
def crashes_on_an_unlisted_move(self, state, seat, move, chance):
    try:
        return SOUND.decide(state, seat, move, chance)
    except RuleError:
        return [][0]


@breaks("chance", "decide", "`rolled` equal to its own dice")
def loads_the_die(self, state, seat, move, chance):
    events = SOUND.decide(state, seat, move, chance)
    if isinstance(move, pb.Roll):
        events[0].rolled[0] = max(2, events[0].rolled[0])
    return events


@breaks("chance", "proceed", "no event to hold the outcome")
def throws_a_draw_away(self, state, chance):
    return SOUND.proceed(state, chance) or chance.roll()[:0]


@breaks("purity", "decide", "two different outcomes")
def decides_by_something_else(self, state, seat, move, chance):
    events = SOUND.decide(state, seat, move, chance)
    return [*events, pb.SeatWithdrew(seat=100 + next(COUNTER))]


@breaks("replay", "evolve", "differs from the live state")
def evolves_by_something_else(self, state, event):
    return SOUND.evolve(state, event)._replace(goal=1000 + next(COUNTER))


@breaks("events", "resign", "Hand is missing from event_types")
def emits_an_undeclared_event(self, state, seat):
    return [*SOUND.resign(state, seat), pb.Hand(score=1)]


@breaks("pieces", "count_pieces", "count_pieces went from")
def loses_a_piece(self, state):
    return {"seats": len(state.playing)}


@breaks("ending", "result", "has not ended after 300 moves")
def never_ends(self, state):
    return None


@breaks("ending", "proceed", "times in a row")
def never_asks_anyone(self, state, chance):
    return [pb.SeatWithdrew(seat=9)]


@breaks("ending", "result", "the winners are [7]")
def names_an_absent_winner(self, state):
    return SOUND.result(state) and Result(winners=[7], reason="goal", description="Seat 7 wins.")


@breaks("secrets", "view", "the view of a spectator does not follow")
def shows_every_poke(self, state, sight):
    return SOUND.view(state, EVERYTHING)


@breaks("secrets", "view", "the view of seat 1 does not follow")
def shows_a_poke_to_one_rival(self, state, sight):
    return SOUND.view(state, EVERYTHING if sight.seat == 1 else sight)


@breaks("secrets", "legal_moves", "depend on another's secret")
def words_a_move_with_a_secret(self, state):
    return [offer(each.move, f"Beat {sum(state.pokes)}") for each in SOUND.legal_moves(state)]


@breaks("secrets", "proceed", "use pick_hidden")
def deals_a_secret_in_public(self, state, chance):
    if (seat := len(state.pokes)) == len(state.scores):
        return []
    secret = Secret((seat,), pb.PokeDealt(points=chance.pick([1, 3])))
    return [WithSecrets(pb.PokeDealt(seat=seat), (secret,))]


@breaks("secrets", "evolve", "as a spectator has it")
def needs_the_secret_to_evolve(self, state, event):
    assert not isinstance(event, pb.PokeDealt) or event.points
    return SOUND.evolve(state, event)


@breaks("bots", "default_move", "default_move chose Hold()")
def defaults_to_an_illegal_move(self, position):
    return pb.Hold()


@breaks("words", "describe", "must be one line of text")
def describes_nothing(self, event):
    return ""


@breaks("words", "tally", "three strings and an int")
def tallies_by_number(self, events, result):
    return [Tally("wins", result.winners[0], "count")]


@breaks("content", "check_content", "board: is missing")
def refuses_its_own_content(self, content):
    return [Problem("board", "is missing")]


@breaks("crash", "draw", "ZeroDivisionError")
def cannot_draw(self, setup, view):
    return str(1 / 0)


def test_the_example_game_conforms():
    report = check_game(Pig(), games=30, bots=["random", "greedy"])

    assert report.games == 30
    assert all(report), "every kind of check must have had something to check"


def test_a_seed_gives_the_same_games():
    assert check_game(Pig(), games=3, seed=5) == check_game(Pig(), games=3, seed=5)
    assert check_game(Pig(), games=3, seed=5) != check_game(Pig(), games=3, seed=8)


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_game_is_caught(fault):
    broken, check, says = BROKEN[fault]

    with pytest.raises(ConformanceError) as caught:
        check_game(broken(), max_moves=300, options=pb.Options(goal=30))

    assert caught.value.check == check
    assert says in str(caught.value)


def test_a_failure_says_where_it_was_and_how_to_see_it_again():
    broken = BROKEN["waits_for_a_seat_that_resigned"][0]
    with pytest.raises(ConformanceError) as first:
        check_game(broken())
    with pytest.raises(ConformanceError) as again:
        check_game(broken(), games=1, seed=first.value.seed)

    assert str(again.value) == str(first.value)
    assert f"games=1, seed={first.value.seed}" in str(first.value)
    assert "PokeDealt(seat: 1 points:" in str(first.value)


def test_mutations_reach_every_kind_of_field():
    game = Game(id="a", version=3, waiting_for=[1, 2], seats=[Seat(seat=1)], your_seat=0)

    near = list(mutations(game))

    def changed(**fields):
        return Game(**{field.name: value for field, value in game.ListFields()} | fields)

    assert game not in near
    for fields in (
        {"id": "a?"},
        {"version": 4},
        {"status": 2},
        {"private": True},
        {"waiting_for": [2, 1]},
        {"seats": [Seat(seat=2)]},
        {"your_seat": None},
    ):
        assert changed(**fields) in near


def test_rules_and_options_are_given_as_to_a_local_game():
    expected = check_game(SOUND, options=pb.Options(goal=15), games=1)

    assert check_game(Pig, options={"goal": 15}, games=1) == expected
    with pytest.raises(Invalid, match="The options are wrong: unknown field 'gaol'"):
        check_game(Pig, options={"gaol": 15})
