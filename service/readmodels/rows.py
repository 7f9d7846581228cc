"""How a plug-in's read model is stored, so that `ListRows` reads only the rows of its page.

Each key has an entry in the index, and a count, a value or both. Their prefixes keep a plug-in's
keys from meeting each other's kind, or the model's own bookkeeping.
"""

import operator
from collections import Counter
from collections.abc import Iterable

from rapsheet.projections.model import Add, Change, Index, Put, Score, Unindex

LISTED, COUNT, VALUE = "r/", "c/", "v/"
MAX_KEY_BYTES = 256
MAX_VALUE_BYTES = 65_536
MAX_COUNT = 2**53  # Lua counts in doubles
# For one update. They also end a fold that would yield for ever.
MAX_CHANGES, MAX_BYTES = 100_000, 2**20
MAX_KEYS = 10_000  # for one update, since that is never split over two commits
# Redis serves no move while it applies a commit. So a commit takes no further game, and no further
# partition, once its changes have this `weight`.
COMMIT_WEIGHT = 4000
BYTES_PER_WEIGHT = 256


def weight(changes: Iterable[Change]) -> int:
    return sum(1 + len(c.value) // BYTES_PER_WEIGHT if type(c) is Put else 1 for c in changes)


def stored_changes(changes: Iterable[object]) -> list[Change]:
    """Checks what a fold gave, and turns it into changes of the stored model."""
    counts, values, listed = Counter[str](), dict[str, bytes](), dict[str, bool]()
    for number, change in enumerate(changes):
        if number == MAX_CHANGES:
            raise ValueError(f"a fold may give {MAX_CHANGES:,} changes for one update")
        match change:
            case Add(row, amount):
                counts[key := _key(row)] += operator.index(amount)
            case Score(shelf, member, amount):
                counts[key := _key(shelf + member)] += operator.index(amount)
            case Put(row, value):
                values[key := _key(row)] = _value(value)
            case Index(entry) | Unindex(entry):
                key = _key(entry)
            case _:
                raise TypeError(f"a fold gives changes such as Add, not {type(change).__name__}")
        listed[key] = not isinstance(change, Unindex)
    if len(listed) > MAX_KEYS:
        raise ValueError(f"a fold may name {MAX_KEYS:,} keys for one update")
    if any(abs(amount) > MAX_COUNT for amount in counts.values()):
        raise ValueError("an amount may be 2**53 at most")
    if sum(map(len, [*listed, *values.values()])) > MAX_BYTES:
        raise ValueError(f"the keys and values for one update may have {MAX_BYTES:,} bytes")
    return [
        *(Add(COUNT + key, amount) for key, amount in counts.items()),
        *(Put(VALUE + key, value) for key, value in values.items()),
        *((Index if shown else Unindex)(LISTED + key) for key, shown in listed.items()),
    ]


def _key(key: object) -> str:
    if not isinstance(key, str):
        raise TypeError(f"a key is a str, not {type(key).__name__}")
    if not 0 < len(encoded := key.encode()) <= MAX_KEY_BYTES:
        raise ValueError(f"a key has from 1 to {MAX_KEY_BYTES} bytes, not {len(encoded)}")
    return encoded.decode()  # a plain str: the server must not unpickle a plug-in's class


def _value(value: object) -> bytes:
    if isinstance(value, str):
        value = value.encode()
    if not isinstance(value, bytes):
        raise TypeError(f"a value is bytes, not {type(value).__name__}")
    if len(value) > MAX_VALUE_BYTES:
        raise ValueError(f"a value may have {MAX_VALUE_BYTES:,} bytes, not {len(value):,}")
    return bytes(value)
