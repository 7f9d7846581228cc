"""Plays a game in a test, through the real table and with no server.

from rapsheet.testing import LocalGame

game = LocalGame("pig", 2, rolls=[6])
game.move(0, Roll())
assert game.view(0).at_stake == 6
"""

from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import closing
from copy import copy
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any, Self

from google.protobuf.message import Message

from rapsheet.client.audit.files import read_lines
from rapsheet.client.audit.keys import TEST_KEY
from rapsheet.domain.audit.export import Header, write_export
from rapsheet.domain.audit.verify import Status, verify
from rapsheet.domain.catalog import Catalog, Content, GameType
from rapsheet.domain.refusal import Refusal, RuleError
from rapsheet.domain.rules import SPECTATOR, Bot, Rules
from rapsheet.domain.table.entry import Entry, redact
from rapsheet.domain.table.guards import require_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import LocalTable, create_local
from rapsheet.domain.table.state import TableState
from rapsheet.support.plugins import AnyGame, installed_games, rules_of
from rapsheet.v1.game_pb2 import Result

__all__ = ["BadExport", "LocalGame", "Refusal", "RuleError"]


class BadExport(ValueError):
    """A file from which no game can be loaded. The message says why."""


class LocalGame(LocalTable):
    """A game that has started, in which you play every seat. One seed always gives one game.

    `game_type` is an installed game's name, or a `Rules` class or instance. `seat_count` is by
    default the fewest. `options` is the game's message, or a dict of its fields. `content` is the
    name of built-in content, or the game's content message. `rolls` and `picks` are a `script`
    that includes the opening deal.
    """

    def __init__(
        self,
        game_type: AnyGame,
        seat_count: int = 0,
        *,
        seed: int | str = 0,
        options: Message | Mapping[str, Any] | None = None,
        content: Message | Content | str | None = None,
        scenario: str = "",
        rolls: Iterable[int] = (),
        picks: Iterable[object] = (),
    ) -> None:
        kind, random = GameType(rules_of(game_type)), Random(seed)
        seat_count = seat_count or (0 if scenario else kind.rules.min_seats)
        terms = Terms(seat_count, kind.read_options(options), kind.pin(content), scenario)
        for where, what in kind.rules.check_content(terms.content.message) if terms.content else ():
            raise ValueError(f"The content is unplayable: {where}: {what}")
        created = create_local(kind, terms, random)
        super().__init__(created.after, created.entries, random)
        self.script(rolls=rolls, picks=picks)
        deque(self.fill_seats(), maxlen=0)

    @classmethod
    def from_export(
        cls, path: Path | str, at: int | None = None, *, rules: AnyGame | None = None
    ) -> Self:
        """The game in an export: at its end, or at the last decision up to version `at`.

        The file is verified that far, so it still loads if a fix has changed what comes later.
        A finished game goes on with its own dice; a running one's are secret, so it gets others.
        `rules` stands in for the installed game, also for its earlier versions. Raises `BadExport`.
        """
        catalog = installed_games() if rules is None else _for_every_version(rules_of(rules))
        entries, table = read_export(Path(path), at, catalog)
        game = cls.__new__(cls)
        LocalTable.__init__(game, table, entries, Random(0))
        return game if table.config.created.seed else game.copy(seed=0)

    def play_out(self, *bots: str | Bot) -> Result:
        """Plays to the end. The bots, by name or as functions, take the seats in turn."""
        rules = self.table.rules
        for name in [bot for bot in bots if isinstance(bot, str)]:
            require_bot(rules, name)
        chosen = [rules.bots[bot] if isinstance(bot, str) else bot for bot in bots or ["random"]]
        deque(self.play(list(islice(cycle(chosen), len(self.table.seating.seats)))), maxlen=0)
        assert self.result is not None
        return self.result

    def export(self, path: Path | str | None = None) -> str:
        """The text of an export that `rapsheet verify` accepts. It is also saved, given a `path`.

        It has every seat's secrets. As on a server, it has the seed only if the game has ended.
        """
        if not self.fair:
            raise ValueError(
                "This game cannot be exported: its draws were scripted or come from another seed, "
                "so `rapsheet verify` would take them for cheating. Choose a `seed` instead."
            )
        first, *others = self.entries
        entries = [first if self.finished else redact(first, SPECTATOR), *others]
        lines = write_export(Header(self.table.id, self.table.rules.name), entries, TEST_KEY)
        text = "".join(f"{line}\n" for line in lines)
        if path is not None:
            Path(path).write_bytes(text.encode())
        return text


def read_export(path: Path, at: int | None, catalog: Catalog) -> tuple[list[Entry], TableState]:
    """An export's events up to the position that `from_export` describes, and the table there."""
    entries: list[Entry] = []
    stops: list[TableState] = []  # the tables from which a game can go on, and its end

    def observe(entry: Entry, table: TableState) -> None:
        entries.append(entry)
        if table.at_command_end and table.state is not None:
            stops.append(table)

    with closing(read_lines(path)) as lines:
        verdict = verify(lines, catalog, observe=observe)
    holds = verdict.status in (Status.HOLDS, Status.UNFINISHED)
    failed_at = verdict.failure.version if verdict.failure else None
    if not (holds or (stops and at and failed_at and at < failed_at)):
        raise BadExport(f"{path}: {verdict.failure or verdict.reason}")
    if at is not None and not 1 <= at <= verdict.version:
        raise BadExport(f"{path}: it has versions 1 to {verdict.version}, not {at}.")
    if not stops:
        raise BadExport(f"{path}: its game never started.")
    table = next((each for each in reversed(stops) if at is None or each.version <= at), stops[0])
    for record, envelope, _ in entries[1 : table.version]:
        if not all(part.data for part in record.hidden):
            raise BadExport(
                f"{path}: it lacks a secret of event {envelope.version}, as the game was still "
                "running. Export it again once it has ended, or has been voided."
            )
    return entries[: table.version], table


def _for_every_version(rules: Rules[Any]) -> Catalog:
    """A catalog in which these rules also replay the games of their earlier versions."""
    stand_ins: list[Any] = [copy(rules) for _ in range(rules.version)]
    for version, stand_in in enumerate(stand_ins, 1):
        stand_in.version = version
    return Catalog(stand_ins)
