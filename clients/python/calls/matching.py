"""The client's quick match."""

from contextlib import aclosing, suppress
from datetime import timedelta
from uuid import uuid4

from rapsheet.client.calls.games import GameCalls
from rapsheet.client.clock import ClockTerms, as_clock, as_duration
from rapsheet.client.model import Game
from rapsheet.domain.refusal import NotNow
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN
from rapsheet.v1.game_service_pb2 import FindGameRequest


class MatchCalls(GameCalls):
    async def find_game(
        self,
        game_type: str,
        seat_count: int = 0,
        *,
        clock: ClockTerms | None = None,
        rated: bool = False,
        bot_after: float | timedelta | None = None,
    ) -> Game:
        """Waits for others who seek the same terms, takes your seat, and returns the started game.

        If someone does not turn up, it seeks again. Cancelling it withdraws. After `bot_after`
        seconds, bots fill the table, which is then not rated.
        """
        request = FindGameRequest(
            game_type=game_type,
            seat_count=seat_count,
            clock=as_clock(clock),
            rated=rated,
            bot_after=as_duration(bot_after),
        )
        while True:
            request.command_id = uuid4().hex
            if game := await self._take_seat(await self._seek(request)):
                return game

    async def _seek(self, request: FindGameRequest) -> str:
        """Returns the id of a game in which a seat is reserved."""
        async with aclosing(self._conn.watch(self._conn.games.FindGame, lambda: request)) as stream:
            while not (message := await anext(stream)).HasField("game"):
                pass
        return str(message.game.id)

    async def _take_seat(self, game_id: str) -> Game | None:
        """None if the game ends before it starts."""
        with suppress(NotNow):  # it has expired, or this player has joined from elsewhere
            await self.join_game(game_id)
        async with aclosing(self.watch_game(game_id)) as updates:
            while (game := (await anext(updates)).game).status == GAME_STATUS_OPEN:
                pass
        return game if game.proto.HasField("view") else None
