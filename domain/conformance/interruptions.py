"""Mixes the table's own features into a random game: clocks, stand-ins and agreements."""

from collections.abc import Iterator
from random import Random
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.rules import Rules
from rapsheet.domain.table.agreements.consent import open_request
from rapsheet.domain.table.agreements.pauses import not_ready
from rapsheet.domain.table.lobby.terms import Terms
from rapsheet.domain.table.show.games import show_game
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import (
    ON_EXPIRY_BOT,
    ON_EXPIRY_DEFAULT_MOVES,
    ON_EXPIRY_FORFEIT,
    PROPOSAL_KIND_PAUSE,
    Clock,
)

TAKEBACK_RATE = 0.06
ANSWER_RATE = 0.8
AGREEMENT_RATE = 0.85
AUTOPILOT_RATE = 0.02
TAKE_OVER_RATE = 0.2
REPLACEMENT_RATE = 0.01
FORFEIT_RATE = 0.001  # low, since it takes a seat out of the game
PROPOSAL_RATE = 0.04
ENDING_RATE = 0.03  # how often a draw or an abort is agreed to; low, since it ends the game
GIFT_RATE = 0.01
GIFT_MILLIS = 500
OUTAGE_RATE = 0.01
OUTAGE_MILLIS = 1000


def with_features(terms: Terms, rules: Rules[Any], random: Random) -> Terms:
    """The terms with all that they may allow, and mostly a clock instead of the move timeout."""
    casual = not terms.scenario and bool(rules.bots)
    terms = terms._replace(allow_autopilot=casual, allow_takebacks=casual)
    kinds = [None, ON_EXPIRY_FORFEIT, ON_EXPIRY_DEFAULT_MOVES, *[ON_EXPIRY_BOT] * casual]
    if (on_expiry := random.choice(kinds)) is None:
        return terms
    clock = Clock(on_expiry=on_expiry)
    clock.per_turn.FromSeconds(20)
    clock.bank.FromSeconds(120)
    clock.increment.FromSeconds(2)
    return terms._replace(move_timeout_millis=0, clock=clock)


def interruptions(table: TableState, random: Random) -> Iterator[tuple[str, Message]]:
    """Yields actors with commands that are legal `OUTAGE_MILLIS` after the last event."""
    playing = [
        (n, each) for n, each in enumerate(table.seating.seats) if each and not each.resigned
    ]
    bots = list(table.rules.bots)
    if (pending := open_request(table, takeback=True)) and random.random() < ANSWER_RATE:
        asked = dict(playing)[random.choice(pending.unanswered)]
        agrees = random.random() < AGREEMENT_RATE
        yield asked.player_id, pb.GrantTakeback() if agrees else pb.AnswerTakeback()
    yield from _agreements(table, random)
    seat, occupant = random.choice(playing)
    player, luck = occupant.player_id, random.random()
    if occupant.autopilot and luck < TAKE_OVER_RATE:
        yield player, pb.SetAutopilot()
    if player and luck < TAKEBACK_RATE + AUTOPILOT_RATE:
        shown = show_game(table, player, table.sight_of(player), {})
        if luck < TAKEBACK_RATE and shown.can_request_takeback:
            yield player, pb.RequestTakeback()
        if luck >= TAKEBACK_RATE and shown.can_set_autopilot:
            yield player, pb.SetAutopilot(bot=random.choice(bots))
    if random.random() < REPLACEMENT_RATE:
        if bots and random.random() < 0.3:
            yield SERVER, pb.ReplaceSeat(seat=seat, bot=random.choice(bots))
        yield SERVER, pb.ReplaceSeat(seat=seat, player_id=f"substitute-{table.version}")
    if luck > 1 - FORFEIT_RATE:
        yield SERVER, pb.ForfeitSeat(seat=seat)
    if table.clock and random.random() < OUTAGE_RATE:
        yield SERVER, pb.GiveBackTime(millis=OUTAGE_MILLIS)


def resumption(table: TableState, random: Random) -> tuple[str, Message, int]:
    """The next actor, command and time in a pause: a player is ready, or the pause runs out."""
    if (awaited := not_ready(table)) and random.random() < ANSWER_RATE:
        return _player(table, random.choice(awaited)), pb.Resume(), table.time
    return SERVER, pb.EndPause(), table.pause_end or 0


def _agreements(table: TableState, random: Random) -> Iterator[tuple[str, Message]]:
    if (pending := open_request(table, takeback=False)) and random.random() < ANSWER_RATE:
        rate = AGREEMENT_RATE if pending.kind == PROPOSAL_KIND_PAUSE else ENDING_RATE
        answer = pb.AnswerProposal(accept=random.random() < rate)
        yield _player(table, random.choice(pending.unanswered)), answer
    if (luck := random.random()) >= PROPOSAL_RATE + GIFT_RATE or not table.seating.people:
        return
    seat, *others = random.sample(table.seating.people, len(table.seating.people))
    player = _player(table, seat)
    shown = show_game(table, player, table.sight_of(player), {})
    if luck >= PROPOSAL_RATE and others and shown.can_give_time:
        yield player, pb.GiveTime(seat=others[0], millis=GIFT_MILLIS)
    if luck < PROPOSAL_RATE and shown.can_propose:
        yield player, pb.Propose(kind=random.choice(shown.can_propose))


def _player(table: TableState, seat: int) -> str:
    occupant = table.seating.seats[seat]
    return occupant.player_id if occupant else SERVER
