"""Holds the ledger against its own hashes, its ratings and the games, for `rapsheet audit`."""

from collections import defaultdict
from contextlib import suppress

from rapsheet.domain.audit.verify import Status
from rapsheet.domain.ledger.leaves import leaf_of
from rapsheet.domain.ledger.merkle import Frontier
from rapsheet.domain.ledger.notes import BadNote, parse_checkpoint
from rapsheet.domain.ledger.ratings import RatingsFold, are_same_changes, is_well_formed
from rapsheet.domain.refusal import Unreadable
from rapsheet.service.games.audit import Audit
from rapsheet.service.games.audit_log import Finding, GameEnding
from rapsheet.service.ledger.kept import KeptCheckpoints
from rapsheet.service.ledger.ratings import RatingsStore
from rapsheet.service.ledger.signer import read_ledger_status
from rapsheet.service.ledger.store import LedgerDamaged, LedgerHead, LedgerRow, LedgerStore
from rapsheet.service.log.follower import Follower
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry

PAGE = 256


class LedgerAudit:
    """Call `read_entries` before the games are checked, and `compare` after.

    In that order, a game that ends meanwhile is no finding.
    """

    def __init__(
        self, ledger: LedgerStore, ratings: RatingsStore, follower: Follower, keys: Keyspace
    ) -> None:
        self.findings: list[Finding] = []
        self.size = 0
        self.waiting = 0  # finished games that the sequencer has yet to come to
        self.halted = ""  # why signing has stopped; no finding, as it follows any restore
        self.ratings_outdated = False  # they are not checked then, since a server will discard them
        self._ledger = ledger
        self._ratings = ratings
        self._follower = follower
        self._keys = keys
        self._entries: dict[str, list[tuple[int, bytes]]] = defaultdict(list)  # serialised, by game
        self._passed: dict[int, int] = {}  # the sequencer's position in each feed

    async def read_entries(self, kept: KeptCheckpoints) -> None:
        try:
            self.halted = (await read_ledger_status(self._ledger, kept)).halted
            head = await self._ledger.head()
            self.size, self.ratings_outdated = head.size, head.has_outdated_ratings
            await self._read_positions(head)
            await self._check_tree(head)
        except LedgerDamaged as damage:
            self._passed = {}  # or every game after the damage would be named
            self._note(None, f"the ledger is damaged: {damage.what}")

    def compare(self, found: dict[str, int], games: Audit) -> None:
        """`found` is from `games.find_games`, and `games` has checked each of them."""
        endings = games.endings
        for game_id, entries in self._entries.items():
            if len(entries) > 1:
                numbers = " and ".join(str(number) for number, _ in entries)
                self._note(game_id, f"it has ended twice: the ledger has it as entries {numbers}")
            elif game_id not in found:
                self._note(game_id, f"it is gone, though it is entry {entries[0][0]} of the ledger")
            elif game_id in endings:
                self._compare_entry(game_id, *entries[0], endings[game_id])
        for game_id, ending in endings.items():
            if ending and game_id not in self._entries:
                passed = self._passed.get(self._keys.partition_of(game_id), 0)
                if (
                    0 < games.positions.get(game_id, 0) <= passed
                    and ending.version == found[game_id]
                ):
                    self._note(game_id, "it has finished, but the ledger has passed it over")
                else:
                    self.waiting += 1

    def _compare_entry(
        self, game_id: str, number: int, data: bytes, ending: GameEnding | None
    ) -> None:
        entry, name = StoredLedgerEntry.FromString(data), f"entry {number} of the ledger"
        if ending is None:
            self._note(game_id, f"it is unfinished, though {name} has its ending")
        elif (entry.version, entry.head_hash, entry.private) != ending[:3]:
            self._note(game_id, f"it has another history than {name}")
        elif (
            entry.rated_result if entry.HasField("rated_result") else None
        ) != ending.rated_result:
            self._note(game_id, f"{name} rates it otherwise than its log does")

    async def _read_positions(self, head: LedgerHead) -> None:
        cursors = head.positions(len(self._keys.partitions)).cursors
        for partition, cursor in enumerate(cursors):
            with suppress(Unreadable):  # the sequencer reads a damaged or rewound feed again
                if not (await self._follower.read(partition, cursor, 1, safe=False)).rewound:
                    self._passed[partition] = cursor.position

    async def _check_tree(self, head: LedgerHead) -> None:
        frontier, fold, wrong = Frontier(), RatingsFold(), False
        try:
            signed = parse_checkpoint(head.signed) if head.signed else None
        except BadNote:
            raise LedgerDamaged("its head has a checkpoint of an unknown form") from None
        signed_root = Frontier().root
        for start in range(0, head.size, PAGE):
            rows = await self._ledger.range(start, min(start + PAGE, head.size))
            indexes = await self._ledger.indexes([row.entry.game_id for row in rows])
            for row in rows:
                number, entry, hashes = row
                if b"".join(frontier.append(leaf_of(entry))) != hashes and not wrong:
                    wrong = True  # the hashes of later entries depend on it
                    self._note(None, f"entry {number} of the ledger does not match its hashes")
                if signed and frontier.size == signed.size:
                    signed_root = frontier.root
                if entry.game_id:
                    self._entries[entry.game_id].append((number, entry.SerializeToString()))
                    if number not in indexes[entry.game_id]:
                        self._note(entry.game_id, "the ledger's index of games lacks it")
                await self._check_changes(row, fold)
        if head.origin and frontier.root != head.root and not wrong:
            self._note(None, "the ledger's entries do not give its root")
        if signed and signed_root != signed.root:
            self._note(None, f"the ledger contradicts its checkpoint of {signed.size} entries")
        if not self.ratings_outdated:
            await self._check_ratings(fold, head.size)

    async def _check_changes(self, row: LedgerRow, fold: RatingsFold) -> None:
        if row.entry.HasField("rated_result"):
            if not is_well_formed(row.entry.rated_result):
                raise LedgerDamaged(f"entry {row.number} has a result of an unknown form")
            if self.ratings_outdated:
                return
            expected = fold.changes(row.entry.rated_result)
            fold.add(row.entry.rated_result, row.number)
            stored = await self._ratings.game(row.number)
            if not (stored and are_same_changes(stored.changes, expected)):
                self._note(row.entry.game_id, "its changes of rating do not follow from the ledger")

    async def _check_ratings(self, fold: RatingsFold, size: int) -> None:
        keys = list(fold.skills)
        for start in range(0, len(keys), PAGE):
            some = keys[start : start + PAGE]
            for key, stored in zip(some, await self._ratings.skills(some), strict=True):
                ours = fold.skills[key]
                near = abs(stored.mu - ours.mu) + abs(stored.sigma - ours.sigma) < 1e-9
                if near and stored[2:] == ours[2:]:
                    continue
                if not size < stored.ledger_size <= (await self._ledger.head()).size:
                    what = f"the {key[0]} rating of player {key[1]} does not follow from the ledger"
                    self._note(None, what)

    def _note(self, game_id: str | None, what: str) -> None:
        self.findings.append(Finding(Status.FAILS, game_id, None, what))
