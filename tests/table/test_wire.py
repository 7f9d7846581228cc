"""Fields that are written as bytes read back through protobuf itself."""

import pytest

from rapsheet.domain.wire import bytes_field, int_field, millis_field
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.game_pb2 import Game

EDGES = [2**bits + step for bits in (7, 14, 21) for step in (-1, 0)]


@pytest.mark.parametrize("size", [1, *EDGES])
def test_bytes_of_any_length_are_written_as_protobuf_writes_them(size):
    written = bytes_field(Game.INVITE_CODE_FIELD_NUMBER, b"x" * size)  # its tag takes two bytes

    assert written == Game(invite_code="x" * size).SerializeToString()


@pytest.mark.parametrize("value", [1, *EDGES, 2**64 - 1])
def test_an_integer_is_written_as_protobuf_writes_it(value):
    written = int_field(Envelope.UNIX_MILLIS_FIELD_NUMBER, value)

    assert written == Envelope(unix_millis=value).SerializeToString()


@pytest.mark.parametrize("millis", [0, 1, 999, 1000, 1_900_000_000_123])
def test_milliseconds_become_a_timestamp_or_a_duration(millis):
    numbers = Game.DEADLINE_FIELD_NUMBER, Game.MOVE_TIMEOUT_FIELD_NUMBER
    game = Game.FromString(b"".join(millis_field(number, millis) for number in numbers))

    assert game.HasField("deadline")
    assert game.deadline.ToMilliseconds() == game.move_timeout.ToMilliseconds() == millis
