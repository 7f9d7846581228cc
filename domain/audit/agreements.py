"""Checks, without a game's rules, its draws, aborts, pauses and gifts of time."""

from collections.abc import Mapping

from google.protobuf.message import Message

from rapsheet.domain.catalog import TABLE_EVENT_TYPES
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.seating import evolve_seating
from rapsheet.domain.table.state import Seating
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import PROPOSAL_KIND_ABORT, PROPOSAL_KIND_DRAW, PROPOSAL_KIND_PAUSE

Players = Mapping[int, str]  # player id by seat; empty for a bot or if out

ENDINGS = {"agreed_draw": PROPOSAL_KIND_DRAW, "aborted": PROPOSAL_KIND_ABORT}
TERMS_AND_PAUSES = pb.TermsSet, pb.SeatsReserved, pb.Paused, pb.ResumeRequested, pb.Resumed


class AgreementChecker:
    """The part of `ConsentChecker` for what comes of a proposal. That class counts the answers."""

    def __init__(self) -> None:
        self.follows_moves = False  # whether `see` needs the game's own events too
        self._seating = Seating(())  # only its terms and its pause are kept
        self._bots: set[int] = set()  # the bots' seats that are in play
        self._unmoved: set[int] = set()  # only the rules can tell which bot moved, so bots stay

    def see(
        self, entry: Entry, previous: Entry | None, players: Players, agreed: Message | None
    ) -> str | None:
        """What is wrong with the event, if anything. `agreed` is a request that all accepted."""
        if previous is None:
            return None
        _, envelope, event = entry
        if type(event) in TABLE_EVENT_TYPES:
            proposal = agreed if isinstance(agreed, pb.Proposed) else pb.Proposed()
            problem = self._problem(entry, previous, players, proposal)
            self._follow(event, players)
        else:
            is_move = previous.envelope.ends_command
            problem = "it is a move in a pause" if is_move and self._seating.pause else None
            if is_move and envelope.actor:
                self._unmoved -= {seat for seat in players if players[seat] == envelope.actor}
        self.follows_moves = bool(self._unmoved - self._bots or self._seating.pause)
        return problem

    def _problem(
        self, entry: Entry, previous: Entry, players: Players, agreed: pb.Proposed
    ) -> str | None:
        (_, envelope, event), seating = entry, self._seating
        people = {seat for seat in players if players[seat]}
        seat = getattr(event, "seat", -1)
        own = seat in people and players[seat] == envelope.actor
        match event:
            case pb.Proposed():
                if not (own and seating.allow_agreements):
                    return "the player or the terms do not allow this proposal"
                if {*event.asked} != people - {seat} and not self._is_early_abort(event):
                    return "it does not ask every other player"
            case pb.Paused():
                end = envelope.unix_millis + agreed.pause_millis
                if agreed.kind != PROPOSAL_KIND_PAUSE or event.end_unix_millis != end:
                    return "not every player has agreed to this pause"
            case pb.ResumeRequested() if not (own and seating.pause):
                return "it is not a player's own word in a pause"
            case pb.Resumed():
                pause = seating.pause
                if not pause or (envelope.unix_millis < pause.end and people - {*pause.ready}):
                    return "the pause is not over, and not every player is ready"
            case pb.TurnTimedOut() | pb.ClockExpired() | pb.FirstMoveMissed() if seating.pause:
                return "time runs out in a pause"
            case pb.TimeGiven():
                if not (own and seating.allow_agreements and seating.clock):
                    return "the player or the terms do not allow this gift of time"
                if event.to_seat not in people - {seat}:
                    return "it does not give the time to another player"
            case pb.TimeRenewed():
                taken = previous.payload
                if own or not (isinstance(taken, pb.TakenBack) and taken.seat == seat):
                    return "it does not follow a takeback that a rival granted"
            case pb.FirstMoveMissed():
                if not (seating.clock and seating.by_players and seat in self._unmoved):
                    return "the seat has moved, or the terms do not allow this abort"
            case pb.GameFinished() if kind := ENDINGS.get(event.result.reason):
                if not self._may_end(kind, previous, people, agreed):
                    return "not every player has agreed to this ending"
        return None

    def _is_early_abort(self, event: pb.Proposed) -> bool:
        is_early = self._seating.by_players and bool(self._unmoved)
        return is_early and event.kind == PROPOSAL_KIND_ABORT and not event.asked

    def _may_end(self, kind: int, previous: Entry, people: set[int], agreed: pb.Proposed) -> bool:
        if type(previous.payload) not in TABLE_EVENT_TYPES:
            return not previous.envelope.ends_command  # the rules may have a reason of that name
        if isinstance(previous.payload, pb.FirstMoveMissed):
            return kind == PROPOSAL_KIND_ABORT
        all_are_people = len(people) > 1 and not self._bots
        return agreed.kind == kind and (all_are_people or self._is_early_abort(agreed))

    def _follow(self, event: Message, players: Players) -> None:
        if isinstance(event, TERMS_AND_PAUSES):
            self._seating = evolve_seating(self._seating, event)
        match event:
            case pb.GameStarted():
                holders = [players[seat] for seat in sorted(players)]
                self._bots = {seat for seat, player in enumerate(holders) if not player}
                self._unmoved = set(range(len(holders)))
            case pb.SeatReplaced():
                self._bots = self._bots | {event.seat} if event.bot else self._bots - {event.seat}
            case pb.TurnTimedOut() | pb.ClockExpired():
                self._unmoved.discard(event.seat)
            case pb.SeatResigned() | pb.PlayerRemoved() | pb.SeatForfeited():
                self._bots.discard(event.seat)
                self._unmoved.discard(event.seat)
