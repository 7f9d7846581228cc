"""Brings back the games that the archive has, and a Redis from an older backup lacks."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Collection

from rapsheet.domain.absent_rules import OutlineCatalog
from rapsheet.domain.audit.archive_format import GAME_NAME, GameObject, game_name, parse_game
from rapsheet.domain.audit.seal import is_signed
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Refusal, Unreadable
from rapsheet.domain.table.evolve import table_before
from rapsheet.service.archive.games import finish_time
from rapsheet.service.core.errors import ANY_FAILURE, cause_of
from rapsheet.service.games.history import Steps, fold_steps, group_commits
from rapsheet.service.log.archive import Archive, ArchiveDamaged
from rapsheet.service.log.event_store import EventStore, StoredRecord


class NotRestored(Exception):
    """A game could not be restored; the message says why. Some commands may have come back."""


async def find_archived_games(archive: Archive) -> dict[str, list[str]]:
    """The checksums of each game's objects. A game that ended twice has two."""
    found = defaultdict(list)
    for name in sorted(await archive.call(lambda objects: objects.names("games"), None)):
        if match := GAME_NAME.fullmatch(name.rpartition("/")[2]):
            found[match["game_id"]].append(match["checksum"])
    return found


class Restorer:
    """Appends the missing commands as a server would, so that feeds and read models follow.

    Redis has no checksum for a lost game, so its object must be sealed by a `trusted` key.
    """

    def __init__(
        self, events: EventStore, archive: Archive, catalog: Catalog, trusted: Collection[bytes]
    ) -> None:
        self.restored = 0
        self.failures: dict[str, str] = {}  # why, by game
        self._events = events
        self._archive = archive
        self._catalog = OutlineCatalog(catalog)  # a game comes back even if its rules are gone
        self._trusted = trusted

    async def restore(self, game_id: str, checksums: list[str]) -> None:
        try:
            if not await self._events.archived.is_archived(game_id):
                await self._restore(game_id, checksums)
        except (NotRestored, Unreadable) as error:
            self.failures[game_id] = cause_of(error)
        except Refusal:
            raise
        except ANY_FAILURE as error:  # its text is left out, since that might hold a secret
            self.failures[game_id] = f"its rules raised {type(error).__name__}"

    async def _restore(self, game_id: str, checksums: list[str]) -> None:
        held = [s.record async for page in self._events.pages(game_id) for s in page]
        if held and finish_time(held[-1]) is not None:
            return
        copies = await asyncio.gather(*[self._read(game_id, each) for each in checksums])
        hashes = [record.hash for record in held]
        copies = [c for c in copies if [r.hash for r in c.records[: len(held)]] == hashes]
        if not copies:
            raise NotRestored("it has gone on in another way, and its seed is public: void it")
        # Of two endings, the earlier is the one that a rollback undid.
        game = max(copies, key=lambda copy: finish_time(copy.records[-1]) or 0)
        commits = [each async for page in group_commits(self._fold(game)) for each in page]
        for commit, idempotency in commits:
            missing = commit.before.version >= len(held)
            if missing and not await self._events.append(commit, idempotency):
                raise NotRestored("it changed meanwhile; stop the servers and run this again")
        self.restored += 1

    async def _read(self, game_id: str, checksum: str) -> GameObject:
        name = game_name(game_id, checksum)
        game = await self._archive.read(name, checksum, parse_game)
        seal = game.seal
        is_its_own = (seal.game_id, seal.head_hash) == (game_id, game.records[-1].hash)
        if not (is_its_own and is_signed(seal)):
            raise ArchiveDamaged(name, "has a false seal")
        if seal.public_key not in self._trusted:
            advice = f"if it is yours, give --public-key {seal.public_key.hex()}"
            raise NotRestored(f"Redis does not know its seal key; {advice}")
        return game

    async def _fold(self, game: GameObject) -> AsyncIterator[Steps]:
        table = table_before(self._catalog, game.seal.game_id, game.records[0])
        yield fold_steps(table, list(map(StoredRecord.of, game.records, game.events)))
