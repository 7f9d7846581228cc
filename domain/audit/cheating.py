"""The error that a failed check raises, and helpers to compare and print messages."""

from google.protobuf import text_format
from google.protobuf.message import DecodeError, Message

SHOWN_LIMIT = 400


class Cheating(Exception):
    """A log that no honest server would have written.

    `version` is the first bad event, or None if the fault lies in no event. `what` never holds a
    secret of the game; `expected` and `found` may.
    """

    def __init__(self, version: int | None, what: str, expected: object, found: object) -> None:
        super().__init__(version, what, show(expected), show(found))
        self.version = version
        self.what = what
        self.expected = show(expected)
        self.found = show(found)

    @property
    def headline(self) -> str:
        return self.what if self.version is None else f"event {self.version}: {self.what}"

    def as_json(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("version", "what", "expected", "found")}

    def __str__(self) -> str:
        return f"{self.headline} (expected {self.expected}; found {self.found})"


def show(value: object) -> str:
    """Formats a value on one short line."""
    if isinstance(value, Message):
        text = f"{value.DESCRIPTOR.name} {{ {_as_text(value)} }}"
    else:
        text = value.hex() if isinstance(value, bytes) else str(value)
    return text[:SHOWN_LIMIT] + ("..." if len(text) > SHOWN_LIMIT else "") or "nothing"


def same(one: Message, other: Message) -> bool:
    """Whether two messages are equal once parsed, also within an `Any`. Their bytes may differ."""
    return one == other or (type(one) is type(other) and _as_text(one) == _as_text(other))


def _as_text(message: Message) -> str:
    try:
        return text_format.MessageToString(message, as_one_line=True, print_unknown_fields=True)
    except (DecodeError, RecursionError):
        return message.SerializeToString().hex()
