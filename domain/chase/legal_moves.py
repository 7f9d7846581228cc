"""Lists the legal moves. A timeout makes the first: it spends no card, and declines if it can."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import combinations

from rapsheet.domain.chase.barriers import placements, removals
from rapsheet.domain.chase.cards import PUB, REINFORCEMENT, Card, card_message
from rapsheet.domain.chase.driving import Choices, drives, ways_out
from rapsheet.domain.chase.locales import text
from rapsheet.domain.chase.names import name_routes, name_space, with_card
from rapsheet.domain.chase.state import ChaseState, Phase
from rapsheet.domain.rules import Offer, offer
from rapsheet.games.chase.v1 import chase_pb2 as pb

ESCAPE_ROUTES = range(1, 7)

_STAY = offer(pb.Stay(), text("Stay: the way is blocked"))
_DECLINE_BARRIER = offer(pb.DeclineBarrier(), text("Place no barrier"))
_DECLINE_PUB = offer(pb.DeclinePub(), text("Pass: let the arrest go ahead"))
_PLAY_PUB = offer(pb.PlayPub(), text("Play a pub card to foil the arrest"))
_NOTES = {pb.SPACE_KIND_NEWS: text(" (news)"), pb.SPACE_KIND_ROADWORKS: text(" (roadworks)")}


def legal_moves(state: ChaseState) -> Sequence[Offer]:
    board, hand = state.board, state.hands[state.waiting_for]
    match state.phase:
        case Phase.DRIVE | Phase.DRIVE_AWAY | Phase.BACK_OUT:
            return _car_moves(state)
        case Phase.MAY_PLACE_BARRIER:
            return [_DECLINE_BARRIER, *map(_place, placements(board, state.barriers, state.cars))]
        case Phase.PLACE_BARRIER:
            return [_place(space) for space in placements(board, state.barriers, state.cars)]
        case Phase.MOVE_BARRIER:
            return [_move(space) for space in removals(board, state.barriers)]
        case Phase.REMOVE_BARRIER:
            return [_remove(space) for space in removals(board, state.barriers)]
        case Phase.ANNOUNCE_ARREST:
            return _announcements(min(1 + hand.count(REINFORCEMENT), len(ESCAPE_ROUTES)))
    return [_DECLINE_PUB, _PLAY_PUB] if PUB in hand else [_DECLINE_PUB]


def car_choices(state: ChaseState, cards: Sequence[Card]) -> Choices:
    """Where the car whose turn it is may go, with none of these cards or with one."""
    if state.phase is Phase.BACK_OUT:
        return ways_out(state.board, state.cars, state.car, cards)
    playable = cards if state.phase is Phase.DRIVE else ()
    return drives(state.board, state.barriers, state.cars, state.car, state.turn.roll, playable)


def _car_moves(state: ChaseState) -> list[Offer]:
    choices = car_choices(state, state.hands[state.turn.seat])
    make = partial(_car_move, state.phase is Phase.BACK_OUT)
    kinds, ede = state.board.kinds, state.ede
    scene = ede.scene if ede.pub_owner is None else ""
    offers = [
        make(space, card, " (Ede)" if space == scene else _NOTES.get(kinds[space], ""))
        for card, routes in choices.items()
        for space in routes
    ]
    return offers if choices[None] else [_STAY, *offers]


@lru_cache(maxsize=4096)
def _car_move(backs_out: bool, destination: str, card: Card | None, note: str) -> Offer:
    values = {"space": name_space(destination), "note": note, "card": with_card(card)}
    if backs_out:
        back_out = pb.BackOut(destination=destination, card=card_message(card))
        return offer(back_out, text("Back out to {space}{note}{card}", **values))
    drive = pb.Drive(destination=destination, card=card_message(card))
    return offer(drive, text("Drive to {space}{note}{card}", **values))


@lru_cache(maxsize=2048)
def _place(space: str) -> Offer:
    description = text("Place a barrier on {space}", space=name_space(space))
    return offer(pb.PlaceBarrier(space=space), description)


@lru_cache(maxsize=2048)
def _move(space: str) -> Offer:
    description = text("Move the barrier on {space}", space=name_space(space))
    return offer(pb.RemoveBarrier(space=space), description)


@lru_cache(maxsize=2048)
def _remove(space: str) -> Offer:
    description = text("Remove the barrier on {space}", space=name_space(space))
    return offer(pb.RemoveBarrier(space=space), description)


@cache
def _announcements(most: int) -> Sequence[Offer]:
    return [
        offer(pb.AnnounceArrest(routes=routes), text("Block {routes}", routes=name_routes(routes)))
        for count in range(1, most + 1)
        for routes in combinations(ESCAPE_ROUTES, count)
    ]
