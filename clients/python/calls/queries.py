"""The client's queries. Each answer reflects this client's own recent writes."""

from collections.abc import AsyncGenerator, Mapping
from typing import Any

from rapsheet.client.wire.connection import Connection
from rapsheet.v1 import query_service_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_UNSPECIFIED, GameStatus, GameSummary


class QueryCalls:
    _conn: Connection

    async def list_games(
        self,
        *,
        game_type: str = "",
        status: GameStatus.ValueType = GAME_STATUS_UNSPECIFIED,
        player_id: str = "",
        my_turn: bool = False,
        labels: Mapping[str, str] | None = None,
        rules_version: int = 0,
        include_presence: bool = False,
        page_size: int = 0,
    ) -> AsyncGenerator[GameSummary, None]:
        """Yields games, newest first, fetching pages as needed."""
        request = pb.ListGamesRequest(
            game_type=game_type,
            status=status,
            player_id=player_id,
            my_turn=my_turn,
            labels=labels,
            rules_version=rules_version,
            include_presence=include_presence,
            page_size=page_size,
        )
        async for page in self._pages(self._conn.queries.ListGames, request):
            for game in page.games:
                yield game

    async def get_leaderboard(
        self, game_type: str, *, page_size: int = 0
    ) -> AsyncGenerator[pb.Standing, None]:
        """Yields standings, best first, fetching pages as needed."""
        request = pb.GetLeaderboardRequest(game_type=game_type, page_size=page_size)
        async for page in self._pages(self._conn.queries.GetLeaderboard, request):
            for standing in page.standings:
                yield standing

    async def list_rows(
        self, projection: str, *, prefix: str = "", page_size: int = 0
    ) -> AsyncGenerator[pb.Row, None]:
        """Yields the rows of a plug-in's read model in order of key, fetching pages as needed."""
        request = pb.ListRowsRequest(projection=projection, prefix=prefix, page_size=page_size)
        async for page in self._pages(self._conn.queries.ListRows, request):
            for row in page.rows:
                yield row

    async def get_player_stats(
        self, player_id: str = "", *, game_type: str = ""
    ) -> pb.GetPlayerStatsResponse:
        """Returns a player's record; your own without `player_id`."""
        request = pb.GetPlayerStatsRequest(player_id=player_id, game_type=game_type)
        return await self._conn.query(self._conn.queries.GetPlayerStats, request)

    async def get_statistics(self, game_type: str) -> pb.GetStatisticsResponse:
        request = pb.GetStatisticsRequest(game_type=game_type)
        return await self._conn.query(self._conn.queries.GetStatistics, request)

    async def get_campaign_progress(
        self, game_type: str, *, player_id: str = ""
    ) -> list[pb.ScenarioProgress]:
        request = pb.GetCampaignProgressRequest(game_type=game_type, player_id=player_id)
        return list(
            (await self._conn.query(self._conn.queries.GetCampaignProgress, request)).scenarios
        )

    async def _pages(self, method: Any, request: Any) -> AsyncGenerator[Any, None]:
        while True:
            page = await self._conn.query(method, request)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token
