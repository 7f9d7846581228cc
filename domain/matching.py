"""Quick match: which of the waiting players sit down together. Near ratings go first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random

from rapsheet.storage.v1.ledger_pb2 import StoredSeek

# The largest gap in `mu` at a table: at first, and how much it grows for each second waited.
FIRST_SPREAD, SPREAD_PER_SECOND = 2, 3
ANY_SPREAD_MILLIS = 10_000
# A player whose bots are due waits as long again, and at least this long, if another's are due by
# then, so that the two share a table.
SHARED_BOTS_MILLIS = 2000

Group = list[StoredSeek]


def form_groups(seeks: Iterable[StoredSeek], now: int) -> Iterator[Group]:
    """The groups that get a table now. Bots fill one that is smaller than its `seat_count`."""
    pools: dict[bytes, Group] = defaultdict(list)
    for seek in seeks:
        if seek.held_until <= now:
            pools[seek.pool].append(seek)
    for pool in pools.values():
        seat_count = pool[0].seat_count
        full = list(_near_groups(pool, seat_count, now))
        seated = {seek.player_id for group in full for seek in group}
        yield from full
        yield from _bot_groups([s for s in pool if s.player_id not in seated], seat_count, now)


def surplus(seeks: Group, room: int, random: Random) -> Group:
    """The seeks to end for lack of room. Each is taken from the address that has the most.

    Within an address they are picked at random, so a flood through a shared proxy mostly ends its
    own seeks.
    """
    if len(seeks) <= room:
        return []
    counts: Counter[bytes] = Counter()
    ranked = []
    for seek in random.sample(seeks, len(seeks)):
        counts[seek.source] += 1
        ranked.append((counts[seek.source], seek))
    return [seek for _, seek in sorted(ranked, key=lambda each: each[0])[room:]]


def _near_groups(pool: Group, seat_count: int, now: int) -> Iterator[Group]:
    """Groups players with neighbouring ratings: the smallest gap first, then the longest wait."""
    pool = sorted(pool, key=lambda seek: (seek.mu, seek.since))
    runs = [pool[start : start + seat_count] for start in range(len(pool) - seat_count + 1)]
    seated: set[str] = set()
    for run in sorted(runs, key=lambda run: (_spread(run), _since(run))):
        waited, players = now - _since(run), {seek.player_id for seek in run}
        near = _spread(run) <= FIRST_SPREAD + SPREAD_PER_SECOND * waited / 1000
        if (near or waited >= ANY_SPREAD_MILLIS) and seated.isdisjoint(players):
            seated |= players
            yield run


def _bot_groups(pool: Group, seat_count: int, now: int) -> Iterator[Group]:
    """Groups the players whose bots are due. A group waits until that is so for all in it."""
    waiting = sorted((seek for seek in pool if seek.bots_at), key=lambda seek: seek.bots_at)
    while waiting:
        first = waiting[0]
        latest = first.bots_at + max(first.bots_at - first.since, SHARED_BOTS_MILLIS)
        group = [seek for seek in waiting[:seat_count] if seek.bots_at <= latest]
        if group[-1].bots_at <= now:
            yield group
        del waiting[: len(group)]


def _spread(run: Group) -> float:
    return run[-1].mu - run[0].mu


def _since(run: Group) -> int:
    return min(seek.since for seek in run)
