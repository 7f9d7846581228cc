"""Gavel: a card game of sealed bids, in which all seats decide at the same time.

1. Each seat has the cards 1 to 7. There are seven prizes, worth 1 to 7 points.
2. A round begins with a prize turned up. Every seat then seals one of its cards as a bid.
3. The bids are opened and spent. Equal bids cancel out, and the highest one left takes the prize.
4. After the last prize, the highest score wins.
"""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, NamedTuple

from google.protobuf.message import Message

from rapsheet.domain.refusal import RuleError
from rapsheet.domain.rules import (
    Bot,
    Chance,
    Events,
    Offer,
    Position,
    Secret,
    Setup,
    Sight,
    SimultaneousRules,
    WithSecrets,
    offer,
    random_bot,
)
from rapsheet.v1.game_pb2 import Result
from rapsheet_gavel import gavel_pb2 as pb

CARDS = (1, 2, 3, 4, 5, 6, 7)


class Bidder(NamedTuple):
    cards: tuple[int, ...] = CARDS
    score: int = 0
    bid: int | None = None  # 0 for one that this reader was not told
    playing: bool = True


class GavelState(NamedTuple):
    bidders: tuple[Bidder, ...]
    prizes_left: tuple[int, ...] = CARDS
    prize: int = 0


def greedy(position: Position, random: Random) -> Message:
    """Bids about what the prize is worth."""
    worth = position.view.prize + random.randint(0, 1)
    cards = position.view.hands[position.seat].cards
    return pb.Bid(card=min(cards, key=lambda card: abs(card - worth)))


class Gavel(SimultaneousRules[GavelState]):
    name = "gavel"
    title = "Gavel"
    web_table = "table"
    min_seats = 2
    max_seats = 6
    move_types = (pb.Bid,)
    event_types = (pb.PrizeTurned, pb.BidSealed, pb.BidsOpened, pb.SeatWithdrew)
    view_type = pb.View
    bots: ClassVar[Mapping[str, Bot]] = {"random": random_bot, "greedy": greedy}

    def initial(self, setup: Setup) -> GavelState:
        return GavelState((Bidder(),) * setup.seat_count)

    def deciding_seats(self, state: GavelState) -> list[int]:
        return [n for n, each in enumerate(state.bidders) if each.playing and each.bid is None]

    def legal_moves_for(self, state: GavelState, seat: int) -> list[Offer]:
        return [offer(pb.Bid(card=card), f"Bid {card}") for card in state.bidders[seat].cards]

    def decide(self, state: GavelState, seat: int, move: Any, chance: Chance) -> Events:
        if move.card not in state.bidders[seat].cards:
            raise RuleError("2", "bid a card that you still hold")
        secret = Secret(seats=(seat,), fields=pb.BidSealed(card=move.card))
        return [WithSecrets(pb.BidSealed(seat=seat), (secret,))]

    def proceed(self, state: GavelState, chance: Chance) -> Events:
        if not state.prize:
            return [pb.PrizeTurned(points=chance.pick(state.prizes_left))]
        if self.deciding_seats(state):
            return []
        cards = [each.bid or 0 for each in state.bidders]
        best = max((card for card in cards if card and cards.count(card) == 1), default=0)
        winner = cards.index(best) if best else None
        return [pb.BidsOpened(cards=cards, winner=winner, points=state.prize)]

    def resign(self, state: GavelState, seat: int) -> Events:
        return [pb.SeatWithdrew(seat=seat)]

    def evolve(self, state: GavelState, event: Any) -> GavelState:
        match event:
            case pb.PrizeTurned():
                left = tuple(prize for prize in state.prizes_left if prize != event.points)
                return state._replace(prize=event.points, prizes_left=left)
            case pb.BidSealed():
                return with_bidder(state, event.seat, bid=event.card)
            case pb.BidsOpened():
                for seat, (bidder, bid) in enumerate(zip(state.bidders, event.cards, strict=True)):
                    won = event.points if event.HasField("winner") and seat == event.winner else 0
                    cards = tuple(card for card in bidder.cards if card != bid)
                    state = with_bidder(
                        state, seat, cards=cards, score=bidder.score + won, bid=None
                    )
                return state._replace(prize=0)
        return with_bidder(state, event.seat, playing=False, bid=None)

    def result(self, state: GavelState) -> Result | None:
        if state.prize or state.prizes_left:
            return None
        scores = {seat: each.score for seat, each in enumerate(state.bidders) if each.playing}
        best = max(scores.values())
        winners = [seat for seat, score in scores.items() if score == best]
        return Result(winners=winners, reason="points", description=f"A score of {best} wins.")

    def view(self, state: GavelState, sight: Sight) -> pb.View:
        view = pb.View(prize=state.prize, prizes_left=state.prizes_left)
        for seat, (cards, score, bid, _) in enumerate(state.bidders):
            shown = bid if sight.covers(seat) else None
            view.hands.add(score=score, cards=cards, has_bid=bid is not None, bid=shown)
        return view

    def describe(self, event: Any) -> str:
        match event:
            case pb.PrizeTurned():
                return f"A prize of {event.points} is turned up."
            case pb.BidSealed():
                return f"Seat {event.seat} seals a bid{f' of {event.card}' if event.card else ''}."
            case pb.BidsOpened():
                bids = ", ".join(
                    f"seat {n} bid {card}" for n, card in enumerate(event.cards) if card
                )
                taker = f"Seat {event.winner}" if event.HasField("winner") else "Nobody"
                return f"{taker} takes the prize of {event.points}: {bids}."
        return f"Seat {event.seat} is out."

    def draw(self, setup: Setup, view: pb.View) -> str:
        lines = [f"The prize is {view.prize}"] if view.prize else []
        for seat, hand in enumerate(view.hands):
            bid = f", has bid {hand.bid or '?'}" if hand.has_bid else ""
            cards = " ".join(map(str, hand.cards)) or "no cards"
            lines.append(f"Seat {seat}: {hand.score} points, holds {cards}{bid}")
        return "\n".join(lines)


def with_bidder(state: GavelState, seat: int, **fields: Any) -> GavelState:
    bidders = list(state.bidders)
    bidders[seat] = bidders[seat]._replace(**fields)
    return state._replace(bidders=tuple(bidders))
