"""The client's calls for a site's backend and its support staff. They need an admin token."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from datetime import timedelta
from typing import Any
from uuid import uuid4

from google.protobuf.message import Message

from rapsheet.client.calls.games import GameCalls
from rapsheet.client.clock import ClockTerms, as_clock, as_duration
from rapsheet.client.model import Event, FeedCommit, FeedPage, Game
from rapsheet.domain.refusal import Invalid
from rapsheet.v1 import admin_service_pb2 as pb

SEAT_HOLDERS = {"subject", "player_id", "bot"}


class AdminCalls(GameCalls):
    async def arrange_game(
        self,
        game_type: str,
        seats: Sequence[Mapping[str, str] | pb.ArrangedSeat],
        *,
        labels: Mapping[str, str] | None = None,
        start: bool = False,
        join_timeout: float | timedelta | None = None,
        options: Message | Mapping[str, Any] | None = None,
        move_timeout: float | timedelta | None = None,
        clock: ClockTerms | None = None,
        allow_autopilot: bool = False,
        allow_takebacks: bool = False,
        allow_agreements: bool = False,
        rated: bool = False,
        private: bool = False,
        content: str = "",
        scenario: str = "",
        command_id: str = "",
    ) -> Game:
        """Creates a game with no host, whose players take their seats with `join_game`.

        Each seat is `{"subject": ...}`, `{"player_id": ...}` or `{"bot": ...}`. With `start`, all
        are seated at once. Make `command_id` from your own match's id, and a program that is
        restarted gets the same game again.
        """
        request = pb.ArrangeGameRequest(
            command_id=command_id or uuid4().hex,
            game_type=game_type,
            seats=map(_arranged_seat, seats),
            labels=labels,
            start=start,
            join_timeout=as_duration(join_timeout),
            options=await self._packed_options(game_type, options),
            move_timeout=as_duration(move_timeout),
            clock=as_clock(clock),
            allow_autopilot=allow_autopilot,
            allow_takebacks=allow_takebacks,
            allow_agreements=allow_agreements,
            rated=rated,
            private=private,
            content=content,
            scenario=scenario,
        )
        return await self._game(await self._conn.call(self._conn.admin.ArrangeGame, request))

    async def find_player(self, subject: str) -> pb.FindPlayerResponse:
        """Returns the player whom your sign-in knows as `subject`, or raises `NotFound`."""
        request = pb.FindPlayerRequest(subject=subject)
        return await self._conn.call(self._conn.admin.FindPlayer, request)

    async def void_game(self, game_id: str, note: str = "") -> Game:
        """Ends a game with no winner."""
        request = pb.VoidGameRequest(note=note)
        return await self._write(self._conn.admin.VoidGame, game_id, request)

    async def replace_seat(
        self, game_id: str, seat: int, *, player_id: str = "", bot: str = ""
    ) -> Game:
        """Gives a seat of a running game to a player or a bot, which makes the game casual."""
        if bool(player_id) == bool(bot):
            raise Invalid("MISSING_FIELD", "Give either a player_id or a bot.", field="player_id")
        holder = {"bot": bot} if bot else {"player_id": player_id}
        request = pb.ReplaceSeatRequest(seat=seat, **holder)
        return await self._write(self._conn.admin.ReplaceSeat, game_id, request)

    async def forfeit_seat(self, game_id: str, seat: int, note: str = "") -> Game:
        """Takes a seat out of a running game. It loses, as if it had resigned."""
        request = pb.ForfeitSeatRequest(seat=seat, note=note)
        return await self._write(self._conn.admin.ForfeitSeat, game_id, request)

    async def watch_feed(
        self, cursor: str = "", *, from_now: bool = False, summaries_only: bool = False
    ) -> AsyncGenerator[FeedPage, None]:
        """Yields every commit of every game, without hidden parts.

        It begins after `cursor`, or with the next commit if `from_now`, or else with the first.
        With `summaries_only`, commits come without their events.
        """
        request = pb.WatchFeedRequest(
            cursor=cursor, from_now=from_now, summaries_only=summaries_only
        )
        async with aclosing(self._conn.watch(self._conn.admin.WatchFeed, lambda: request)) as pages:
            async for page in pages:
                request.cursor, request.from_now = page.cursor, False
                if commits := [await self._feed_commit(each) for each in page.commits]:
                    yield FeedPage(commits, request.cursor)

    async def _feed_commit(self, commit: pb.FeedCommit) -> FeedCommit:
        if commit.unreadable:  # the server has no descriptors to fetch for such a game
            events = [Event(each, self._schema) for each in commit.events]
        else:
            events = await self._events(commit.game_id, commit.events)
        summary = commit.summary if commit.HasField("summary") else None
        return FeedCommit(
            commit.game_id, commit.game_type, events, commit.version, summary, commit.unreadable
        )


def _arranged_seat(seat: Mapping[str, str] | pb.ArrangedSeat) -> pb.ArrangedSeat:
    if isinstance(seat, pb.ArrangedSeat):
        return seat
    if not isinstance(seat, Mapping) or len(seat) != 1 or not seat.keys() <= SEAT_HOLDERS:
        message = 'Give each seat as {"subject": ...}, {"player_id": ...} or {"bot": ...}.'
        raise Invalid("MALFORMED", message, field="seats")
    return pb.ArrangedSeat(**seat)
