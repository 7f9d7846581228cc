"""Runs all checks that need only a log's events: the `Witness`, then the `Referee`."""

from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.referee import Referee
from rapsheet.domain.audit.witness import Witness
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.table.entry import Entry, Record
from rapsheet.domain.table.state import TableState


class LogVerifier:
    """Verifies one log. Call `see` with each record in order, then `close`.

    Both raise `Cheating`, or `Unreadable` for a game that the catalog does not know.
    """

    def __init__(self, catalog: Catalog, game_id: str) -> None:
        self.witness = Witness(game_id)
        self.referee: Referee | None = None
        self._catalog = catalog
        self._first_withheld: int | None = None

    def see(self, record: Record) -> tuple[Entry, TableState]:
        """Checks the next record. Returns its entry, and the table after it."""
        witness = self.witness
        entry = witness.see_record(record)
        if record.hidden and not all(part.data for part in record.hidden):
            self._first_withheld = self._first_withheld or witness.version
        if self._first_withheld and (witness.seed or witness.finished):
            what = "a hidden part is withheld, though the game is over"
            raise Cheating(self._first_withheld, what, "every part open", "only a digest")
        self.referee = self.referee or Referee(self._catalog, witness.game_id, entry)
        self.referee.see(entry)
        return entry, self.referee.table

    def close(self) -> None:
        """Checks that the log does not stop in the middle of a command."""
        if self.referee is None or not self.referee.table.at_command_end:
            version = self.witness.version + 1
            raise Cheating(version, "it is missing", "a whole command", "the end of the log")
