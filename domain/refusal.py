"""Errors that refuse a request. Each class is one gRPC status code; `reason` is finer."""

from typing import ClassVar, Self

from rapsheet.domain.language import ENGLISH, translate
from rapsheet.domain.locales import text

QUOTE_LIMIT = 60


class Refusal(Exception):
    """A refused request. `reason` is a stable code; the message says what to do about it."""

    code: ClassVar[str]

    def __init__(self, reason: str, message: str, **metadata: object) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
        self.metadata = {name: str(value) for name, value in metadata.items()}

    def translated(self, language: str) -> Self:
        """A copy with its message in that language, since several callers may share a refusal."""
        if language == ENGLISH:
            return self
        message = translate(self.message, language)
        copy = type(self).__new__(type(self), message)
        vars(copy).update(vars(self), message=message)
        return copy


class Invalid(Refusal):
    code = "INVALID_ARGUMENT"


class Unauthenticated(Refusal):
    code = "UNAUTHENTICATED"


class Forbidden(Refusal):
    code = "PERMISSION_DENIED"


class NotFound(Refusal):
    code = "NOT_FOUND"


class NotNow(Refusal):
    code = "FAILED_PRECONDITION"


class Stale(Refusal):
    code = "ABORTED"


class Reused(Refusal):
    code = "ALREADY_EXISTS"


class Exhausted(Refusal):
    code = "RESOURCE_EXHAUSTED"


class Unavailable(Refusal):
    code = "UNAVAILABLE"


class RuleError(NotNow):
    """A move that the rules forbid. `rule` is its number on the game's rules page."""

    def __init__(self, rule: str, message: str) -> None:
        message = text("Rule {rule}: {message}.", rule=rule, message=message)
        super().__init__("ILLEGAL_MOVE", message, rule=rule)
        self.rule = rule


class Unreadable(Unavailable):
    """A damaged log, or one with an event, rules version or content that is not known here."""

    def __init__(self, what: str) -> None:
        super().__init__(
            "UNREADABLE_GAME", text("This installation cannot read {what}.", what=what)
        )


class RulesMissing(Unreadable):
    """The game's log may be sound, but its rules are not installed in that version."""

    def __init__(self, name: str, version: int) -> None:
        super().__init__(f"version {version} of the rules of {quote(name)}")
        self.rules = name, version


def quote(text: str) -> str:
    """Shortens and escapes a caller's text, so that it is safe to repeat in a message."""
    return ascii(text[:QUOTE_LIMIT]) + ("..." if len(text) > QUOTE_LIMIT else "")
