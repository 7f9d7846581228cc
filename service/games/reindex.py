"""Rebuilds a partition's feed and due times from the games' logs."""

from collections.abc import Callable

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Unavailable
from rapsheet.domain.table.state import TableState
from rapsheet.service.games.feed_rewrite import FeedRewrite
from rapsheet.service.games.history import fold_log, group_commits
from rapsheet.service.store import Store


async def reindex(
    store: Store, catalog: Catalog, due_time: Callable[[TableState], int | None], partition: int
) -> int:
    """Returns the number of games. The old feed stays unless the new one is whole and current."""
    rewrite = FeedRewrite(store, partition)
    await rewrite.begin()
    game_ids = {game_id async for game_id in store.events.game_ids(partition)}
    recent = {game_id async for game_id in store.events.game_ids(partition, archived=False)}

    async def add(game_id: str) -> None:
        pages = group_commits(fold_log(store.events, catalog, game_id))
        commits = [stored.commit async for page in pages for stored in page]
        await rewrite.add(commits)
        head = commits[-1].after
        await store.due_times.set(game_id, head.version, due_time(head))

    # Archived games come first, so that their entries can leave Redis again as they are written.
    for game_id in sorted(game_ids - recent):
        await add(game_id)
        await rewrite.archive(everything=False)
    await rewrite.archive(everything=True)
    for game_id in sorted(recent):
        await add(game_id)
    if not await rewrite.swap_in():
        raise Unavailable("CONTENDED", "Games are being played; stop the servers and run it again.")
    return len(game_ids)
