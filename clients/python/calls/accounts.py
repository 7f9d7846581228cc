"""The client's calls for server information and player accounts."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from time import monotonic

from rapsheet.client.clock import ServerClock
from rapsheet.client.wire.connection import Connection
from rapsheet.v1 import player_service_pb2 as pb
from rapsheet.v1.game_service_pb2 import GetServerInfoRequest, GetServerInfoResponse


class AccountCalls:
    _conn: Connection

    async def get_server_info(self) -> GetServerInfoResponse:
        return await self._conn.call(self._conn.games.GetServerInfo, GetServerInfoRequest())

    async def get_server_clock(self) -> ServerClock:
        """Measures the server's time, by which deadlines pass."""
        sent = monotonic()
        info = await self.get_server_info()
        return ServerClock.measured(info.time, monotonic() - sent)

    async def create_player(self, display_name: str) -> pb.CreatePlayerResponse:
        """Creates a guest and signs in as it. Store `token` to be the same player later."""
        request = pb.CreatePlayerRequest(display_name=display_name)
        self._conn.require_privacy()
        # Sent without our token, since the server refuses any call that carries an expired one.
        guest = await self._conn.with_retries(
            lambda: self._conn.players.CreatePlayer(request, timeout=self._conn.timeout)
        )
        self._conn.token = guest.token
        return guest

    async def get_player(self) -> pb.GetPlayerResponse:
        return await self._conn.call(self._conn.players.GetPlayer, pb.GetPlayerRequest())

    async def refresh_token(self) -> pb.RefreshTokenResponse:
        """Exchanges a guest token for one with a full lifetime, and uses it from now on."""
        fresh = await self._conn.call(self._conn.players.RefreshToken, pb.RefreshTokenRequest())
        self._conn.token = fresh.token
        return fresh

    async def update_player(
        self, display_name: str, *, player_id: str = ""
    ) -> pb.UpdatePlayerResponse:
        """Changes your own name. An admin may name any player."""
        request = pb.UpdatePlayerRequest(player_id=player_id, display_name=display_name)
        return await self._conn.call(self._conn.players.UpdatePlayer, request)

    async def export_player(self, player_id: str = "") -> str:
        """Returns all that is held about you, as JSON Lines. An admin may name any player."""
        request = pb.ExportPlayerRequest(player_id=player_id)
        # No deadline: it has every game of the player, and `--read-rate` sets its pace.
        return await self._conn.download(self._conn.players.ExportPlayer, request, timeout=None)

    async def delete_player(self, player_id: str = "") -> None:
        """Erases your own profile. An admin may name any player."""
        await self._conn.call(
            self._conn.players.DeletePlayer, pb.DeletePlayerRequest(player_id=player_id)
        )
        if not player_id:
            self._conn.token = ""

    async def watch_player(self) -> AsyncGenerator[pb.WatchPlayerResponse, None]:
        """Yields notices about all your games. A reconnect repeats those of your open turns."""
        notices = self._conn.watch(self._conn.players.WatchPlayer, pb.WatchPlayerRequest)
        async with aclosing(notices):
            async for each in notices:
                if each.notice:
                    yield each
