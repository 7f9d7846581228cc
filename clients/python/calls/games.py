"""The client's calls that create, play and read games."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from datetime import timedelta
from secrets import token_bytes
from typing import Any
from uuid import uuid4

from cachetools import LRUCache
from google.protobuf import any_pb2
from google.protobuf.message import Message

from rapsheet.client import agreements
from rapsheet.client.clock import ClockTerms, as_clock, as_duration
from rapsheet.client.follower import Follower, JoinCommitment
from rapsheet.client.model import (
    Event,
    Game,
    GameTypeInfo,
    LegalMove,
    Update,
    packed_parts,
)
from rapsheet.client.table import AsyncTable, move_request
from rapsheet.client.wire.connection import Connection
from rapsheet.client.wire.pasted import parse_game, parse_invite_code
from rapsheet.client.wire.schema import Schema
from rapsheet.domain.content import BadContent, parse_message
from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.messages import pack
from rapsheet.domain.refusal import Invalid
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.analysis_pb2 import Analysis

MAX_COMMITMENTS = 10_000


class GameCalls:
    def __init__(self, connection: Connection, verify: bool) -> None:
        self._conn = connection
        self._verify = verify
        self._schema = Schema(connection)
        self._commitments: LRUCache[str, JoinCommitment] = LRUCache(MAX_COMMITMENTS)

    async def describe_game_type(
        self, game_type: str = "", *, content: str = "", game_id: str = ""
    ) -> GameTypeInfo:
        """Describes a game type or, with `game_id`, that game's rules, options and content."""
        game_id = _id(game_id)
        request = pb.DescribeGameTypeRequest(game_type=game_type, content=content, game_id=game_id)
        response = await self._conn.call(self._conn.games.DescribeGameType, request)
        return GameTypeInfo(response, self._schema)

    async def create_game(
        self,
        game_type: str,
        seat_count: int = 0,
        *,
        options: Message | Mapping[str, Any] | None = None,
        move_timeout: float | timedelta | None = None,
        clock: ClockTerms | None = None,
        allow_autopilot: bool = False,
        allow_takebacks: bool = False,
        rated: bool = False,
        private: bool = False,
        content: str = "",
        scenario: str = "",
        command_id: str = "",
    ) -> Game:
        """Creates a game that you host. It does not seat you: call `join_game` for that.

        A number for a time is in seconds: `clock={"bank": 180, "increment": 2}`. Give a
        `command_id` of your own only to get the same game from another run of your program.
        """
        request = pb.CreateGameRequest(
            command_id=command_id or uuid4().hex,
            game_type=game_type,
            seat_count=seat_count,
            options=await self._packed_options(game_type, options),
            move_timeout=as_duration(move_timeout),
            clock=as_clock(clock),
            allow_autopilot=allow_autopilot,
            allow_takebacks=allow_takebacks,
            rated=rated,
            private=private,
            content=content,
            scenario=scenario,
        )
        response = await self._conn.call(self._conn.games.CreateGame, request)
        self._commitment(response.game.id).first_hash = response.events[0].hash
        return await self._game(response)

    async def join_game(self, game_id: str, *, invite_code: str = "") -> Game:
        """Takes your reserved seat or the lowest free one, and sends a random seed for the dice.

        An invitation link serves as both the id and the invite code.
        """
        game_id, linked_code = parse_game(game_id)
        invite_code = parse_invite_code(invite_code) or linked_code
        commitment = self._commitment(game_id)
        if not commitment.first_hash:
            # Read the server's commitment to its seed before it learns ours.
            request = pb.ListEventsRequest(game_id=game_id, page_size=1, invite_code=invite_code)
            first_page = await self._conn.call(self._conn.games.ListEvents, request)
            commitment.first_hash = first_page.events[0].hash
        seed = b"" if self._conn.is_seeded else token_bytes(SEED_BYTES)
        join = pb.JoinGameRequest(client_seed=seed, invite_code=invite_code)
        game = await self._write(self._conn.games.JoinGame, game_id, join)
        commitment.client_seed = seed
        return game

    async def leave_game(self, game_id: str) -> Game:
        """Gives up your seat before the start. In a rematch, that ends the offer."""
        self._commitment(_id(game_id)).client_seed = b""
        return await self._write(self._conn.games.LeaveGame, game_id, pb.LeaveGameRequest())

    async def decline_seat(self, game_id: str) -> Game:
        """Turns down the seat that is reserved for you, which ends that game."""
        return await self._write(self._conn.games.DeclineSeat, game_id, pb.DeclineSeatRequest())

    async def add_bot(self, game_id: str, bot: str = "random") -> Game:
        return await self._write(self._conn.games.AddBot, game_id, pb.AddBotRequest(bot=bot))

    async def remove_bot(self, game_id: str, seat: int) -> Game:
        """Frees a bot's seat before the start."""
        request = pb.RemoveBotRequest(seat=seat)
        return await self._write(self._conn.games.RemoveBot, game_id, request)

    async def kick_player(self, game_id: str, player_id: str) -> Game:
        """Removes a player before the start, who cannot join again. For the host, or an admin."""
        request = pb.KickPlayerRequest(player_id=player_id)
        return await self._write(self._conn.games.KickPlayer, game_id, request)

    async def start_game(self, game_id: str) -> Game:
        """Starts with the seats that are taken. A full table starts by itself."""
        return await self._write(self._conn.games.StartGame, game_id, pb.StartGameRequest())

    async def cancel_game(self, game_id: str) -> Game:
        return await self._write(self._conn.games.CancelGame, game_id, pb.CancelGameRequest())

    async def resign(self, game_id: str) -> Game:
        return await self._write(self._conn.games.Resign, game_id, pb.ResignRequest())

    async def set_autopilot(self, game_id: str, bot: str) -> Game:
        """Has that kind of bot play for you. With `""`, you take the seat back."""
        request = pb.SetAutopilotRequest(bot=bot)
        return await self._write(self._conn.games.SetAutopilot, game_id, request)

    async def request_takeback(self, game_id: str) -> Game:
        """Asks to undo your last decision. The result has a `takeback` if others must agree."""
        request = pb.RequestTakebackRequest()
        return await self._write(self._conn.games.RequestTakeback, game_id, request)

    async def answer_takeback(self, game: Game, accept: bool) -> Game:
        """Answers the request that `game` shows, and never a later one."""
        request = agreements.takeback_answer(game, accept)
        return await self._write(self._conn.games.AnswerTakeback, game.id, request)

    async def propose(
        self, game_id: str, kind: agreements.Kind, duration: float | timedelta | None = None
    ) -> Game:
        """Proposes a `"draw"`, an `"abort"` or a `"pause"`, which lasts `duration` or a day."""
        request = agreements.proposal(kind, duration)
        return await self._write(self._conn.games.Propose, game_id, request)

    async def answer_proposal(self, game: Game, accept: bool) -> Game:
        """Answers the proposal that `game` shows, and never a later one."""
        request = agreements.proposal_answer(game, accept)
        return await self._write(self._conn.games.AnswerProposal, game.id, request)

    async def resume(self, game_id: str) -> Game:
        """Says that you are ready to play on. A pause ends early once every player is."""
        return await self._write(self._conn.games.Resume, game_id, pb.ResumeRequest())

    async def give_time(self, game_id: str, seat: int, amount: float | timedelta) -> Game:
        """Adds seconds, or a timedelta, to another player's clock."""
        return await self._write(self._conn.games.GiveTime, game_id, agreements.gift(seat, amount))

    async def rematch(self, game_id: str) -> Game:
        """Returns the same new game to each player who asks. Take your seat with `join_game`."""
        return await self._write(self._conn.games.Rematch, game_id, pb.RematchRequest())

    async def submit_move(self, game: Game, move: LegalMove | Message) -> Game:
        """Makes one move without a stream. For a whole game, `play` is faster and verifies."""
        request = move_request(game, move)
        return await self._game(await self._conn.call(self._conn.games.SubmitMove, request))

    async def get_game(
        self,
        game_id: str,
        *,
        at_version: int | None = None,
        at_hash: bytes = b"",
        reveal: bool = False,
        as_seat: int | None = None,
        include_presence: bool = False,
    ) -> Game:
        """Returns the game as you may see it or, to an admin who may moderate, as a seat does."""
        request = pb.GetGameRequest(
            game_id=_id(game_id),
            at_version=at_version,
            at_hash=at_hash,
            reveal=reveal,
            as_seat=as_seat,
            include_presence=include_presence,
        )
        return await self._game(await self._conn.call(self._conn.games.GetGame, request))

    async def list_events(
        self, game_id: str, *, after_version: int = 0, after_hash: bytes = b""
    ) -> list[Event]:
        """Returns every event so far, fetching all pages."""
        game_id = _id(game_id)
        request = pb.ListEventsRequest(
            game_id=game_id, after_version=after_version, after_hash=after_hash
        )
        events: list[Event] = []
        while page := await self._conn.call(self._conn.games.ListEvents, request):
            events += await self._events(game_id, page.events)
            if not page.events or events[-1].version >= page.version:
                break
            request.after_version, request.after_hash = events[-1].version, events[-1].hash
        return events

    async def export_game(self, game_id: str) -> str:
        """Returns the game's sealed export, as the text of a file for `rapsheet verify`."""
        request = pb.ExportGameRequest(game_id=_id(game_id))
        return await self._conn.download(
            self._conn.games.ExportGame, request, 30 * self._conn.timeout
        )

    async def get_analysis(self, game_id: str) -> Analysis:
        """Returns what luck and skill each did in a finished game. It may take a few seconds."""
        request = pb.GetAnalysisRequest(game_id=_id(game_id))
        return (await self._conn.call(self._conn.games.GetAnalysis, request)).analysis

    def play(self, game_id: str, *, include_presence: bool = False) -> AsyncTable:
        """Opens a game that you have joined: `async with client.play(id) as table`."""
        return AsyncTable(self._conn, self._follower(game_id, 0, include_presence))

    async def watch_game(
        self, game_id: str, *, after_version: int = 0, include_presence: bool = False
    ) -> AsyncGenerator[Update, None]:
        """Yields every event after that version, once and in order, until the game ends.

        With `include_presence`, a change of `away_seats` is an update too, without events.
        """
        follower = self._follower(game_id, after_version, include_presence)
        messages = self._conn.watch(self._conn.games.WatchGame, lambda: follower.resume_request)
        async with aclosing(messages):
            async for message in messages:
                if update := await follower.process(message):
                    yield update
                    if update.game.finished:
                        return

    async def _write(self, method: Any, game_id: str, request: Any) -> Game:
        request.command_id, request.game_id = uuid4().hex, _id(game_id)
        return await self._game(await self._conn.call(method, request))

    async def _game(self, response: Any) -> Game:
        await self._schema.fetch_missing(response.game.id, packed_parts(response.game))
        return Game(response.game, self._schema)

    async def _events(self, game_id: str, events: Any) -> list[Event]:
        await self._schema.fetch_missing(game_id, [event.payload for event in events])
        return [Event(event, self._schema) for event in events]

    async def _packed_options(
        self, game_type: str, options: Message | Mapping[str, Any] | None
    ) -> any_pb2.Any | None:
        if not isinstance(options, Mapping):
            return None if options is None else pack(options)
        defaults = (await self.describe_game_type(game_type)).options
        try:
            return pack(parse_message(type(defaults), dict(options)))
        except BadContent as bad:
            raise Invalid("BAD_OPTIONS", f"Bad options: {bad.without_file}.") from None

    def _commitment(self, game_id: str) -> JoinCommitment:
        return self._commitments.setdefault(game_id, JoinCommitment())

    def _follower(self, game_id: str, after_version: int, include_presence: bool) -> Follower:
        game_id = _id(game_id)
        return Follower(
            game_id,
            self._schema,
            self._commitment(game_id),
            after_version,
            self._verify,
            include_presence,
        )


def _id(pasted: str) -> str:
    return parse_game(pasted).game_id
