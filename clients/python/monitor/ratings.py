"""Compares the server's lists of ratings with those that the monitor computes."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from rapsheet.client.aio import AsyncClient
from rapsheet.client.monitor.findings import LedgerFinding
from rapsheet.domain.ledger.ratings import RatingsFold, Skill, is_same_rating, show_rating
from rapsheet.v1.rating_pb2 import Rating

PAGE_SIZE = 1000
TIE = 1e-8


class ListedRatings:
    """The server's pages of ratings. Each is compared when our fold reaches its `ledger_size`."""

    def __init__(self) -> None:
        self.checked = 0
        # Each rating, with its list's game type and whether that is the provisional list.
        self._by_size: dict[int, list[tuple[Rating, str, bool]]] = defaultdict(list)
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
                    self._first_sizes.setdefault(name, page.ledger_size)
                    self._by_size[page.ledger_size] += [
                        (r, name, provisional) for r in page.ratings
                    ]

    def compare(self, fold: RatingsFold, size: int) -> Iterator[LedgerFinding]:
        """Compares the pages for this ledger size. Call it at each size that the fold reaches."""
        ordinals: dict[str, list[float]] = {}
        for served, name, provisional in self._by_size.pop(size, ()):
            key = name, served.player_id
            self._seen.add(key)
            self.checked += 1
            ours = show_rating(*key, fold.skills.get(key, Skill()))
            if name not in ordinals:
                listed = [s for (t, _), s in fold.skills.items() if t == name and not s.provisional]
                ordinals[name] = sorted(-skill.ordinal for skill in listed)
            best = bisect_left(ordinals[name], -ours.ordinal - TIE) + 1
            worst = bisect_right(ordinals[name], -ours.ordinal + TIE)
            ours.rank = 0 if ours.provisional else min(max(served.rank, best), worst)
            placed = (served.rank, provisional) == (ours.rank, ours.provisional)
            if not (ours.games and placed and is_same_rating(served, ours)):
                evidence = {"served": as_json(served), "computed": as_json(ours), "size": size}
                # The numbers go into the finding's key, so accepting it does not accept later ones.
                numbers = (
                    f"mu {served.mu:.9g}, sigma {served.sigma:.9g}, ordinal {served.ordinal:.9g}"
                )
                yield _finding(key, f"({numbers}) does not follow from the ledger", evidence)

    def omissions(self, fold: RatingsFold) -> Iterator[LedgerFinding]:
        """The players missing from every page, though they have not played during the reading."""
        for key, skill in fold.skills.items():
            if skill.ledger_size <= self._first_sizes.get(key[0], -1) and key not in self._seen:
                evidence = {"computed": as_json(show_rating(*key, skill))}
                yield _finding(key, "is in no list", evidence)


def as_json(message: Message) -> dict[str, object]:
    return MessageToDict(message, preserving_proto_field_name=True)


def _finding(key: tuple[str, str], what: str, evidence: Mapping[str, object]) -> LedgerFinding:
    return LedgerFinding(
        "rating_differs", f"the {key[0]} rating of player {key[1]} {what}", evidence
    )
