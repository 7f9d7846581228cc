"""Lists legal moves, and works out which one a typed line means."""

import re
from collections.abc import Sequence

from rich.columns import Columns
from rich.text import Text

from rapsheet.client import Game
from rapsheet.client.cli.console.screen import Screen
from rapsheet.client.locales import text

ROWS_AT_FIRST = 12


def matching(descriptions: Sequence[str], line: str) -> list[int]:
    """Returns the indexes of the moves that a typed line may mean.

    One number is a position in the list, from 1. Anything else is words of the description, in
    their order; a word may be cut short, but a number may not.
    """
    line = line.strip()
    if re.fullmatch(r"[0-9]{1,9}", line):
        return [int(line) - 1] if 1 <= int(line) <= len(descriptions) else []
    typed, moves = _words(line), [_words(description) for description in descriptions]
    if line and not typed:
        return []
    exact = [index for index, words in enumerate(moves) if words == typed]
    return exact or [index for index, words in enumerate(moves) if _within(typed, words)]


def show_moves(screen: Screen, game: Game, indexes: Sequence[int], *, whole: bool = False) -> None:
    """Prints the moves at `indexes`. A move keeps its number when the list is filtered."""
    digits = len(str(len(game.legal_moves)))
    cells = [
        Text.assemble(
            (f" {index + 1:>{digits}}) ", "bold"),
            screen.named(game, game.legal_moves[index].description),
        )
        for index in indexes
    ]
    across = max(1, screen.console.width // (max(map(len, cells)) + 2))
    shown = cells if whole else cells[: ROWS_AT_FIRST * across]
    if len(shown) <= ROWS_AT_FIRST:
        screen.console.print(Text("\n").join(shown))
    else:
        screen.console.print(Columns(shown, equal=True, column_first=True), soft_wrap=False)
    if hidden := len(cells) - len(shown):
        advice = text(
            " ... and {hidden} more. Type a few words of your move to narrow the list, or "
            "`moves` for all.",
            hidden=hidden,
        )
        screen.say(advice, "dim")


def _words(line: str) -> list[str]:
    return re.findall(r"\w+", line.casefold())


def _within(typed: list[str], words: list[str]) -> bool:
    rest = iter(words)
    return all(
        any(word == part or (word.startswith(part) and not part.isdigit()) for word in rest)
        for part in typed
    )
