"""Replays a game's stored events for each reader, and compares that with the live game."""

from collections.abc import Mapping
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.log_verifier import LogVerifier
from rapsheet.domain.catalog import TABLE_EVENT_TYPES, Catalog
from rapsheet.domain.conformance.violation import (
    Violation,
    difference,
    format_message,
    name_reader,
    require_line,
)
from rapsheet.domain.rules import EVERYTHING, SPECTATOR, Rules, Sight
from rapsheet.domain.table.entry import Entry, read_entry, redact
from rapsheet.domain.table.evolve import evolve
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.show.descriptions import describe
from rapsheet.domain.table.state import TableState


class ReplayChecker:
    """Checks every event of one game. Call `follow` with each commit, in order."""

    def __init__(self, blank: TableState) -> None:
        self.entries: list[Entry] = []
        self._stored = blank  # folded from the stored bytes
        self._redacted = {SPECTATOR: blank}  # a seat is added when it is sent its first secret
        self._pieces: Mapping[str, int] | None = None

    def follow(self, commit: Commit) -> None:
        live = commit.before
        for entry in commit.entries:
            self.entries.append(entry)
            stored = read_entry(entry.record, live.config.game_type.events)
            live, self._stored = evolve(live, entry), evolve(self._stored, stored)
            _require_same(live, self._stored)
            self._fold_redacted(stored)
            if live.state is not None:
                self.check_pieces(live)
                self._check_secrets(live)
        _require_same(commit.after, self._stored)
        if any(
            _listed(commit.after, seat) != _listed(self._stored, seat) for seat in live.deciding
        ):
            raise Violation("replay", "the legal moves differ after a fold from the stored events")

    @property
    def readers(self) -> dict[Sight, TableState]:
        """The table as a spectator and each seat would fold it, from the events they were sent."""
        sights = (SPECTATOR, *map(Sight, range(len(self._stored.seating.seats))))
        return {sight: self._redacted.get(sight, self._redacted[SPECTATOR]) for sight in sights}

    def check_pieces(self, table: TableState) -> None:
        pieces = dict(table.rules.count_pieces(table.state))
        if self._pieces is None:
            self._pieces = pieces
        elif pieces != self._pieces:
            raise Violation("pieces", f"count_pieces went from {self._pieces} to {pieces}")

    def check_ending(self) -> None:
        rules, seating = self._stored.rules, self._stored.seating
        seats, result = seating.seats, seating.result
        assert result is not None
        require_line(result.reason, "the result's reason")
        playing = [seat for seat, each in enumerate(seats) if each and not each.resigned]
        if len(set(result.winners) & set(playing)) != len(result.winners):
            raise Violation(
                "ending", f"the winners are {result.winners}, and in play are {playing}"
            )
        rules.draw(self._stored.setup, rules.view(self._stored.state, EVERYTHING))
        own = [e.payload for e in self.entries if type(e.payload) not in TABLE_EVENT_TYPES]
        # A casual game is never tallied: a takeback leaves events that no longer count.
        for tally in () if self._stored.seating.casual else rules.tally(own, result):
            # A `Text` counts as a string.
            kinds = [str if isinstance(part, str) else type(part) for part in tally]
            if kinds != [str, str, str, int]:
                raise Violation("words", f"{tally} must be three strings and an int")

    def check_verdict(self) -> None:
        """Checks the whole log as `rapsheet verify` would."""
        verifier = LogVerifier(Catalog([self._stored.rules]), self._stored.id)
        try:
            for entry in self.entries:
                verifier.see(entry.record)
        except Cheating as error:
            raise Violation("replay", f"the game's log does not verify: {error}") from error

    def _fold_redacted(self, entry: Entry) -> None:
        rules = self._stored.rules
        for audience in entry.envelope.audiences:
            for seat in audience.seats:
                self._redacted.setdefault(Sight(seat), self._redacted[SPECTATOR])
        _require_description(entry.payload, rules)
        for sight, table in self._redacted.items():
            if (seen := redact(entry, sight)) is not entry:
                _require_description(seen.payload, rules)
            try:
                self._redacted[sight] = evolve(table, seen)
            except Exception as error:
                message = f"evolve raised {error!r} on {format_message(seen.payload)}"
                raise Violation("secrets", f"{message}, as {name_reader(sight)} has it") from error

    def _check_secrets(self, live: TableState) -> None:
        """Checks that each reader's view follows from the events that this reader was sent."""
        rules = live.rules
        told = {sight: rules.view(table.state, sight) for sight, table in self._redacted.items()}
        for sight in (SPECTATOR, *map(Sight, range(len(live.seating.seats)))):
            source = sight if sight in told else SPECTATOR
            _require_view(rules.view(live.state, sight), told[source], sight, rules.view_type)
        if live.waiting_for is None or rules.result(live.state):
            return
        if self._redacted[SPECTATOR].deciding != live.deciding:
            raise Violation("secrets", "which seat is waited for depends on a secret")
        for seat in live.deciding:
            own = self._redacted.get(Sight(seat), self._redacted[SPECTATOR])
            if _listed(own, seat) != _listed(live, seat):
                message = f"the legal moves of seat {seat} depend on another's secret"
                raise Violation("secrets", message)


def _require_description(event: Message, rules: Rules[Any]) -> None:
    require_line(describe(event, rules), f"the description of {type(event).__name__}")


def _require_view(shown: Message, told: Message, sight: Sight, view_type: type[Message]) -> None:
    if not isinstance(shown, view_type):
        raise Violation("words", f"view returned a {type(shown).__name__}, which is not view_type")
    if shown != told:
        message = (
            f"the view of {name_reader(sight)} does not follow from the events that it was told"
        )
        raise Violation("secrets", f"{message}: {difference(shown, told)}")


def _require_same(live: TableState, stored: TableState) -> None:
    if live.state != stored.state:
        message = (
            "a fold from the stored events differs from the live state (states are compared with"
            f" ==, and evolve must change none)\n  live:   {live.state!r:.600}"
        )
        raise Violation("replay", f"{message}\n  stored: {stored.state!r:.600}")


def _listed(table: TableState, seat: int) -> list[Message]:
    return [offer.listed for offer in table.offers(seat)]
