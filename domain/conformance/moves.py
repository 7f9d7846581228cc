"""Checks a position at which a seat must decide."""

from collections.abc import Iterable, Sequence
from random import Random

from google.protobuf.message import Message

from rapsheet.domain.conformance.mutate import mutations
from rapsheet.domain.conformance.violation import Violation, format_message, require_line
from rapsheet.domain.messages import pack
from rapsheet.domain.refusal import Refusal, RuleError
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.v1.table_pb2 import Resign

MOVES_TO_MUTATE = 4


def check_offers(table: TableState) -> None:
    """Checks that each deciding seat has moves, none listed twice. Cheap, so run everywhere."""
    seats = table.seating.seats
    if not table.deciding:
        raise Violation("moves", "the game has no result, and waits for no seat")
    for seat in table.deciding:
        if not (occupant := seats[seat]) or occupant.resigned:
            raise Violation("moves", f"the game waits for seat {seat}, which is not playing")
        if not (offers := table.offers(seat)):
            raise Violation("moves", f"seat {seat} is waited for, and has no legal move")
        seen = set()
        for move, listed, *_ in offers:
            if (key := (listed.move.type_url, listed.move.value)) in seen:
                raise Violation("moves", f"{format_message(move)} is listed twice")
            seen.add(key)


def movers(table: TableState) -> list[int]:
    """The seats that can move next. Of those that bots play, only the first can."""
    return [seat for seat in table.deciding if seat == table.bot_seat or not table.bot_of(seat)]


def play(table: TableState, seat: int, move: Message, now: int = 0) -> Commit:
    """Decides a listed move, which the rules must accept."""
    try:
        return decide(table, _actor(table, seat), move, now)
    except Refusal as refusal:
        raise Violation(
            "moves", f"{format_message(move)} is listed, and refused: {refusal}"
        ) from refusal


def branches(table: TableState, seat: int) -> Iterable[TableState]:
    """Yields the table after each listed move, and after each possible resignation."""
    for move, listed, *_ in table.offers(seat):
        if type(move) not in table.rules.move_types:
            raise Violation("moves", f"{type(move).__name__} is missing from move_types")
        if listed.move != pack(move):
            raise Violation("moves", f"{format_message(move)} was changed after it was offered")
        require_line(listed.description, f"the description of {format_message(move)}")
        yield play(table, seat, move).after
    for occupant in table.seating.seats:
        if occupant and occupant.player_id and not occupant.resigned:
            yield decide(table, occupant.player_id, Resign(), table.time).after


def check_refusals(
    table: TableState, seat: int, own: TableState, earlier: Sequence[Message], random: Random
) -> int:
    """Checks that unlisted moves and moves out of turn are refused. Returns how many it tried.

    `own` is the table as the seat would fold it, without the secrets of others.
    """
    listed = table.position(seat).moves
    picked = random.sample(listed, min(len(listed), MOVES_TO_MUTATE))
    blanks = [move_type() for move_type in table.rules.move_types]
    near = [other for move in picked for other in mutations(move)]
    unlisted = [move for move in (*blanks, *earlier, *near) if move not in listed]
    for move in unlisted:
        try:
            decide(table, _actor(table, seat), move, table.time)
        except RuleError as refusal:
            _check_refusal_text(own, seat, move, refusal)
            continue
        except Exception as error:
            message = (
                f"{format_message(move)} is not listed, so needs a RuleError, but raised {error!r}"
            )
            raise Violation("refusals", message) from error
        raise Violation("refusals", f"{format_message(move)} is not listed, and was accepted")
    everyone = {each.player_id for each in table.seating.seats if each}
    others = everyone - {_actor(table, each) for each in table.deciding}
    for other in others:
        try:
            decide(table, other, picked[0], table.time)
        except Refusal:
            continue
        raise Violation("refusals", f"{other} was allowed to move out of turn")
    return len(unlisted) + len(others)


def check_choosers(table: TableState, seat: int, random: Random) -> None:
    """Checks that the default move and every bot choose a listed move, and the board draws."""
    rules, position = table.rules, table.position(seat)
    choices = {f"the {name} bot": bot(position, random) for name, bot in rules.bots.items()}
    choices["default_move"] = rules.default_move(position)
    fresh = table.position(seat)
    for chooser, move in choices.items():
        if move not in fresh.moves:
            raise Violation("bots", f"{chooser} chose {format_message(move)}, which is not listed")
    if rules.default_move(fresh) != choices["default_move"]:
        raise Violation("purity", "default_move chose two different moves in one position")
    if not (rules.draw(table.setup, fresh.view).strip() and rules.draw_choices(fresh).strip()):
        raise Violation("words", "draw returned no text")


def _check_refusal_text(own: TableState, seat: int, move: Message, refusal: RuleError) -> None:
    """Checks that a refusal says nothing that the seat could not have worked out itself."""
    try:
        decide(own, _actor(own, seat), move, own.time)
    except RuleError as expected:
        if expected.message != refusal.message:
            message = f"the refusal of {format_message(move)} depends on another's secret"
            raise Violation("secrets", f"{message}: {refusal.message}") from None
    except Exception:  # `decide` may fail on a state that lacks the secrets
        return


def _actor(table: TableState, seat: int) -> str:
    occupant = table.seating.seats[seat]
    return occupant.player_id if occupant and not table.bot_of(seat) else SERVER
