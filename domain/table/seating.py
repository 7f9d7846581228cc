"""Folds table events into a game's `Seating`."""

from typing import Any

from google.protobuf.message import Message
from msgspec.structs import replace

from rapsheet.domain.table.state import Occupant, Pause, Seating
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, ON_EXPIRY_FORFEIT


def evolve_seating(seating: Seating, event: Message) -> Seating:
    match event:
        case pb.PlayerJoined():
            return _with_occupant(
                seating, event.seat, Occupant(event.player_id, "", event.client_seed)
            )
        case pb.BotAdded():
            return _with_occupant(seating, event.seat, Occupant(bot=event.bot))
        case pb.PlayerLeft():
            leaver = seating.seats[event.seat] if seating.arranged else None
            kept = leaver and Occupant(leaver.player_id, reserved=True)
            return _with_occupant(seating, event.seat, kept)
        case pb.SeatsReserved():
            return replace(
                seating,
                seats=tuple(Occupant(p, reserved=True) if p else None for p in event.player_ids),
                arranged=True,
                by_players=event.by_player,
                join_timeout_millis=event.join_timeout_millis,
            )
        case pb.SeatDeclined():
            return _changed(seating, event.seat, declined=True)
        case pb.LabelsAttached():
            return replace(seating, labels=tuple((each.key, each.value) for each in event.labels))
        case pb.GameStarted():  # free seats are dropped, so the others may be renumbered
            taken = tuple(filter(None, seating.seats))
            return replace(seating, seats=taken, status=GAME_STATUS_RUNNING)
        case pb.TurnTimedOut():
            return replace(seating, timeouts=(*seating.timeouts, event.seat))
        case pb.SeatResigned():
            return _changed(seating, event.seat, resigned=True, autopilot="")
        case pb.PlayerRemoved() if event.HasField("seat"):
            return _changed(seating, event.seat, resigned=True, removed=True, autopilot="")
        case pb.SeatForfeited():
            return _changed(seating, event.seat, resigned=True, forfeited=True, autopilot="")
        case pb.PlayerKicked():
            return replace(seating, kicked=seating.kicked | {event.player_id})
        case pb.TermsSet():
            clock = event.clock if event.HasField("clock") else None
            if event.quick_match or event.rematch_of:
                seating = replace(seating, by_players=True)
            return replace(seating, terms=event, clock=clock, simultaneous=event.simultaneous)
        case pb.ClockExpired():
            seating = replace(seating, timeouts=(*seating.timeouts, event.seat))
            if event.on_expiry == ON_EXPIRY_FORFEIT:
                return _changed(seating, event.seat, resigned=True, timed_out=True)
        case pb.AutopilotSet():
            return _changed(replace(seating, casual=True), event.seat, autopilot=event.bot)
        case pb.SeatReplaced():  # the client seed stays: the draws were fixed at the start
            if (former := seating.seats[event.seat]) and former.player_id:
                holders = seating.former_holders | {(event.seat, former.player_id)}
                seating = replace(seating, former_holders=holders)
            seating = replace(seating, casual=True)
            return _changed(
                seating, event.seat, player_id=event.player_id, bot=event.bot, autopilot=""
            )
        case pb.TakenBack() | pb.RollbackNoted():
            return replace(seating, casual=True)
        case pb.Paused():
            return replace(seating, pause=Pause(event.end_unix_millis))
        case pb.ResumeRequested() if pause := seating.pause:
            return replace(seating, pause=Pause(pause.end, (*pause.ready, event.seat)))
        case pb.Resumed():
            return replace(seating, pause=None)
        case pb.GameFinished():
            return replace(seating, status=GAME_STATUS_FINISHED, result=event.result, pause=None)
    return seating


def _with_occupant(seating: Seating, seat: int, occupant: Occupant | None) -> Seating:
    return replace(seating, seats=(*seating.seats[:seat], occupant, *seating.seats[seat + 1 :]))


def _changed(seating: Seating, seat: int, **fields: Any) -> Seating:
    occupant = seating.seats[seat]
    return _with_occupant(seating, seat, occupant and occupant._replace(**fields))
