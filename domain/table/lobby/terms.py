"""The terms of a new game, and the checks of those that `TermsSet` records."""

from typing import Any, NamedTuple

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from rapsheet.domain.catalog import Content, GameType
from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Invalid
from rapsheet.domain.rules import Rules, Setup
from rapsheet.domain.table.guards import require_bot
from rapsheet.domain.table.state import GameConfig
from rapsheet.v1.game_pb2 import ON_EXPIRY_BOT, ON_EXPIRY_FORFEIT, Clock, OnExpiry
from rapsheet.v1.table_pb2 import TermsSet

MIN_MILLIS = 100
MAX_MILLIS = 30 * 86_400_000


class Terms(NamedTuple):
    """The settings that a host chooses for a new game. None means the game type's default."""

    seat_count: int = 0
    options: Message | None = None
    content: Content | None = None
    scenario: str = ""
    private: bool = False
    move_timeout_millis: int = 0
    clock: Clock | None = None
    allow_autopilot: bool = False
    allow_takebacks: bool = False
    rematch_of: str = ""
    rated: bool = False
    quick_match: bool = False
    allow_agreements: bool = False  # matters only if an admin arranges the game


def recorded_terms(config: GameConfig, recorded: TermsSet | None) -> Terms:
    """The terms that would create this game again."""
    created, recorded = config.created, recorded or TermsSet()
    return Terms(
        seat_count=created.seat_count,
        options=None if created.scenario else config.options,
        content=Content(config.content, created.content),
        scenario=created.scenario,
        private=created.private,
        move_timeout_millis=created.move_timeout_millis,
        clock=recorded.clock if recorded.HasField("clock") else None,
        allow_autopilot=recorded.allow_autopilot,
        allow_takebacks=recorded.allow_takebacks,
        rematch_of=recorded.rematch_of,
        rated=recorded.rated,
        quick_match=recorded.quick_match,
        allow_agreements=recorded.allow_agreements,
    )


def terms_event(game_type: GameType, terms: Terms) -> TermsSet | None:
    """The event for terms that `GameCreated` does not hold, if there are any. Raises `Invalid`."""
    if terms.clock and terms.move_timeout_millis:
        raise _bad_clock(text("Set a clock or a move_timeout, not both."))
    event = TermsSet(
        clock=terms.clock and _complete_clock(game_type.rules, terms.clock),
        allow_autopilot=terms.allow_autopilot,
        allow_takebacks=terms.allow_takebacks,
        simultaneous=game_type.simultaneous,
        rematch_of=terms.rematch_of,
        rated=terms.rated,
        quick_match=terms.quick_match,
        allow_agreements=terms.allow_agreements,
    )
    if terms.rated and (lack := _lack_for_rating(game_type, terms, event)):
        raise Invalid("BAD_TERMS", text("A rated game needs {lack}.", lack=lack), field="rated")
    if terms.scenario and may_become_casual(event):
        message = text(
            "A campaign game allows no autopilot, takeback or clock that hands over to a bot."
        )
        raise Invalid("BAD_TERMS", message)
    return event if event.ByteSize() else None


def may_become_casual(terms: TermsSet) -> bool:
    """Whether a player can make the game casual. An admin always can."""
    return terms.allow_autopilot or terms.allow_takebacks or terms.clock.on_expiry == ON_EXPIRY_BOT


def default_bot(rules: Rules[Any]) -> str:
    return next((bot for bot in rules.bots if bot != "random"), "random")


def _lack_for_rating(game_type: GameType, terms: Terms, event: TermsSet) -> str:
    """What keeps these terms from being rated. Empty if nothing does."""
    rules, default = game_type.rules, game_type.default_content

    def completed(options: Message | None) -> Any:
        given = rules.options_type() if options is None else options
        return rules.complete_options(Setup(terms.seat_count, given, default.message, ""))

    if terms.scenario or terms.seat_count < 2:
        return text("two or more people, and no scenario")
    if terms.private:
        return text("to be public")
    if event.clock.on_expiry != ON_EXPIRY_FORFEIT:
        return text("a clock that forfeits")
    if may_become_casual(event):
        return text("to allow no autopilot and no takeback")
    if (terms.content or default).pinned != default.pinned:
        return text("the default content")
    return "" if completed(terms.options) == completed(None) else text("the default options")


def _complete_clock(rules: Rules[Any], clock: Clock) -> Clock:
    complete = Clock(on_expiry=clock.on_expiry or ON_EXPIRY_FORFEIT)
    for name in ("per_turn", "bank", "increment"):
        if millis := _millis(getattr(clock, name), name):
            getattr(complete, name).FromMilliseconds(millis)
    if complete.per_turn.ToMilliseconds() + complete.bank.ToMilliseconds() < MIN_MILLIS:
        raise _bad_clock(
            text("Give the clock a per_turn or a bank of at least 0.1 s, or leave it out.")
        )
    if clock.on_expiry not in OnExpiry.values():
        raise _bad_clock(f"Set clock.on_expiry to one of {', '.join(OnExpiry.keys()[1:])}.")
    if clock.on_expiry == ON_EXPIRY_BOT:
        complete.bot = clock.bot or default_bot(rules)
        require_bot(rules, complete.bot)
    elif clock.bot:
        raise _bad_clock("Set clock.on_expiry to ON_EXPIRY_BOT, or leave clock.bot out.")
    return complete


def _millis(duration: Duration, name: str) -> int:
    millis = (duration.seconds * 10**9 + duration.nanos) // 10**6
    if not 0 <= millis <= MAX_MILLIS:
        raise _bad_clock(text("Set clock.{name} from 0 to 30 days.", name=name))
    return millis


def _bad_clock(message: str) -> Invalid:
    return Invalid("BAD_CLOCK", message, field="clock")
