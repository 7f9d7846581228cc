"""The typed commands for takebacks, draws, aborts, pauses and gifts of time."""

from collections.abc import Iterator

from rapsheet.client import AsyncClient, AsyncTable, Game
from rapsheet.client.cli.arguments import MAX_TIMEOUT
from rapsheet.client.cli.console.names import seats_called
from rapsheet.client.locales import text
from rapsheet.domain.refusal import Invalid
from rapsheet.support.durations import parse_seconds


def agreements_help(game: Game) -> Iterator[str]:
    if game.allow_takebacks:
        yield text("`takeback` asks to return to your last decision.")
    if game.allow_agreements:
        yield text("`offer draw`, `abort` and `pause` (or `pause 10m`) ask the other players.")
    if game.can_abort:
        yield text("Until everyone has moved, `abort` ends the game at once, and nobody loses.")
    if game.can_give_time:
        yield text("`give time 30s` adds to a rival's clock.")


async def run_agreement(
    client: AsyncClient, table: AsyncTable, game: Game, words: list[str], line: str
) -> Game | None:
    """The game after the command, or None if the words are no such command.

    An answer is for the request in `game`, which is on the screen, and never for a later one.
    """
    match words:
        case ["takeback"]:
            return await table.request_takeback()
        case [("allow" | "decline") as answer] if game.can_answer_takeback:
            return await client.answer_takeback(game, answer == "allow")
        case [("allow" | "decline") as answer] if game.can_answer_proposal:
            return await client.answer_proposal(game, answer == "allow")
        case ["offer", "draw"] | ["draw", "offer"]:  # German puts the verb last
            return await table.propose("draw")
        case ["abort"]:
            return await table.propose("abort")
        case ["pause", *time]:
            return await table.propose("pause", _seconds(time) if time else None)
        case ["resume"]:
            return await table.resume()
        case ["give", "time", *rest] | ["time", "give", *rest]:
            length = 2 if _parsed(rest[:2]) else 1  # as in "2 min"
            amount, name = _seconds(rest[:length]), " ".join(line.split()[2 + length :])
            return await table.give_time(_rival(game, name), amount)
    return None


def _parsed(words: list[str]) -> float:
    """In seconds, or 0 if the words are no time."""
    try:
        return parse_seconds(" ".join(words))
    except ValueError:
        return 0


def _seconds(words: list[str]) -> float:
    if 0 < (seconds := _parsed(words)) <= MAX_TIMEOUT:
        return seconds
    raise Invalid("MALFORMED", text("Type a time such as 30s, 10m or 2h, of 30 days at most."))


def _rival(game: Game, name: str) -> int:
    """The seat of the player of that name. A player who has one rival need not name them."""
    rivals = [
        each
        for each in game.seats
        if each.player_id and each.seat != game.your_seat
        if not (each.resigned or each.forfeited or each.timed_out)
    ]
    match seats_called(rivals, name):
        case [rival]:
            return rival.seat
        case []:
            raise Invalid("MALFORMED", text("No such player is seated."))
        case [first, *_]:
            message = text("Add a name or a seat, as in `give time 30s #{seat}`.", seat=first.seat)
    raise Invalid("MALFORMED", message)
