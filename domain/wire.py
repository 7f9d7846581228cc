"""Writes single protobuf fields as bytes.

Serialised messages merge when they are joined. So a message that goes out with every move is
joined from parts, most of them cached, and is never parsed. Take field numbers from the generated
classes, as in `bytes_field(Game.VIEW_FIELD_NUMBER, view)`.
"""

from functools import lru_cache

VARINT, LENGTH_DELIMITED = 0, 2  # wire types


def bytes_field(number: int, data: bytes) -> bytes:
    """Bytes, an encoded string or a serialised message."""
    return int_field(number, len(data), LENGTH_DELIMITED) + data


@lru_cache(maxsize=16_384)
def int_field(number: int, value: int, wire_type: int = VARINT) -> bytes:
    """An integer that is not negative, an enum or a bool."""
    return _varint(number << 3 | wire_type) + _varint(value)


@lru_cache(maxsize=1024)
def millis_field(number: int, millis: int) -> bytes:
    """A `Timestamp` or a `Duration`. Both have seconds as field 1, and nanoseconds as field 2."""
    return bytes_field(number, int_field(1, millis // 1000) + int_field(2, millis % 1000 * 10**6))


def _varint(value: int) -> bytes:
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)
