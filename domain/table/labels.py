"""The limits of labels: an integrator's own ids, which stay in a game's log for good."""

from collections.abc import Collection

from rapsheet.domain.refusal import Invalid, quote
from rapsheet.domain.text import CONTROLS

MAX_LABELS = 8
MAX_LABEL_LENGTH = 64  # of a key, and of a value


def check_labels(labels: Collection[tuple[str, str]]) -> None:
    """Raises `Invalid` for keys and values that no game may have."""
    if len(labels) > MAX_LABELS:
        message = f"Give at most {MAX_LABELS} labels, not {len(labels)}."
        raise Invalid("TOO_MANY_LABELS", message, field="labels")
    if len({key for key, _ in labels if key}) < len(labels):
        raise Invalid("MALFORMED", "Give each of the labels a key of its own.", field="labels")
    for key, value in labels:
        if max(len(key), len(value)) > MAX_LABEL_LENGTH:
            message = (
                f"Keep the key and value of the label {quote(key[:20])} "
                f"to {MAX_LABEL_LENGTH} characters each."
            )
            raise Invalid("TOO_LONG", message, field="labels")
        if CONTROLS.search(key + value):
            message = f"Leave control characters out of the label {quote(key[:20])}."
            raise Invalid("MALFORMED", message, field="labels")
