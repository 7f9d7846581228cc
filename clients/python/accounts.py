"""The client's calls about the server and about who is calling."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from rapsheet.client.connection import Connection
from rapsheet.v1 import player_service_pb2 as pb
from rapsheet.v1.game_service_pb2 import GetServerInfoRequest, GetServerInfoResponse


class AccountCalls:
    _connection: Connection

    async def get_server_info(self) -> GetServerInfoResponse:
        link = self._connection
        return await link.call(link.games.GetServerInfo, GetServerInfoRequest())

    async def create_player(self, display_name: str) -> pb.CreatePlayerResponse:
        """Becomes a new guest. Keep `token` to be the same player another time."""
        link = self._connection
        link.token = ""  # an expired one would get even this call refused
        request = pb.CreatePlayerRequest(display_name=display_name)
        guest = await link.call(link.players.CreatePlayer, request)
        link.token = guest.token
        return guest

    async def get_player(self) -> pb.GetPlayerResponse:
        link = self._connection
        return await link.call(link.players.GetPlayer, pb.GetPlayerRequest())

    async def refresh_token(self) -> pb.RefreshTokenResponse:
        """Trades a guest token for one with a full lifetime, and goes on with that."""
        link = self._connection
        fresh = await link.call(link.players.RefreshToken, pb.RefreshTokenRequest())
        link.token = fresh.token
        return fresh

    async def delete_player(self, player_id: str = "") -> None:
        """Erases your own profile; or, for an admin, anyone's."""
        link = self._connection
        await link.call(link.players.DeletePlayer, pb.DeletePlayerRequest(player_id=player_id))
        if not player_id:
            link.token = ""

    async def watch_player(self) -> AsyncGenerator[pb.WatchPlayerResponse, None]:
        """Notices about all your games. A reconnect repeats those that wait for you."""
        link = self._connection
        async with aclosing(link.watch(link.players.WatchPlayer, pb.WatchPlayerRequest)) as notices:
            async for each in notices:
                if each.notice:
                    yield each
