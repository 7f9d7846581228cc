"""Where a car may go (C5, C6, C15, C19)."""

from collections.abc import Container, Iterable, Iterator, Sequence

from rapsheet.domain.chase.board import Barriers, Board, Route
from rapsheet.domain.chase.cards import DRIVING_KINDS, Card
from rapsheet.games.chase.v1 import chase_pb2 as pb

# Routes by the card that they need, if any, and then by destination.
Choices = dict[Card | None, dict[str, Route]]


def drives(
    board: Board,
    barriers: Barriers,
    cars: Container[str],
    origin: str,
    roll: int,
    hand: Sequence[Card],
) -> Choices:
    """The routes for a roll. `cars` includes the origin, so that no move ends where it began."""
    cards = [card for card in hand if card.kind in DRIVING_KINDS]
    reach = roll + max([card.steps for card in cards], default=0)
    by_length = list(routes_by_length(board, barriers, origin, reach))
    exact = _ending_free(by_length[roll], cars)
    choices: Choices = {None: exact or _cut_short(board, cars, by_length[1:roll], roll)}
    for card in cards:
        routes = by_length[roll + card.steps]
        if card.kind == pb.CARD_KIND_BLUE_LIGHT:
            routes = [route for route in routes if board.kinds[route[-1]] == pb.SPACE_KIND_SCENE]
        choices[card] = _ending_free(routes, cars)
    return choices


def ways_out(board: Board, cars: Container[str], origin: str, hand: Sequence[Card]) -> Choices:
    """The routes for backing out of a one-way street (C19)."""
    way_back = board.way_back[origin]
    choices: Choices = {None: _ending_free([way_back[:2]], cars)}
    for card in hand:
        if card.kind == pb.CARD_KIND_BLUE_LIGHT:
            choices[card] = _ending_free([way_back[: card.steps + 1]], cars)
    return choices


def routes_by_length(
    board: Board, barriers: Barriers, origin: str, longest: int
) -> Iterator[Iterable[Route]]:
    """Yields the routes of 0 steps, of 1 step, and so on.

    Routes with the same last step continue alike, so only one of them is kept. That bounds the
    work, however dense the city is.
    """
    exits = board.exits
    routes: dict[tuple[str, str], Route] = {("", origin): (origin,)}
    yield routes.values()
    for _ in range(longest):
        routes = {
            (here, there): (*route, there)
            for (before, here), route in routes.items()
            for there in exits[here]
            if there != before and there not in barriers
        }
        yield routes.values()


def _ending_free(routes: Iterable[Route], cars: Container[str]) -> dict[str, Route]:
    return {route[-1]: route for route in routes if route[-1] not in cars}


def _cut_short(
    board: Board, cars: Container[str], shorter: Sequence[Iterable[Route]], roll: int
) -> dict[str, Route]:
    """C6: the last free space of each blocked route; failing that, the farthest free spaces."""
    blocked = [r for routes in shorter for r in routes if _runs_into_cars(board, cars, r, roll)]
    fallbacks = (_ending_free(routes, cars) for routes in [blocked, *reversed(shorter)])
    return next(filter(None, fallbacks), {})


def _runs_into_cars(board: Board, cars: Container[str], route: Route, roll: int) -> bool:
    """Whether the rest of the roll can pass over occupied spaces only, and end on another car."""
    if len(route) > roll:
        return route[-1] != route[0]
    return any(
        _runs_into_cars(board, cars, (*route, there), roll)
        for there in board.exits[route[-1]]
        if there in cars and there != route[-2]
    )
