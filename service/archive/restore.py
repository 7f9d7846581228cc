"""Brings back the games that the archive has, and a Redis from an older backup lacks."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection

from rapsheet.domain.audit.archive_format import (
    GAME_NAME,
    GameObject,
    game_name,
    parse_game,
)
from rapsheet.domain.audit.seal import is_signed
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.evolve import table_before
from rapsheet.domain.table.state import TableState
from rapsheet.service.archive.games import finish_time
from rapsheet.service.games.history import Steps, fold_steps, group_commits
from rapsheet.service.log.archive import ArchiveDamaged
from rapsheet.service.log.event_store import Conflict, StoredRecord
from rapsheet.service.store import Store


class NotRestored(Exception):
    """The message says why. The game is as it was, or has more of its archived commands."""


async def find_archived_games(store: Store) -> dict[str, list[str]]:
    """The checksums of each game's objects. A game that ended twice has two."""
    found = defaultdict(list)
    for name in sorted(await store.archive.call(lambda objects: objects.names("games"), None)):
        if match := GAME_NAME.fullmatch(name.rpartition("/")[2]):
            found[match["game_id"]].append(match["checksum"])
    return found


class Restorer:
    """Appends the missing commands as a server would, so that feeds and read models follow.

    Redis has no hash of such an object, so its seal must be by one of the `trusted` keys.
    """

    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        due_time: Callable[[TableState], int | None],
        trusted: Collection[bytes],
    ) -> None:
        self.restored = 0
        self.failures: dict[str, str] = {}  # why, by game
        self._store = store
        self._catalog = catalog
        self._due_time = due_time
        self._trusted = trusted

    async def restore(self, game_id: str, checksums: list[str]) -> None:
        try:
            if not await self._store.archived_games.is_archived(game_id):
                await self._restore(game_id, checksums)
        except NotRestored as error:
            self.failures[game_id] = str(error)
        except ArchiveDamaged as damage:
            self.failures[game_id] = damage.what
        except Unreadable as error:
            self.failures[game_id] = error.message

    async def _restore(self, game_id: str, checksums: list[str]) -> None:
        held = [s.record async for page in self._store.events.pages(game_id) for s in page]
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
            if commit.before.version >= len(held):
                due = self._due_time(commit.after)
                if isinstance(await self._store.events.append(commit, idempotency, due), Conflict):
                    raise NotRestored("it changed meanwhile; stop the servers and run this again")
        self.restored += 1

    async def _read(self, game_id: str, checksum: str) -> GameObject:
        name = game_name(game_id, checksum)
        game = await self._store.archive.read(name, checksum, parse_game)
        seal = game.seal
        if (seal.game_id, seal.head_hash) != (game_id, game.records[-1].hash) or not is_signed(
            seal
        ):
            raise ArchiveDamaged(name, "has a false seal")
        if seal.public_key not in self._trusted:
            advice = f"if it is yours, give --public-key {seal.public_key.hex()}"
            raise NotRestored(f"Redis does not know its seal key; {advice}")
        return game

    async def _fold(self, game: GameObject) -> AsyncIterator[Steps]:
        table = table_before(self._catalog, game.seal.game_id, game.records[0])
        yield fold_steps(table, list(map(StoredRecord.of, game.records, game.events)))
