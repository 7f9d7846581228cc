"""Withdraws a rematch offer once a player who sits at it has left the site."""

from contextlib import suppress
from dataclasses import dataclass

from rapsheet.domain.refusal import Forbidden
from rapsheet.domain.table.lobby.rematch import needs_presence
from rapsheet.service.core.jobs import Job
from rapsheet.service.games.cache import GameCache
from rapsheet.service.games.presence import Place, Presence
from rapsheet.service.games.timers.referee import Referee
from rapsheet.v1.table_pb2 import Withdraw

PAUSE_SECONDS = 60  # the job is woken when there is work


@dataclass(eq=False)
class AbandonedOffers:
    """Only replicas that have the offer in memory act. Any that was asked about it has."""

    _presence: Presence
    _cache: GameCache
    _referee: Referee

    def __post_init__(self) -> None:
        self.job = Job("rematches", self._withdraw, PAUSE_SECONDS)
        self._changed: set[Place] = set()

    def on_presence(self, game_id: str, player_id: str) -> None:
        game = self._cache.in_use.get(game_id)
        if game and game.table and needs_presence(game.table):
            self._changed.add((game_id, player_id))
            self.job.wake()

    async def _withdraw(self) -> None:
        for place in list(self._changed):
            game_id, player_id = place
            if self._presence.is_connected(*place):
                self._changed.discard(place)
                continue
            with suppress(Forbidden):  # they only looked, and their seat is still reserved
                await self._referee.impose(game_id, Withdraw(player_id=player_id))
            self._changed.discard(place)
