"""Neither built-in game has a move that is itself a secret, so a tiny game stands in."""

from random import Random

import pytest
from google.protobuf.wrappers_pb2 import UInt32Value as Bid

from rapsheet.domain.audit.verify import Status, verify
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import RuleError
from rapsheet.domain.rules import SPECTATOR, Rules, Secret, Sight, WithSecrets, offer, random_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.v1.game_pb2 import Result
from tests.audit.logs import Log


class SealedBids(Rules):
    name = title = "bids"
    min_seats = max_seats = 2
    move_types = event_types = (Bid,)
    view_type = Bid

    def initial(self, setup):
        return ()

    def decide(self, state, seat, move, chance):
        if move.value not in (1, 2):
            raise RuleError("B1", "bid 1 or 2")
        return [WithSecrets(Bid(), (Secret((seat,), move),))]

    def evolve(self, state, event):
        return (*state, event.value)

    def result(self, state):
        return Result(reason="done") if len(state) == 2 else None

    def waiting_for(self, state):
        return len(state)

    def legal_moves(self, state):
        return [offer(Bid(value=value), f"Bid {value}") for value in (1, 2)]

    def view(self, state, sight):
        return Bid(value=len(state))

    def describe(self, event):
        return "A bid is made."


CATALOG = Catalog([SealedBids()])
FIRST_BID = 5


@pytest.fixture
def log():
    return Log.of(list(simulate(CATALOG.newest("bids"), Terms(), [random_bot] * 2, Random(1))))


@pytest.mark.parametrize("sight", [SPECTATOR, Sight(0)])
def test_the_rules_are_checked_up_to_a_secret_move_while_the_game_runs(log, sight):
    verdict = verify(log.running().lines(sight), CATALOG)

    assert (verdict.status, verdict.rules_checked_to) == (Status.UNFINISHED, FIRST_BID - 1)


def test_a_secret_move_is_checked_at_the_end(log):
    forged = log.forge(FIRST_BID, lambda _, __, secrets: setattr(secrets[0], "value", 3))

    assert verify(log.lines(), CATALOG).status is Status.HOLDS
    assert verify(forged.lines(), CATALOG).failure.version == FIRST_BID
