"""Checks that seats which decide at once cannot steer the draws by the order of their moves."""

from collections.abc import Sequence
from typing import NoReturn

from google.protobuf.message import Message

from rapsheet.domain.conformance.violation import Violation, format_message
from rapsheet.domain.rules import Item
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState

ADVICE = "draw in proceed, once all have decided"


class RoundChecker:
    """Follows one game. A round lasts until the last of several deciding seats has decided."""

    def __init__(self) -> None:
        self._in_round: set[int] = set()

    def follow(self, commit: Commit) -> None:
        deciding = set(commit.after.deciding)
        if len(deciding) > 1:
            self._in_round = deciding
        elif len(commit.before.deciding) == 1 and commit.before.state != commit.after.state:
            self._in_round = set()
        elif len(commit.before.deciding) > 1:
            # One seat is left. It is still in the round, unless this command opened its decision.
            version = commit.before.version
            self._in_round = {seat for seat in deciding if commit.after.move_holds(seat, version)}

    def check_move(self, commit: Commit, seat: int, move: Message) -> None:
        before, after = commit.before, commit.after
        if seat in self._in_round:
            before.rules.decide(before.state, seat, move, _NoChance(move))
        others = [each for each in before.deciding if each != seat]
        if others and list(after.deciding) == others and _draws(after) != _draws(before):
            raise Violation("chance", f"proceed drew while seats {others} were deciding; {ADVICE}")


class _NoChance:
    def __init__(self, move: Message) -> None:
        self._move = move

    def roll(self, count: int = 1) -> list[int]:
        self._refuse()

    def pick(self, items: Sequence[Item]) -> Item:
        self._refuse()

    def pick_hidden(self, items: Sequence[Item]) -> Item:
        self._refuse()

    def _refuse(self) -> NoReturn:
        message = f"decide drew for {format_message(self._move)}, one of several seats' moves"
        raise Violation("chance", f"{message}; {ADVICE}")


def _draws(table: TableState) -> int:
    return table.draws.public_draws + table.draws.hidden_draws
