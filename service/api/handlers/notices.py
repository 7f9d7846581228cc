"""WatchPlayer: the stream that tells a player of reserved seats, starts, turns and results."""

from collections.abc import AsyncGenerator

from rapsheet.domain.refusal import NotNow, Unavailable
from rapsheet.domain.table.show.games import translate_summary
from rapsheet.projections import games
from rapsheet.service.api.call import Call
from rapsheet.service.api.responses import fill_names
from rapsheet.service.api.streams import Stream
from rapsheet.service.backend import Backend
from rapsheet.service.core.pacing import attempts
from rapsheet.service.games.inboxes import Inbox
from rapsheet.service.log.feeds import not_reached, positions
from rapsheet.v1 import player_service_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GameSummary

BATCH_SIZE = 1000
# How long to wait for the read model to catch up. It cannot while Redis is full.
FRESH_SECONDS = 3
POLL_SECONDS = 1  # how long to wait for the follower to catch up with the model


async def watch_player(
    call: Call, request: pb.WatchPlayerRequest, stream: Stream
) -> AsyncGenerator[pb.WatchPlayerResponse, None]:
    backend = call.backend
    player_id, inbox = call.require_player(), Inbox(stream.wake, stream.end)

    async def ready(response: pb.WatchPlayerResponse) -> pb.WatchPlayerResponse:
        translate_summary(response.game, backend.catalog, call.language)
        await fill_names(backend, response.game.seats)
        await backend.authenticator.confirm(call.identity)
        return response

    behind = False  # the last list of waiting games came from a model that was behind
    told: set[str] = set()  # the games in that list
    with backend.inboxes.subscribe(player_id, inbox):
        while True:
            recap, inbox.may_have_missed = inbox.may_have_missed, False
            if recap or (behind and stream.heartbeat_due):
                behind = not await _catch_up(backend)
                waiting = await _waiting_games(call, inbox)
                for game in waiting:
                    if recap or game.id not in told:
                        is_open = game.status == GAME_STATUS_OPEN
                        notice = pb.NOTICE_SEAT_RESERVED if is_open else pb.NOTICE_YOUR_TURN
                        yield await ready(pb.WatchPlayerResponse(notice=notice, game=game))
                told = {game.id for game in waiting if behind}
            while inbox.notices:
                notice, game = inbox.notices.popleft()
                yield await ready(pb.WatchPlayerResponse(notice=notice, game=game))
            if recap or stream.heartbeat_due:
                yield await ready(pb.WatchPlayerResponse())
            await stream.wait()


async def _catch_up(backend: Backend) -> bool:
    """Waits briefly for the read model to reach the follower, and returns whether it has."""
    read_models, wanted = backend.read_models, positions(backend.follower.heads)
    await read_models.fresh(games.PROJECTION, {})  # a model that is not built has nothing to tell
    try:
        await read_models.fresh(games.PROJECTION, wanted, FRESH_SECONDS)
    except (NotNow, Unavailable):
        return False
    return True


async def _waiting_games(call: Call, inbox: Inbox) -> list[GameSummary]:
    """The games that wait for the player to move or join, less those with a notice in the inbox."""
    read_models, player_id = call.backend.read_models, call.player_id
    search = games.Search(player_id, my_turn=True)
    waiting = [game async for game in read_models.find_games(search, "", BATCH_SIZE, call.meter)]
    await call.backend.due_times.update_deadlines(waiting)
    search = games.Search(player_id, status=GAME_STATUS_OPEN, player=player_id)
    async for game in read_models.find_games(search, "", BATCH_SIZE, call.meter):
        if any(seat.reserved and seat.player_id == player_id for seat in game.seats):
            waiting.append(game)
    # Let the follower catch up with the model, or its notices would repeat these games.
    if waiting and (checkpoint := await read_models.current(games.PROJECTION).checkpoint()):
        async for _ in attempts(POLL_SECONDS):
            if not not_reached(call.backend.follower.heads, positions(checkpoint.cursors)):
                break
    queued = {game.id for _, game in inbox.notices}
    return [game for game in waiting if game.id not in queued]
