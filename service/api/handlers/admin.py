"""The calls that need an admin's token."""

from collections.abc import AsyncGenerator
from functools import partial

from rapsheet.domain.refusal import Invalid
from rapsheet.domain.table.state import SERVER
from rapsheet.service.api.access import readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.cursors import feed_cursor, read_feed_cursor
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.streams import Stream
from rapsheet.service.api.validation import checked_text
from rapsheet.service.api.writes import execute_command, respond
from rapsheet.service.backend import Backend
from rapsheet.service.games.feed_reader import FeedReader
from rapsheet.v1 import admin_service_pb2 as pb
from rapsheet.v1.table_pb2 import Void

MAX_NOTE_LENGTH = 200


@rpc("VoidGame")
async def void_game(
    backend: Backend, call: Call, request: pb.VoidGameRequest
) -> pb.VoidGameResponse:
    call.require_admin()
    void = Void(note=checked_text(request.note, "note", MAX_NOTE_LENGTH))
    result = await execute_command(backend, SERVER, request, void, partial(readable, call))
    return await respond(backend, call, result, pb.VoidGameResponse())


@rpc("WatchFeed")
async def watch_feed(
    backend: Backend, call: Call, request: pb.WatchFeedRequest, stream: Stream
) -> AsyncGenerator[pb.WatchFeedResponse, None]:
    call.require_admin()
    if request.from_now and request.cursor:
        raise Invalid("MALFORMED", "Set either cursor or from_now, not both.")
    if request.from_now:
        cursors = await backend.store.feeds.heads()
    else:
        cursors = read_feed_cursor(request.cursor, backend.settings.partitions)
    reader, first = FeedReader(backend.store, backend.catalog, cursors), True
    while True:
        heads = list(backend.feed_poller.cursors)
        commits = await reader.next_page(heads)
        if commits or first or stream.heartbeat_due:
            await backend.authenticator.confirm(call.identity)
            yield pb.WatchFeedResponse(commits=commits, cursor=feed_cursor(reader.cursors))
            first = False
        elif heads == backend.feed_poller.cursors:
            with backend.inboxes.wake_at_next_commit(stream.wake):
                await stream.wait()
