"""The call that streams every game's commits to an admin."""

from collections.abc import AsyncGenerator

from rapsheet.domain.refusal import Invalid
from rapsheet.service.api.call import Call
from rapsheet.service.api.cursors import feed_cursor, read_feed_cursor
from rapsheet.service.api.feed_reader import FeedReader
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.streams import Stream
from rapsheet.service.backend import Backend
from rapsheet.v1 import admin_service_pb2 as pb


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
    reader = FeedReader(
        backend.store, backend.catalog, cursors, request.summaries_only, call.language
    )
    first = True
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
