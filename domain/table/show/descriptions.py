"""A sentence for each of the table's events, and for a result."""

import re
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.catalog import TABLE_EVENT_TYPES
from rapsheet.domain.language import values_in
from rapsheet.domain.locales import plural, text
from rapsheet.domain.phrases import joined, listing, name_bot, sentence
from rapsheet.domain.rules import Rules
from rapsheet.domain.table import results
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.state import SERVER
from rapsheet.domain.table.time.spans import spell_millis
from rapsheet.domain.table.time.timeouts import TIMEOUTS_TO_RESIGN
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import (
    ON_EXPIRY_BOT,
    ON_EXPIRY_DEFAULT_MOVES,
    ON_EXPIRY_FORFEIT,
    PROPOSAL_KIND_DRAW,
    PROPOSAL_KIND_PAUSE,
    Clock,
    Result,
)


def describe_entry(entry: Entry, rules: Rules[Any]) -> str:
    """Like `describe`, but uses the envelope to tell a resignation from a removal."""
    event = entry.payload
    if type(event) is pb.SeatResigned and entry.envelope.actor == SERVER:
        return text(
            "Seat {seat} is out of the game, after {count} timeouts in a row.",
            seat=event.seat,
            count=TIMEOUTS_TO_RESIGN,
        )
    return describe(event, rules)


def describe(event: Message, rules: Rules[Any]) -> str:
    """One sentence for a table event or an event of the game's own."""
    if type(event) not in TABLE_EVENT_TYPES:
        return rules.describe(event)
    match event:
        case pb.GameCreated():
            count = event.seat_count
            return text("A game of {title} for {count} is created.", title=rules.title, count=count)
        case pb.PlayerJoined():
            return text("Seat {seat} joins the game.", seat=event.seat)
        case pb.PlayerLeft():
            return text("Seat {seat} leaves the game.", seat=event.seat)
        case pb.BotAdded():
            # Name no seat here: clients would replace it by the bot's name, and say that twice.
            return sentence(text("{bot} joins the game", bot=name_bot(event.bot)))
        case pb.GameStarted():
            return plural(
                "The game starts with {count} player.",
                "The game starts with {count} players.",
                event.seat_count,
            )
        case pb.ClockExpired() if event.on_expiry == ON_EXPIRY_FORFEIT:
            return text("Seat {seat} runs out of time, and forfeits.", seat=event.seat)
        case pb.TurnTimedOut() | pb.ClockExpired():
            return text("Seat {seat} runs out of time.", seat=event.seat)
        case pb.DefaultMoveDrawn():
            return text("A move is drawn for seat {seat}, in secret.", seat=event.seat)
        case pb.SeatResigned():
            return text("Seat {seat} resigns.", seat=event.seat)
        case pb.SeatsReserved():
            return text("The seats are reserved.")
        case pb.SeatDeclined():
            return text("Seat {seat} declines the seat.", seat=event.seat)
        case pb.OfferWithdrawn():
            return text("Seat {seat} withdraws from the rematch.", seat=event.seat)
        case pb.LabelsAttached():
            return text("The game is labelled.")  # omit the labels, which could imitate "Seat 0"
        case pb.PlayerRemoved() if event.HasField("seat"):
            return text("Seat {seat} is removed, as the account was deleted.", seat=event.seat)
        case pb.PlayerRemoved():
            return text("The host's account was deleted.")
        case pb.TermsSet():
            return describe_terms(event)
        case pb.BotRemoved():
            return text("The host removes the bot from seat {seat}.", seat=event.seat)
        case pb.PlayerKicked() if event.HasField("seat"):
            return text("A player is removed from the table.")  # the seat may be another's by now
        case pb.PlayerKicked():
            return text("An operator removes the host.")
        case pb.SeatForfeited() if event.note:
            return text(
                "An operator forfeits seat {seat}: {note}", seat=event.seat, note=event.note
            )
        case pb.SeatForfeited():
            return text("An operator forfeits seat {seat}.", seat=event.seat)
        case pb.TimeGivenBack():
            time = spell_millis(event.millis)
            return text("The clocks get back {time} that an outage took.", time=time)
        case pb.AutopilotSet() if event.bot:
            clause = text("{bot} plays for seat {seat}", bot=name_bot(event.bot), seat=event.seat)
            return sentence(clause)
        case pb.AutopilotSet():
            return text("Seat {seat} takes over from the bot.", seat=event.seat)
        case pb.SeatReplaced():
            return text(
                "An operator replaces seat {seat} with {holder}.",
                seat=event.seat,
                holder=name_bot(event.bot) if event.bot else text("another player"),
            )
        case pb.TakebackRequested():
            return text("Seat {seat} asks to take a move back.", seat=event.seat)
        case pb.TakebackAnswered() if event.accept:
            return text("Seat {seat} agrees to the takeback.", seat=event.seat)
        case pb.TakebackAnswered():
            return text("Seat {seat} declines the takeback.", seat=event.seat)
        case pb.TakenBack():
            return text(
                "Seat {seat} takes a move back: play returns to event {version}.",
                seat=event.seat,
                version=event.to_version,
            )
        case pb.TimeRenewed():
            return text("Seat {seat} gets time to move again.", seat=event.seat)
        case pb.Proposed() if event.kind == PROPOSAL_KIND_DRAW:
            return text("Seat {seat} offers a draw.", seat=event.seat)
        case pb.Proposed() if event.kind == PROPOSAL_KIND_PAUSE:
            time = spell_millis(event.pause_millis)
            return text("Seat {seat} asks for a pause of {time}.", seat=event.seat, time=time)
        case pb.Proposed():
            return text("Seat {seat} asks to abort the game.", seat=event.seat)
        case pb.ProposalAnswered() if event.accept:
            return text("Seat {seat} agrees.", seat=event.seat)
        case pb.ProposalAnswered():
            return text("Seat {seat} declines.", seat=event.seat)
        case pb.Paused():
            return text("The game is paused.")
        case pb.ResumeRequested():
            return text("Seat {seat} is ready to play on.", seat=event.seat)
        case pb.Resumed():
            return text("The pause is over.")
        case pb.TimeGiven():
            return text(
                "Seat {seat} gives seat {other} {time}.",
                seat=event.seat,
                other=event.to_seat,
                time=spell_millis(event.millis),
            )
        case pb.FirstMoveMissed():
            return text("Seat {seat} runs out of time before a first move.", seat=event.seat)
        case pb.RollbackNoted():
            return text(
                "The server was restored from an earlier state, so the dice to come may be known. "
                "The game is casual from here on."
            )
    assert isinstance(event, pb.GameFinished)
    return describe_result(event.result, rules)


def describe_result(result: Result, rules: Rules[Any]) -> str:
    return describe_table_result(result) or rules.describe_result(result)


def describe_table_result(result: Result) -> str | None:
    """The stored sentence as a text that can be translated; None if the game's rules wrote it."""
    for template in results.SENTENCES:
        if (values := values_in(template, result.description)) is not None:
            return text(template, **values)
    missing = values_in("{seats} did not join in time.", result.description)
    if missing and (seats := re.findall(r"\d+", missing["seats"])):
        named = listing(text("seat {seat}", seat=seat) for seat in seats)
        return sentence(
            plural(
                "{seats} did not join in time",
                "{seats} did not join in time",
                len(seats),
                seats=named,
            )
        )
    return None


def describe_terms(terms: pb.TermsSet) -> str:
    clauses = [
        (terms.rematch_of, text("a rematch")),
        (terms.quick_match, text("a quick match")),
        (terms.rated, text("rated")),
        (terms.simultaneous, text("seats may decide at the same time")),
        (terms.HasField("clock"), describe_clock(terms.clock)),
        (terms.allow_autopilot, text("autopilots are allowed")),
        (terms.allow_takebacks, text("takebacks are allowed")),
        (terms.allow_agreements, text("agreements are allowed")),
    ]
    applying = joined("; ", [clause for applies, clause in clauses if applies])
    return text("The terms: {terms}.", terms=applying)


def describe_clock(clock: Clock) -> str:
    times = []
    if millis := clock.per_turn.ToMilliseconds():
        times.append(text("{time} free a turn", time=spell_millis(millis)))
    if millis := clock.bank.ToMilliseconds():
        times.append(text("a bank of {time}", time=spell_millis(millis)))
    if millis := clock.increment.ToMilliseconds():
        times.append(text("an increment of {time}", time=spell_millis(millis)))
    expiries = {ON_EXPIRY_BOT: name_bot(clock.bot), ON_EXPIRY_DEFAULT_MOVES: text("default moves")}
    expiry = expiries.get(clock.on_expiry, text("a forfeit"))
    return text("{times}, then {expiry}", times=joined(", ", times), expiry=expiry)
