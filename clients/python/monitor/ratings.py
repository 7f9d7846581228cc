"""Compares the server's lists of ratings with those that the monitor computes."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from rapsheet.client.aio import AsyncClient
from rapsheet.client.monitor.findings import LedgerFinding
from rapsheet.domain.ledger.ratings import (
    IDLE_MILLIS,
    RatingsFold,
    Skill,
    is_same_rating,
    show_rating,
)
from rapsheet.v1.rating_pb2 import Rating

PAGE_SIZE = 1000
TIE = 1e-8
CLOCK_SLACK_MILLIS = 60_000  # by which two replicas' clocks may differ


class Page(NamedTuple):
    game_type: str
    provisional: bool
    ratings: Sequence[Rating]
    idle_time: int
    withheld: frozenset[str]


class ListedRatings:
    """The server's pages of ratings. Each is compared when our fold reaches its `ledger_size`.

    Who is banned is the server's word. `withheld` has them all, so that the report can say so.
    """

    def __init__(self) -> None:
        self.checked = 0
        self.withheld: set[tuple[str, str]] = set()
        self.idle_time = 0  # the latest of any page
        self._by_size: dict[int, list[Page]] = defaultdict(list)
        self._first_sizes: dict[str, int] = {}  # by game type
        self._seen: set[tuple[str, str]] = set()

    @property
    def waiting_sizes(self) -> list[int]:
        return sorted(self._by_size)

    async def read(self, client: AsyncClient, game_types: Iterable[str]) -> None:
        for name in game_types:
            # In this order, a player who changes lists is not missed.
            for provisional in (True, False):
                pages = client.get_rating_pages(name, provisional=provisional, page_size=PAGE_SIZE)
                async for page in pages:
                    idle_time = page.idle_time.ToMilliseconds()
                    withheld = frozenset(page.withheld_player_ids)
                    self.idle_time = max(self.idle_time, idle_time)
                    self.withheld.update((name, player_id) for player_id in withheld)
                    self._first_sizes.setdefault(name, page.ledger_size)
                    self._by_size[page.ledger_size].append(
                        Page(name, provisional, page.ratings, idle_time, withheld)
                    )

    def too_early(self, server_time: int) -> Iterator[LedgerFinding]:
        """Whether players were called idle before their time, by the server's clock afterwards."""
        if self.idle_time > server_time - IDLE_MILLIS + CLOCK_SLACK_MILLIS:
            evidence = {"idle_time_millis": self.idle_time, "server_time_millis": server_time}
            what = "the lists leave out players who have had a rated game within 90 days"
            yield LedgerFinding("rating_differs", what, evidence)

    def compare(self, fold: RatingsFold, size: int) -> Iterator[LedgerFinding]:
        """Compares the pages for this ledger size. Call it at each size that the fold reaches."""
        pages = self._by_size.pop(size, ())
        rankings = {name: _ranking(fold, name) for name in {page.game_type for page in pages}}
        for page in pages:
            ordinals = [
                ordinal
                for ordinal, played, player_id in rankings[page.game_type]
                if played > page.idle_time and player_id not in page.withheld
            ]
            for served in page.ratings:
                key = page.game_type, served.player_id
                self._seen.add(key)
                self.checked += 1
                skill = fold.skills.get(key, Skill())
                ours = show_rating(*key, skill)
                best = bisect_left(ordinals, -ours.ordinal - TIE) + 1
                worst = bisect_right(ordinals, -ours.ordinal + TIE)
                ours.rank = 0 if ours.provisional else min(max(served.rank, best), worst)
                ours.idle = skill.is_idle(page.idle_time)
                placed = (served.rank, page.provisional) == (ours.rank, ours.provisional)
                if ours.idle or not (ours.games and placed and is_same_rating(served, ours)):
                    yield _difference(served, ours, size)

    def omissions(self, fold: RatingsFold) -> Iterator[LedgerFinding]:
        """The players missing from every page, though they have not played during the reading."""
        for key, skill in fold.skills.items():
            excused = key in self._seen or key in self.withheld or skill.is_idle(self.idle_time)
            if skill.ledger_size <= self._first_sizes.get(key[0], -1) and not excused:
                evidence = {"computed": as_json(show_rating(*key, skill))}
                yield _finding(key, "is in no list", evidence)


def _ranking(fold: RatingsFold, game_type: str) -> list[tuple[float, int, str]]:
    """Each negated ordinal, best first, with when its player last played and who they are."""
    return sorted(
        (-skill.ordinal, skill.last_played, player_id)
        for (own_type, player_id), skill in fold.skills.items()
        if own_type == game_type and not skill.provisional
    )


def _difference(served: Rating, ours: Rating, size: int) -> LedgerFinding:
    evidence = {"served": as_json(served), "computed": as_json(ours), "size": size}
    # The numbers go into the finding's key, so accepting it does not accept later ones.
    numbers = f"mu {served.mu:.9g}, sigma {served.sigma:.9g}, ordinal {served.ordinal:.9g}"
    key = ours.game_type, ours.player_id
    return _finding(key, f"({numbers}) does not follow from the ledger", evidence)


def as_json(message: Message) -> dict[str, object]:
    return MessageToDict(message, preserving_proto_field_name=True)


def _finding(key: tuple[str, str], what: str, evidence: Mapping[str, object]) -> LedgerFinding:
    return LedgerFinding(
        "rating_differs", f"the {key[0]} rating of player {key[1]} {what}", evidence
    )
