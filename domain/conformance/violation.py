"""The error that a failed conformance check raises, and helpers for its message."""

from google.protobuf import text_format
from google.protobuf.message import Message

from rapsheet.domain.rules import Sight


class Violation(Exception):
    """The rules broke their contract. `check` names the check, as `ConformanceError` does."""

    def __init__(self, check: str, message: str) -> None:
        super().__init__(message)
        self.check = check


def format_message(message: Message) -> str:
    """Formats a message on one line, such as `Roll(count: 2)`."""
    fields = text_format.MessageToString(message, as_one_line=True)
    return f"{message.DESCRIPTOR.name}({fields})"


def require_line(text: object, what: str) -> None:
    if not (isinstance(text, str) and text.strip() and text.isprintable()):
        raise Violation("words", f"{what} must be one line of text, and is {text!r}")


def difference(one: Message, other: Message) -> str:
    """The fields in which two messages of one type differ."""
    names = [field.name for field in one.DESCRIPTOR.fields]
    pairs = [(name, getattr(one, name), getattr(other, name)) for name in names]
    found = [f"{name} is {a} against {b}" for name, a, b in pairs if a != b]
    return " ".join("; ".join(found).split())[:600] or "a field is present in only one"


def name_reader(sight: Sight) -> str:
    return "a spectator" if sight.seat is None else f"seat {sight.seat}"
