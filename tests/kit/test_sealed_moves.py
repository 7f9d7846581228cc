"""The guide's recipe keeps a bid secret, and the suite catches each way of giving one away."""

import re
from pathlib import Path
from random import Random

import pytest
from google.protobuf.empty_pb2 import Empty
from google.protobuf.wrappers_pb2 import Int32Value as Card
from google.protobuf.wrappers_pb2 import UInt32Value as Bid

from rapsheet.conformance import ConformanceError, check_game
from rapsheet.domain.audit.verify import Status, verify
from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.refusal import RuleError
from rapsheet.domain.rules import EVERYTHING, SPECTATOR, Secret, Sight, WithSecrets, offer
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from tests.audit.logs import Log

GUIDE = (Path(__file__).parents[2] / "docs" / "writing-a-game.md").read_text("utf-8")
RECIPE = {}
exec(re.search(r"### Sealed moves.*?```python\n(.*?)```", GUIDE, re.DOTALL)[1], RECIPE)
Auction = RECIPE["Auction"]


def hide(seats, message):
    return WithSecrets(type(message)(), (Secret(seats, message),))


class Variant(Auction):
    """The auction with other `events` for a bid. `Empty` and `Card` events change nothing."""

    event_types = (*Auction.event_types, Empty, Card)

    def decide(self, state, seat, move, chance):
        super().decide(state, seat, move, chance)
        return self.events(seat, move.value, chance)

    def evolve(self, state, event):
        return state if isinstance(event, Empty | Card) else super().evolve(state, event)

    def describe(self, event):
        return "Something happens."


class SecretInTheSecondEvent(Variant):
    def events(self, seat, bid, chance):
        return [Empty(), hide((seat,), Bid(value=bid))]


class SecretInAnotherForm(Variant):
    def events(self, seat, bid, chance):
        return [Empty(), hide((seat,), Bid(value=100 - bid))]


class SecretBesideAHiddenDraw(Variant):
    def events(self, seat, bid, chance):
        card = Card(value=chance.pick_hidden(range(50)))
        return [Empty(), hide((seat,), card), hide((seat,), Bid(value=bid))]


class FirstSecretIsTheRivals(Variant):
    def events(self, seat, bid, chance):
        return [WithSecrets(Bid(), (Secret((1 - seat,), Bid()), Secret((seat,), Bid(value=bid))))]


class AudienceFollowsTheBid(Variant):
    def events(self, seat, bid, chance):
        return [hide((0, 1) if bid == 3 else (seat,), Bid(value=bid))]


class HiddenDrawsFollowTheBid(Variant):
    def events(self, seat, bid, chance):
        card = Card(value=sum(chance.pick_hidden(range(50)) for _ in range(bid)))
        return [hide((seat,), card), hide((seat,), Bid(value=bid))]


class PickFollowsTheBid(Variant):
    def events(self, seat, bid, chance):
        chance.pick_hidden([0])
        return [hide((seat,), Bid(value=chance.pick([bid] * bid)))]


class DescriptionRemembersTheBid(Auction):
    last = 0

    def decide(self, state, seat, move, chance):
        self.last = move.value
        return super().decide(state, seat, move, chance)

    def describe(self, event):
        return f"A bid of {self.last} is sealed."


class RefusalNamesTheRivalsBid(Auction):
    def decide(self, state, seat, move, chance):
        if move.value not in (1, 2, 3):
            raise RuleError("1", f"the bids so far are {state[1]}")
        return super().decide(state, seat, move, chance)


class PickedInPublicForALaterSecret(Variant):
    def events(self, seat, bid, chance):
        return [Bid(value=bid), hide((seat,), Card(value=chance.pick(range(50))))]


class Dealt(Variant):
    """Each seat is first dealt a secret card. The state is the auction's, and then the cards."""

    def initial(self, setup):
        return (*super().initial(setup), ())

    def proceed(self, state, chance):
        if len(state[3]) < 2:
            return [hide((len(state[3]),), Card(value=chance.pick_hidden([1, 2, 3])))]
        return super().proceed(state[:3], chance)

    def evolve(self, state, event):
        if isinstance(event, Card) and len(state[3]) < 2:
            return (*state[:3], (*state[3], event.value))
        return (*super().evolve(state[:3], event), state[3])

    def result(self, state):
        return super().result(state[:3])

    def view(self, state, sight):
        return super().view(state[:3], sight)


class PlaysFromAHand(Dealt):
    def legal_moves(self, state):
        card = state[3][self.waiting_for(state)]
        return [offer(Bid(value=bid), f"Play {bid}") for bid in (10 * card, 10 * card + 1)]

    def decide(self, state, seat, move, chance):
        if move not in [each.move for each in self.legal_moves(state)]:
            raise RuleError("1", "play a card that you hold")
        return [Empty(), hide((seat,), move)]


class DealtInPublicByProceed(Dealt):
    def proceed(self, state, chance):
        if len(state[3]) < 2:
            return [Empty(), hide((len(state[3]),), Card(value=chance.pick([1, 2, 3])))]
        return super().proceed(state, chance)

    def events(self, seat, bid, chance):
        return [hide((seat,), Bid(value=bid))]


class OpenBidAndThenAHiddenDraw(Variant):
    def view(self, state, sight):
        return super().view(state, EVERYTHING)

    def events(self, seat, bid, chance):
        return [Bid(value=bid), hide((seat,), Card(value=chance.pick_hidden(range(bid, 9))))]


class DrawsFromAPileThatOnlyTheMoveNames(Variant):
    def events(self, seat, pile, chance):
        return [Empty(), hide((seat,), Bid(value=chance.pick_hidden([pile, pile + 1])))]


class PeeksAtACardThatOnlyTheMoveNames(Dealt):
    def decide(self, state, seat, move, chance):
        Auction.decide(self, state, seat, move, chance)
        return [Empty(), hide((seat,), Bid(value=state[3][move.value % 2]))]


class SecretInProceed(Variant):
    def events(self, seat, bid, chance):
        self.pending = [hide((seat,), Bid(value=bid))]
        return [Empty()]

    def proceed(self, state, chance):
        return vars(self).pop("pending", None) or super().proceed(state, chance)


class PublicPickAndThenASecretBid(Variant):
    def events(self, seat, bid, chance):
        turned_up = Card(value=chance.pick(range(50)))
        chance.pick_hidden([0])
        return [WithSecrets(turned_up, (Secret((seat,), Card()),)), hide((seat,), Bid(value=bid))]


def first_bid(rules, bid, sight):
    """What a reader is sent of the first bid, without the hashes and salted digests."""
    commits = simulate(GameType(rules), Terms(), [lambda *_: Bid(value=bid)] * 2, Random(1))
    return Log.of(list(commits)).running().lines(sight)[-2]["readable"]


def test_the_recipe_conforms():
    assert check_game(Auction(), games=30).games == 30


def test_the_recipe_shows_a_bid_to_its_bidder_alone():
    for sight in (SPECTATOR, Sight(1)):
        assert first_bid(Auction(), 2, sight) == first_bid(Auction(), 3, sight)
    assert first_bid(Auction(), 2, Sight(0))["payload"]["value"] == 2


def test_a_game_by_the_recipe_verifies():
    bots = [lambda *_: Bid(value=1), lambda *_: Bid(value=3)]
    log = Log.of(list(simulate(GameType(Auction()), Terms(), bots, Random(1))))

    assert verify(log.lines(), Catalog([Auction()])).status is Status.HOLDS
    assert log[len(log)].payload.result.winners == [1]


@pytest.mark.parametrize(
    ("game", "says"),
    [
        (SecretInTheSecondEvent, r"Envelope.command gives .*UInt32Value.value.* a spectator"),
        (SecretInAnotherForm, "Envelope.command gives"),
        (SecretBesideAHiddenDraw, r"Envelope.command gives .*event 7, UInt32Value.value"),
        (SecretInProceed, "Envelope.command gives"),
        (PlaysFromAHand, "Envelope.command gives"),
        (FirstSecretIsTheRivals, "Envelope.command gives .* seat 1 can tell"),
        (AudienceFollowsTheBid, "Envelope.audiences gives"),
        (HiddenDrawsFollowTheBid, "Envelope.hidden_draws gives"),
        (PickFollowsTheBid, "Envelope.draw gives"),
        (DescriptionRemembersTheBid, "the description gives"),
        (RefusalNamesTheRivalsBid, "the refusal of .* depends on another's secret"),
        (PickedInPublicForALaterSecret, "use pick_hidden"),
        (DealtInPublicByProceed, "use pick_hidden"),
    ],
)
def test_a_game_that_gives_a_secret_away_fails(game, says):
    with pytest.raises(ConformanceError, match=says) as caught:
        check_game(game(), games=200)

    assert caught.value.check == "secrets"


@pytest.mark.parametrize(
    "game",
    [
        OpenBidAndThenAHiddenDraw,
        DrawsFromAPileThatOnlyTheMoveNames,
        PeeksAtACardThatOnlyTheMoveNames,
        PublicPickAndThenASecretBid,
    ],
)
def test_a_game_whose_moves_give_no_secret_away_passes(game):
    assert check_game(game(), games=40).games == 40
