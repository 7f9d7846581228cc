"""A default move is as secret as a chosen one."""

import gzip
import json
from pathlib import Path

import pytest

from rapsheet.conformance import ConformanceError, check_game
from rapsheet.domain.audit.explain import Explainer
from rapsheet.domain.audit.export import Header
from rapsheet.domain.audit.verify import Status, verify
from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.rules import SPECTATOR, Sight
from rapsheet.domain.table.entry import redact
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import ON_EXPIRY_DEFAULT_MOVES
from tests.audit.logs import Log
from tests.kit.gavel import Gavel
from tests.kit.gavel import pb as gavel
from tests.kit.test_sealed_moves import Auction
from tests.table.given import SECOND, Given, clock

CATALOG = Catalog([Gavel(), Auction()])
TIMED = {"move_timeout_millis": SECOND}, {"clock": clock(5, on_expiry=ON_EXPIRY_DEFAULT_MOVES)}
# Written before default moves were drawn. They are never recorded again.
UNDRAWN = sorted((Path(__file__).parents[1] / "fixtures" / "plug-ins").glob("gavel-undrawn-*"))


class LowestBid(Gavel):
    def default_move(self, position):
        return position.moves[0]


def timed_out(terms, rules=None, seed=0):
    game_type = GameType(rules or Gavel())
    game = Given(2, "red", "blue", game_type=game_type, seed=bytes([seed]) * 32, **terms)
    return game, game.time_out()


def log_of(game):
    return Log(Header(game.table.id, game.table.rules.name), game.entries)


def with_drawn_moves(terms):
    game, _ = timed_out(terms)
    game.time_out()
    while not game.table.finished:
        game.move()
    return log_of(game)


@pytest.mark.parametrize("terms", TIMED)
@pytest.mark.parametrize(("rules", "choices"), [(Gavel, 7), (Auction, 3)])
def test_a_rival_cannot_tell_the_sealed_bid_of_a_seat_that_timed_out(terms, rules, choices):
    bids, seen = set(), set()
    for seed in range(50):
        game, events = timed_out(terms, rules(), seed)
        bids.add(str(events[-1]))
        told = [redact(entry, Sight(1)) for entry in game.entries[-len(events) :]]
        seen.add(str([(entry.envelope, entry.payload) for entry in told]))

    assert (len(bids), len(seen)) == (choices, 1)


@pytest.mark.parametrize("terms", TIMED)
def test_the_draw_leaves_the_rivals_decision_open(terms):
    game, events = timed_out(terms)

    assert events[1] == pb.DefaultMoveDrawn(seat=0)
    assert game.table.move_holds(1, game.table.version - len(events))


@pytest.mark.parametrize("terms", TIMED)
def test_a_default_move_that_the_rules_name_is_made(terms):
    game, events = timed_out(terms, LowestBid())

    assert events[1:] == [gavel.BidSealed(seat=0, card=1)]
    assert game.entries[-2].envelope.command.Is(pb.TimeOut.DESCRIPTOR)


def test_the_suite_catches_a_named_default_move_that_is_a_sealed_choice():
    with pytest.raises(ConformanceError, match=r"default_move names Bid\(card: 1\)") as caught:
        check_game(LowestBid(), games=1)

    assert caught.value.check == "secrets"


@pytest.mark.parametrize("terms", TIMED)
def test_a_drawn_move_verifies_and_is_explained_and_another_fails(terms):
    log = with_drawn_moves(terms)
    drawn = log.first(pb.DefaultMoveDrawn)
    explainer = Explainer(drawn)

    def bid_otherwise(envelope, payload, secrets):
        secrets[0].card = secrets[0].card % 7 + 1

    assert verify(log.lines(), CATALOG, observe=explainer.observe).status is Status.HOLDS
    assert f"item {log[drawn + 1].payload.card} of 7 is drawn" in "".join(explainer.lines())
    for sight in (SPECTATOR, Sight(0)):
        assert verify(log.up_to(drawn).lines(sight), CATALOG).status is Status.UNFINISHED
    assert verify(log.forge(drawn + 1, bid_otherwise).lines(), CATALOG).failure.version == drawn + 1


@pytest.mark.parametrize("path", UNDRAWN, ids=lambda path: path.name)
def test_a_log_whose_default_moves_were_not_drawn_still_holds(path):
    lines = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())

    assert verify(lines, CATALOG).status is Status.HOLDS
