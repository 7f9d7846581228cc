"""Checks, without a game's rules, that the terms and the players allowed each table event."""

from rapsheet.domain.audit.agreements import AgreementChecker
from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.catalog import TABLE_EVENT_TYPES
from rapsheet.domain.table.entry import Entry
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import ON_EXPIRY_BOT, ON_EXPIRY_FORFEIT

# Any other event ends a takeback request or a proposal.
KEEP_REQUEST = (
    pb.TakebackRequested,
    pb.TakebackAnswered,
    pb.Proposed,
    pb.ProposalAnswered,
    pb.ResumeRequested,
    pb.Resumed,
    pb.TimeGiven,
    pb.AutopilotSet,
    pb.TimeGivenBack,
    pb.RollbackNoted,
)
BARRIERS = (
    pb.SeatResigned,
    pb.PlayerRemoved,
    pb.SeatForfeited,
    pb.TurnTimedOut,
    pb.ClockExpired,
    pb.SeatReplaced,
    pb.Paused,
)


class ConsentChecker:
    """Call `see` with every event. It does not check the clocks' times: that needs the rules."""

    def __init__(self) -> None:
        self._terms = pb.TermsSet()
        self._players: dict[int, str] = {}  # player id by seat; empty for a bot or if out
        self._host = ""
        self._started = False
        self._kicked: set[str] = set()
        self._previous: Entry | None = None
        self._created = False  # whether the first command has ended
        self._earliest = 0  # no takeback returns to a version before this
        # The version of each actor's last move. The key "" also covers draws and secrets.
        self._last_news: dict[str, int] = {}
        self._request: pb.TakebackRequested | pb.Proposed | None = None
        self._unanswered: set[int] = set()
        self._agreements = AgreementChecker()

    def see(self, entry: Entry) -> None:
        table_event = type(entry.payload) in TABLE_EVENT_TYPES
        problem = self._problem(entry) if table_event else None
        if table_event or self._agreements.follows_moves:
            agreed = None if self._unanswered else self._request
            problem = problem or self._agreements.see(entry, self._previous, self._players, agreed)
        if problem:
            raise Cheating(entry.envelope.version, problem, "no such event", entry.payload)
        if table_event or self._terms.allow_takebacks or self._request is not None:
            self._follow(entry)
        self._previous, self._created = entry, self._created or entry.envelope.ends_command

    def _problem(self, entry: Entry) -> str | None:
        _, envelope, event = entry
        terms, previous = self._terms, self._previous
        holder = self._players.get(getattr(event, "seat", -1))
        own = bool(holder) and holder == envelope.actor
        match event:
            case pb.TermsSet() if self._created:
                return "it sets terms after the game was created"
            case pb.ClockExpired() | pb.TimeGivenBack() if not terms.HasField("clock"):
                return "the game has no clock"
            case pb.TimeGivenBack() if previous:
                if event.millis > envelope.unix_millis - previous.envelope.unix_millis:
                    return "it gives back more time than has passed"
            case pb.SeatForfeited() | pb.PlayerKicked() | pb.PlayerJoined():
                return self._removal_problem(event, envelope.actor)
            case pb.AutopilotSet():
                expired = pb.ClockExpired(seat=event.seat, on_expiry=ON_EXPIRY_BOT)
                if previous and previous.payload == expired:
                    allowed = terms.clock.on_expiry == ON_EXPIRY_BOT
                else:
                    allowed = own and (terms.allow_autopilot or not event.bot)
                if not allowed:
                    return "the player or the terms do not allow this autopilot"
            case pb.TakebackRequested():
                if not (own and terms.allow_takebacks):
                    return "the player or the terms do not allow this takeback"
                return self._request_problem(event, envelope.actor, envelope.version)
            case pb.ProposalAnswered() if not (event.accept or holder):
                return None  # a bot declines
            case pb.TakebackAnswered() | pb.ProposalAnswered():
                answers = isinstance(self._request, pb.Proposed) == isinstance(
                    event, pb.ProposalAnswered
                )
                if not (own and answers and event.seat in self._unanswered):
                    return "it is not the answer of a player who was asked"
            case pb.TakenBack():
                request = self._request
                asked = isinstance(request, pb.TakebackRequested) and (
                    request.seat,
                    request.to_version,
                )
                if asked != (event.seat, event.to_version) or self._unanswered:
                    return "not every player has agreed to this takeback"
        return None

    def _removal_problem(self, event: object, actor: str) -> str | None:
        """A log cannot show that a moderator asked for a removal, only that no player made it."""
        match event:
            case pb.SeatForfeited() if actor or not self._started:
                return "only the server forfeits a seat, and only after the start"
            case pb.PlayerKicked() if self._started or actor not in ("", self._host):
                return "only the host or the server removes a player, and only before the start"
            case pb.PlayerJoined() if event.player_id in self._kicked:
                return "it seats a player who was removed"
        return None

    def _request_problem(self, event: pb.TakebackRequested, actor: str, version: int) -> str | None:
        if not self._earliest <= event.to_version < version:
            return "it goes back past the start, a resignation, a timeout or a replacement"
        news = [at for source, at in self._last_news.items() if source != actor]
        others = {seat for seat, player in self._players.items() if player not in ("", actor)}
        if max(news, default=0) > event.to_version and not others <= set(event.asked):
            return "it does not ask every player, though a draw, secret or rival's move followed"
        return None

    def _follow(self, entry: Entry) -> None:
        _, envelope, event = entry
        version = envelope.version
        if not isinstance(event, KEEP_REQUEST):
            self._request, self._unanswered = None, set()
        if isinstance(event, (*BARRIERS, pb.GameStarted)):
            self._earliest = version
        if envelope.HasField("draw") or envelope.hidden_draws or envelope.audiences:
            self._last_news[""] = version
        elif type(event) not in TABLE_EVENT_TYPES:
            self._last_news[envelope.actor] = version
        self._follow_table(event)

    def _follow_table(self, event: object) -> None:
        players = self._players
        match event:
            case pb.GameCreated():
                self._host = event.host
            case pb.TermsSet():
                self._terms = event
            case pb.PlayerKicked():
                self._kicked.add(event.player_id)
            case pb.PlayerJoined() | pb.SeatReplaced():
                players[event.seat] = event.player_id
            case pb.BotAdded() | pb.SeatResigned() | pb.SeatForfeited():
                players[event.seat] = ""
            case pb.ClockExpired() if event.on_expiry == ON_EXPIRY_FORFEIT:
                players[event.seat] = ""
            case pb.PlayerRemoved() if event.HasField("seat"):
                players[event.seat] = ""
            case pb.PlayerLeft():
                players.pop(event.seat, None)
            case pb.GameStarted():
                self._started = True
                self._players = dict(enumerate(players[seat] for seat in sorted(players)))
            case pb.TakebackRequested() | pb.Proposed():
                self._request, self._unanswered = event, set(event.asked)
            case pb.TakebackAnswered() | pb.ProposalAnswered() if event.accept:
                self._unanswered.discard(event.seat)
            case pb.TakebackAnswered() | pb.ProposalAnswered():
                self._request, self._unanswered = None, set()
