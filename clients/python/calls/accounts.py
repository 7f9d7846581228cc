"""The client's calls for server information and player accounts."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from time import monotonic
from uuid import uuid4

from rapsheet.client.clock import ServerClock
from rapsheet.client.wire.connection import Connection
from rapsheet.client.wire.pasted import parse_token
from rapsheet.domain.refusal import Unauthenticated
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

    async def create_transfer_code(self, player_id: str = "") -> pb.CreateTransferCodeResponse:
        """Makes a code that opens your account once. An admin may name any player."""
        request = pb.CreateTransferCodeRequest(player_id=player_id)
        return await self._conn.call(self._conn.players.CreateTransferCode, request)

    async def create_recovery_code(self) -> pb.CreateRecoveryCodeResponse:
        """Makes a code that opens your account until you replace it."""
        request = pb.CreateRecoveryCodeRequest()
        return await self._conn.call(self._conn.players.CreateRecoveryCode, request)

    async def redeem_code(self, code: str, *, preview: bool = False) -> pb.RedeemCodeResponse:
        """Signs in with a code or its link. A `preview` only says whose account it opens."""
        conn, request = self._conn, pb.RedeemCodeRequest(code=code, preview=preview)
        conn.require_privacy()
        opened = None
        with suppress(Unauthenticated):  # a good token has tries of its own, but a bad one fails
            opened = await conn.call(conn.players.RedeemCode, request)
        opened = opened or await conn.with_retries(
            lambda: conn.players.RedeemCode(request, timeout=conn.timeout)
        )
        conn.token = opened.token or conn.token
        return opened

    async def sign_out_everywhere(self, player_id: str = "") -> pb.SignOutEverywhereResponse:
        """Ends all your tokens and codes, and uses a new token. An admin may name any player."""
        request = pb.SignOutEverywhereRequest(player_id=player_id, command_id=uuid4().hex)
        fresh = await self._conn.call(self._conn.players.SignOutEverywhere, request)
        self._conn.token = fresh.token or self._conn.token
        return fresh

    async def link_identity(self, issuer_token: str) -> pb.LinkIdentityResponse:
        """Ties your guest to the subject of an outside issuer's token."""
        request = pb.LinkIdentityRequest(issuer_token=parse_token(issuer_token))
        return await self._conn.call(self._conn.players.LinkIdentity, request)

    async def update_player(
        self, display_name: str, *, player_id: str = ""
    ) -> pb.UpdatePlayerResponse:
        """Changes your own name. One that an admin gives a player holds until `release_name`."""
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
