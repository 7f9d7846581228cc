"""WatchPlayer: the stream that tells a player of starts, turns and results in all their games."""

import asyncio
from collections.abc import AsyncGenerator

from rapsheet.domain.refusal import NotNow
from rapsheet.projections import games
from rapsheet.service.api.call import Call
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.responses import fill_names
from rapsheet.service.api.streams import Stream
from rapsheet.service.backend import Backend
from rapsheet.service.games.inboxes import Inbox
from rapsheet.service.readmodels.game_list import find_games
from rapsheet.service.store.feeds import positions
from rapsheet.v1.game_pb2 import GameSummary
from rapsheet.v1.player_service_pb2 import NOTICE_YOUR_TURN, WatchPlayerRequest, WatchPlayerResponse

BATCH_SIZE = 1000
POLLER_PAUSE = 0.01
POLLER_PAUSES = 100


@rpc("WatchPlayer")
async def watch_player(
    backend: Backend, call: Call, request: WatchPlayerRequest, stream: Stream
) -> AsyncGenerator[WatchPlayerResponse, None]:
    player_id, inbox = call.require_player(), Inbox(stream.wake, stream.end)

    async def ready(response: WatchPlayerResponse) -> WatchPlayerResponse:
        await fill_names(backend, response.game.seats)
        await backend.authenticator.confirm(call.identity)
        return response

    with backend.inboxes.subscribe(player_id, inbox):
        while True:
            if recap := inbox.may_have_missed:
                inbox.may_have_missed = False
                for game in await _waiting_games(backend, player_id, inbox):
                    yield await ready(WatchPlayerResponse(notice=NOTICE_YOUR_TURN, game=game))
            while inbox.notices:
                notice, game = inbox.notices.popleft()
                yield await ready(WatchPlayerResponse(notice=notice, game=game))
            if recap or stream.heartbeat_due:
                yield await ready(WatchPlayerResponse())
            await stream.wait()


async def _waiting_games(backend: Backend, player_id: str, inbox: Inbox) -> list[GameSummary]:
    """The games that wait for the player, except those that have a notice in the inbox."""
    read_models, poller = backend.read_models, backend.feed_poller
    try:
        model = await read_models.fresh(games.PROJECTION, positions(poller.cursors))
    except NotNow:  # Redis has lost commits, and the poller has yet to notice
        model = await read_models.caught_up(games.PROJECTION)
    search = games.Search(player_id, my_turn=True)
    waiting = [game async for game in find_games(model, backend.catalog, search, "", BATCH_SIZE)]
    # Let the poller catch up with the model, or its notices would repeat these games.
    if waiting and (checkpoint := await model.checkpoint()):
        for _ in range(POLLER_PAUSES):
            pairs = zip(checkpoint.cursors, poller.cursors, strict=True)
            if all(applied <= polled for applied, polled in pairs):
                break
            await asyncio.sleep(POLLER_PAUSE)
    queued = {game.id for _, game in inbox.notices}
    return [game for game in waiting if game.id not in queued]
