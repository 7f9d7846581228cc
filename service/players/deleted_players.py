"""Deletes players, and removes them from their unfinished games.

A deletion is recorded in Redis before anything else, and every replica then acts on the record. So
it is completed even if its server dies halfway, and in games whose rules only one replica has.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from rapsheet.domain.catalog import TABLE_EVENTS, Catalog
from rapsheet.domain.messages import type_url
from rapsheet.domain.refusal import NotNow, Refusal, Unavailable, Unreadable
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.entry import read_entry
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.projections import games
from rapsheet.service.core.logging import log
from rapsheet.service.games.repository import GameRepository
from rapsheet.service.log.feeds import positions
from rapsheet.service.players.erasures import Erasures
from rapsheet.service.readmodels.game_list import find_games
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.readmodels.reader import ReadModels
from rapsheet.service.store import Store
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING

KEPT_MILLIS = 3_600_000  # for a replica that is down, and alone has some game's rules
POLL_SECONDS = 1
READ_MODEL_SECONDS = 1
NAMING_EVENTS = [
    type_url(each).encode()
    for each in (pb.GameCreated, pb.SeatsReserved, pb.PlayerJoined, pb.SeatReplaced)
]


class DeletedPlayers:
    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        repository: GameRepository,
        read_models: ReadModels,
        erasures: Erasures,
    ) -> None:
        self._erasures = erasures
        self._store = store
        self._catalog = catalog
        self._repository = repository
        self._read_models = read_models

    async def delete(self, player_id: str) -> None:
        """The player is out of their games on return, unless the read model is behind."""
        await self._erasures.erase(player_id)
        with suppress(Refusal):
            await self._remove_from_listed_games(await self._current_model(), player_id)

    async def run(self) -> None:
        """Acts on each recorded deletion as it falls due. What fails is tried again."""
        deletions, done_until = self._store.deletions, 0
        while True:
            with suppress(Refusal):
                now = self._store.clock.now()
                if player_ids := await deletions.due(done_until, now):
                    await self._complete(player_ids)
                if player_ids or now // KEPT_MILLIS > done_until // KEPT_MILLIS:
                    await deletions.forget(now - KEPT_MILLIS)
                done_until = now
            await asyncio.sleep(POLL_SECONDS)

    async def _complete(self, player_ids: set[str]) -> None:
        for player_id in player_ids:
            await self._erasures.complete(player_id)
        try:
            model = await self._current_model()
        except (NotNow, Unavailable):
            async for game_id, named in self._unfinished_games():
                for player_id in named & player_ids:
                    await self._remove(game_id, player_id)
        else:
            for player_id in player_ids:
                await self._remove_from_listed_games(model, player_id)

    async def _current_model(self) -> Generation:
        wanted = positions(await self._store.feeds.heads())
        deadline = asyncio.get_running_loop().time() + READ_MODEL_SECONDS
        return await self._read_models.fresh(games.PROJECTION, wanted, deadline)

    async def _remove_from_listed_games(self, model: Generation, player_id: str) -> None:
        for status in (GAME_STATUS_OPEN, GAME_STATUS_RUNNING):
            search = games.Search(player_id, status=status, player=player_id)
            async for game in find_games(model, self._catalog, search):
                await self._remove(game.id, player_id)

    async def _unfinished_games(self) -> AsyncIterator[tuple[str, set[str]]]:
        """Each with its players. This is slow, but needs no read model."""
        for partition in self._store.keys.partitions:
            async for game_id in self._store.due_times.pending(partition):
                with suppress(Unreadable):
                    yield game_id, await self._named_players(game_id)

    async def _named_players(self, game_id: str) -> set[str]:
        """The host and all who were given a seat. This spares parsing and folding the whole log."""
        named: set[str] = set()
        async for page in self._store.events.pages(game_id):
            for stored in page:
                if not any(url in stored.record.public for url in NAMING_EVENTS):
                    continue
                match event := read_entry(stored.record, TABLE_EVENTS).payload:
                    case pb.GameCreated():
                        named.add(event.host)
                    case pb.SeatsReserved():
                        named.update(event.player_ids)
                    case pb.PlayerJoined() | pb.SeatReplaced():
                        named.add(event.player_id)
        return named

    async def _remove(self, game_id: str, player_id: str) -> None:
        async def decide_removal(table: TableState | None) -> Commit:
            if table is None:
                raise NotNow("NOT_DUE", "The game is gone.")
            return decide(
                table, SERVER, pb.RemovePlayer(player_id=player_id), self._store.clock.now()
            )

        try:
            await self._repository.execute(game_id, decide_removal)
        except (NotNow, Unreadable):
            pass  # the game does not need them, or is left to the replicas that can read it
        except Refusal:
            raise
        except Exception as error:  # one game's faulty rules must not hold up the others
            log.error("A deleted player cannot be removed.", game_id=game_id, exc_info=error)
