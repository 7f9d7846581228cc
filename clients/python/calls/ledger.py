"""The client's calls for the ledger, signed receipts and ratings."""

from collections.abc import AsyncGenerator

from rapsheet.client.calls.queries import QueryCalls
from rapsheet.client.wire.pasted import parse_game
from rapsheet.v1 import ledger_service_pb2 as pb
from rapsheet.v1 import query_service_pb2 as queries
from rapsheet.v1.game_service_pb2 import GetReceiptRequest, GetReceiptResponse
from rapsheet.v1.rating_pb2 import RatedGame, Rating


class LedgerCalls(QueryCalls):
    """These return what the server says. `verify_file` and `rapsheet monitor` check it."""

    async def get_checkpoint(self) -> pb.GetCheckpointResponse:
        return await self._conn.call(self._conn.ledger.GetCheckpoint, pb.GetCheckpointRequest())

    async def get_game_proof(self, game_id: str) -> pb.GetGameProofResponse:
        """Proves that a finished game is in the ledger. Save `proof` beside the game's export."""
        request = pb.GetGameProofRequest(game_id=parse_game(game_id).game_id)
        return await self._conn.call(self._conn.ledger.GetGameProof, request)

    async def get_consistency_proof(self, old_size: int, new_size: int) -> list[bytes]:
        request = pb.GetConsistencyProofRequest(old_size=old_size, new_size=new_size)
        return list((await self._conn.call(self._conn.ledger.GetConsistencyProof, request)).hashes)

    async def list_entries(
        self, start_index: int = 0, *, page_size: int = 0
    ) -> AsyncGenerator[pb.LedgerEntry, None]:
        """Yields the ledger's entries from that index on, fetching pages as needed."""
        request = pb.ListEntriesRequest(start_index=start_index, page_size=page_size)
        while True:
            page = await self._conn.call(self._conn.ledger.ListEntries, request)
            for entry in page.entries:
                yield entry
            if not (page.entries and page.next_page_token):
                return
            request.page_token = page.next_page_token

    async def get_receipt(self, game_id: str) -> GetReceiptResponse:
        """Returns the seal of the game as it stands. Save `receipt` for `rapsheet verify`."""
        request = GetReceiptRequest(game_id=parse_game(game_id).game_id)
        return await self._conn.call(self._conn.games.GetReceipt, request)

    async def get_ratings(
        self, game_type: str, *, provisional: bool = False, page_size: int = 0
    ) -> AsyncGenerator[Rating, None]:
        """Yields the list of ratings, best first; or else the provisional ones."""
        async for page in self.get_rating_pages(
            game_type, provisional=provisional, page_size=page_size
        ):
            for rating in page.ratings:
                yield rating

    async def get_rating_pages(
        self, game_type: str, *, provisional: bool = False, page_size: int = 0
    ) -> AsyncGenerator[queries.GetRatingsResponse, None]:
        """Like `get_ratings`, but yields whole pages, with all that it takes to check them."""
        request = queries.GetRatingsRequest(
            game_type=game_type, provisional=provisional, page_size=page_size, name_withheld=True
        )
        async for page in self._pages(self._conn.queries.GetRatings, request):
            yield page

    async def get_rating_history(
        self, game_type: str, *, player_id: str = "", page_size: int = 0
    ) -> AsyncGenerator[RatedGame, None]:
        """Yields a player's rated games, newest first; your own without `player_id`."""
        request = queries.GetRatingHistoryRequest(
            game_type=game_type, player_id=player_id, page_size=page_size
        )
        async for page in self._pages(self._conn.queries.GetRatingHistory, request):
            for game in page.games:
                yield game

    async def get_rating_changes(self, game_id: str) -> RatedGame | None:
        """Returns what a finished game did to its players' ratings; None if it was not rated."""
        request = queries.GetRatingChangesRequest(game_id=parse_game(game_id).game_id)
        response = await self._conn.call(self._conn.queries.GetRatingChanges, request)
        return response.game if response.HasField("game") else None
