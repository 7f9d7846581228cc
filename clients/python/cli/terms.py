"""The options for a clock and the other terms that `play` and `admin arrange` share."""

from typing import Annotated

from typer import Option

from rapsheet.client.cli.arguments import MAX_TIMEOUT, duration_option
from rapsheet.client.clock import as_clock
from rapsheet.client.locales import text
from rapsheet.domain.refusal import Invalid, quote
from rapsheet.support.terminal import fail
from rapsheet.v1.game_pb2 import Clock

PerTurnOption = Annotated[
    float | None, duration_option("Free time for each turn, such as 30s or 1d.", 0, MAX_TIMEOUT)
]
BankOption = Annotated[
    float | None, duration_option("Each seat's time for the game, such as 5m.", 0, MAX_TIMEOUT)
]
IncrementOption = Annotated[
    float | None, duration_option("Added to the bank after each turn.", 0, MAX_TIMEOUT)
]
OnExpiryOption = Annotated[
    str,
    Option(metavar="WHAT", help="When time is up: forfeit, bot, bot:NAME or default-moves."),
]
AutopilotOption = Annotated[
    bool, Option("--allow-autopilot", help="Let players hand their seat to a bot.")
]
TakebacksOption = Annotated[
    bool, Option("--allow-takebacks", help="Let players ask to take a move back.")
]
RatedOption = Annotated[
    bool, Option("--rated", help="Count it for the ratings. It needs people, and a clock.")
]


def read_clock(
    per_turn: float | None, bank: float | None, increment: float | None, on_expiry: str
) -> Clock | None:
    if not (per_turn or bank):
        if increment or on_expiry:
            fail(text("A clock needs --per-turn or --bank."))
        return None
    expiry, _, bot = on_expiry.partition(":")
    times = {"per_turn": per_turn, "bank": bank, "increment": increment}
    try:
        return as_clock(times | {"on_expiry": expiry or "forfeit", "bot": bot.strip()})
    except Invalid:
        fail(
            text(
                "--on-expiry is forfeit, bot, bot:NAME or default-moves, not {typed}.",
                typed=quote(on_expiry),
            )
        )
