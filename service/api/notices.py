"""The streams that span games: one player's, and all of them."""

import asyncio
from collections.abc import AsyncGenerator

from rapsheet.domain.refusal import Invalid, NotNow
from rapsheet.projections import games
from rapsheet.service.api.call import Call
from rapsheet.service.api.queries import MAX_PAGE_SIZE, fill_names
from rapsheet.service.backend import Backend
from rapsheet.service.readmodels import positions
from rapsheet.service.readmodels.bookmarks import feed_cursor, read_feed_cursor
from rapsheet.service.readmodels.firehose import Firehose
from rapsheet.service.readmodels.inboxes import Inbox
from rapsheet.service.readmodels.status import feed_heads
from rapsheet.service.streams import Stream
from rapsheet.v1.admin_service_pb2 import WatchFeedRequest, WatchFeedResponse
from rapsheet.v1.game_pb2 import GameSummary
from rapsheet.v1.player_service_pb2 import NOTICE_YOUR_TURN, WatchPlayerRequest, WatchPlayerResponse

TAIL_PAUSE = 0.01
TAIL_PAUSES = 100


async def watch_player(
    backend: Backend, call: Call, request: WatchPlayerRequest, stream: Stream
) -> AsyncGenerator[WatchPlayerResponse, None]:
    player_id = call.require_player()

    async def ready(response: WatchPlayerResponse) -> WatchPlayerResponse:
        await fill_names(backend, response.game.seats)
        await backend.authenticator.confirm(call.identity)
        return response

    with backend.read_models.inboxes.open(player_id, stream) as inbox:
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
    """The games that wait for the player, less those that the inbox is about to tell of."""
    read_models, tail = backend.read_models, backend.tail
    try:
        model = await read_models.fresh(games.PROJECTION, positions(tail.cursors))
    except NotNow:  # Redis has lost commits, and the tail has yet to notice
        heads = await feed_heads(backend.store)
        model = await read_models.fresh(games.PROJECTION, positions(heads))
    search = games.Search(player_id, my_turn=True)
    waiting = [game async for game in read_models.find_games(model, search, "", MAX_PAGE_SIZE)]
    # The model can be ahead of the tail, whose news would then repeat what the model has shown.
    if waiting and (checkpoint := await model.checkpoint()):
        for _ in range(TAIL_PAUSES):
            if all(
                own <= heard for own, heard in zip(checkpoint.cursors, tail.cursors, strict=True)
            ):
                break
            await asyncio.sleep(TAIL_PAUSE)
    queued = {game.id for _, game in inbox.notices}
    return [game for game in waiting if game.id not in queued]


async def watch_feed(
    backend: Backend, call: Call, request: WatchFeedRequest, stream: Stream
) -> AsyncGenerator[WatchFeedResponse, None]:
    call.require_admin()
    store = backend.store
    if request.from_now and request.cursor:
        raise Invalid("MALFORMED", "Set either cursor or from_now, not both.")
    if request.from_now:
        cursors = await feed_heads(store)
    else:
        cursors = read_feed_cursor(request.cursor, backend.settings.partitions)
    firehose, first = Firehose(store, backend.catalog, cursors), True
    while True:
        heads = list(backend.tail.cursors)
        commits = await firehose.next_page(heads)
        if commits or first or stream.heartbeat_due:
            await backend.authenticator.confirm(call.identity)
            yield WatchFeedResponse(commits=commits, cursor=feed_cursor(firehose.cursors))
            first = False
        elif heads == backend.tail.cursors:
            await backend.read_models.inboxes.wait_for_any_commit(stream)
