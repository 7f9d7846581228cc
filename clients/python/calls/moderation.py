"""The client's calls for moderators. They need an admin token with the scope `moderate`."""

from collections.abc import AsyncGenerator
from datetime import timedelta

from google.protobuf.duration_pb2 import Duration

from rapsheet.client.clock import as_duration
from rapsheet.client.wire.connection import Connection
from rapsheet.domain.refusal import Invalid
from rapsheet.v1 import admin_service_pb2 as pb


class ModerationCalls:
    _conn: Connection

    async def ban_player(
        self, player_id: str, reason: str, duration: float | timedelta | None = None
    ) -> pb.PlayerProfile:
        """Refuses a player's writes and forfeits their seats, for a time or until it is lifted."""
        # A duration of 0 is sent, and refused, since it must not mean for ever.
        length = None if duration is None else as_duration(duration) or Duration()
        request = pb.BanPlayerRequest(player_id=player_id, reason=reason, duration=length)
        return (await self._conn.call(self._conn.admin.BanPlayer, request)).player

    async def unban_player(self, player_id: str = "", *, subject: str = "") -> pb.PlayerProfile:
        """Lifts a ban. The profile is empty for a subject whose player has been deleted."""
        if bool(player_id) == bool(subject):
            raise Invalid(
                "MISSING_FIELD", "Give either a player_id or a subject.", field="player_id"
            )
        who = {"subject": subject} if subject else {"player_id": player_id}
        request = pb.UnbanPlayerRequest(**who)
        return (await self._conn.call(self._conn.admin.UnbanPlayer, request)).player

    async def release_name(self, player_id: str) -> pb.PlayerProfile:
        """Lets a player change a name that an admin has set with `update_player`."""
        request = pb.ReleaseNameRequest(player_id=player_id)
        return (await self._conn.call(self._conn.admin.ReleaseName, request)).player

    async def search_players(
        self, query: str, *, page_size: int = 0
    ) -> AsyncGenerator[pb.PlayerProfile, None]:
        """Yields the players with this id, or with a word in their name that begins like this."""
        request = pb.SearchPlayersRequest(query=query, page_size=page_size)
        while True:
            page = await self._conn.call(self._conn.admin.SearchPlayers, request)
            for player in page.players:
                yield player
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token
