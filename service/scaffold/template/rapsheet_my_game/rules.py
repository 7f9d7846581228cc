"""The rules of My Game.

1. Two seats are each dealt five of the cards 1 to 12, face down.
2. One seat leads a card, and the other answers with one.
3. The higher card takes the trick, and its seat leads the next.
4. The seat that takes more tricks wins.

`decide` and `proceed` say what happens, as events, and only `evolve` changes the state. Auditors
run this code again, so it must not read a clock or a file, and all its luck comes from `chance`.
"""

from typing import NamedTuple

from google.protobuf.message import Message
from rapsheet.domain.language import mark, values_in
from rapsheet.domain.refusal import RuleError
from rapsheet.domain.rules import (
    Chance,
    Events,
    Offer,
    Rules,
    Secret,
    Setup,
    Sight,
    WithSecrets,
    offer,
    random_bot,
)
from rapsheet.v1.game_pb2 import Result

from . import game_pb2 as pb
from .bots import thrifty
from .locales import text

DECK = range(1, 13)
HAND_SIZE = 5
UNSEEN = 0  # a card of which this reader was not told
# A result is hashed into the game's log, so rewording these is a change of the rules.
WON = mark("Seat {seat} takes more tricks, and wins.")
TIED = mark("Both take as many tricks.")  # possible once you make HAND_SIZE even


class Hand(NamedTuple):
    cards: tuple[int, ...] = ()
    played: int = 0
    tricks: int = 0


class State(NamedTuple):
    hands: tuple[Hand, ...]
    dealt: int = 0
    turn: int = 0

    def with_hand(self, seat: int, hand: Hand) -> "State":
        return self._replace(hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))


class GameRules(Rules[State]):
    name = "my-game"
    title = "My Game"
    version = 1  # once people have played, a change of the rules needs a second class, with 2
    min_seats = max_seats = 2

    move_types = (pb.PlayCard,)
    event_types = (pb.CardDealt, pb.CardPlayed, pb.TrickTaken)
    view_type = pb.View
    bots = {"thrifty": thrifty, "random": random_bot}
    web_table = "table"

    def initial(self, setup: Setup) -> State:
        return State(hands=(Hand(), Hand()))

    def proceed(self, state: State, chance: Chance) -> Events:
        """What happens by itself: the deal, one card for each call."""
        if state.dealt == 2 * HAND_SIZE:
            return []
        seat, held = state.dealt % 2, [card for hand in state.hands for card in hand.cards]
        card = chance.pick_hidden([card for card in DECK if card not in held])
        secret = Secret(seats=(seat,), fields=pb.CardDealt(card=card))
        return [WithSecrets(pb.CardDealt(seat=seat), (secret,))]

    def waiting_for(self, state: State) -> int:
        return state.turn

    def legal_moves(self, state: State) -> list[Offer]:
        return [
            offer(pb.PlayCard(card=card), text("Play the {card}", card=card))
            for card in state.hands[state.turn].cards
        ]

    def decide(self, state: State, seat: int, move: pb.PlayCard, chance: Chance) -> Events:
        """What a move causes. The server has already checked that it is this seat's turn."""
        own, other = state.hands[seat], state.hands[1 - seat]
        if move.card not in own.cards:
            raise RuleError("2", text("play a card from your hand"))
        played = pb.CardPlayed(seat=seat, card=move.card)
        if is_leading(state):
            return [played]
        taker = seat if self.beats(move.card, other.played) else 1 - seat
        return [played, pb.TrickTaken(seat=taker)]

    def beats(self, card: int, other: int) -> bool:
        return card > other

    def evolve(self, state: State, event: Message) -> State:
        """The state after an event, which may lack another seat's secret."""
        match event:
            case pb.CardDealt(seat=seat, card=card):
                hand = Hand(cards=tuple(sorted([*state.hands[seat].cards, card])))
                return state.with_hand(seat, hand)._replace(dealt=state.dealt + 1)
            case pb.CardPlayed(seat=seat, card=card):
                if is_leading(state):  # the last trick leaves the table
                    state = state.with_hand(1 - seat, state.hands[1 - seat]._replace(played=0))
                cards = list(state.hands[seat].cards)
                cards.remove(card if card in cards else UNSEEN)
                hand = state.hands[seat]._replace(cards=tuple(cards), played=card)
                return state.with_hand(seat, hand)._replace(turn=1 - seat)
            case pb.TrickTaken(seat=seat):
                hand = state.hands[seat]._replace(tricks=state.hands[seat].tricks + 1)
                return state.with_hand(seat, hand)._replace(turn=seat)
        raise NotImplementedError(event)

    def result(self, state: State) -> Result | None:
        tricks = [hand.tricks for hand in state.hands]
        if sum(tricks) < HAND_SIZE:
            return None
        winners = [seat for seat, count in enumerate(tricks) if count == max(tricks)]
        description = WON.format(seat=winners[0]) if len(winners) == 1 else TIED
        return Result(winners=winners, reason="tricks", description=description)

    def view(self, state: State, sight: Sight) -> pb.View:
        view = pb.View()
        for seat, hand in enumerate(state.hands):
            cards = hand.cards if sight.covers(seat) else [UNSEEN] * len(hand.cards)
            view.hands.add(cards=cards, played=hand.played, tricks=hand.tricks)
        return view

    def describe(self, event: Message) -> str:
        """A line for the log. Clients put the player's name in place of "Seat 0"."""
        match event:
            case pb.CardDealt(seat=seat, card=card) if card == UNSEEN:
                return text("Seat {seat} is dealt a card.", seat=seat)
            case pb.CardDealt(seat=seat, card=card):
                return text("Seat {seat} is dealt the {card}.", seat=seat, card=card)
            case pb.CardPlayed(seat=seat, card=card):
                return text("Seat {seat} plays the {card}.", seat=seat, card=card)
            case pb.TrickTaken(seat=seat):
                return text("Seat {seat} takes the trick.", seat=seat)
        raise NotImplementedError(event)

    def describe_result(self, result: Result) -> str:
        """Results are stored in English. This makes one translatable again."""
        values = values_in(WON, result.description)
        return text(WON, **values) if values else text(result.description)

    def draw(self, setup: Setup, view: pb.View) -> str:
        """The board for `rapsheet play`, in a terminal."""
        return "\n".join(
            f"Seat {seat}: {' '.join(str(card or '?') for card in hand.cards)}  {'*' * hand.tricks}"
            for seat, hand in enumerate(view.hands)
        )


def is_leading(state: State) -> bool:
    """Whether the next card starts a trick."""
    first, second = state.hands
    return len(first.cards) == len(second.cards)
