"""Folds many stored events at once, for a caller that needs only the table after them."""

from collections.abc import Iterable
from functools import lru_cache

from google.protobuf.any_pb2 import Any
from google.protobuf.message import DecodeError, Message

from rapsheet.domain.catalog import TABLE_EVENT_TYPES, GameType
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import BROKEN_BYTES, Record, read_entry
from rapsheet.domain.table.evolve import check_next, end_command, evolve
from rapsheet.domain.table.state import DrawCounts, TableState
from rapsheet.storage.v1.storage_pb2 import FlatEnvelope

Run = list[tuple[FlatEnvelope, Message]]

SHORT_PAYLOAD = 128  # bytes


def fold(table: TableState, records: Iterable[Record]) -> TableState:
    """The table that `evolve` would give, event by event.

    Most events are public and change only the rules' state and the draw counts. For a run of those
    it makes no `Entry` and only one table.
    """
    game_type, head_hash = table.config.game_type, table.head_hash
    run: Run = []
    one_by_one = table.turns or table.seating.timeouts
    try:
        for record in records:
            envelope = FlatEnvelope.FromString(record.public)
            packed = envelope.payload
            plain = not (record.hidden or one_by_one) and len(packed) <= SHORT_PAYLOAD
            if plain and (payload := _own_event(game_type, packed)) is not None:
                run.append((envelope, payload))
                head_hash = record.hash
            else:
                table, run = _apply_run(table, run, head_hash), []
                entry = read_entry(record, game_type.events)
                check_next(table.version, entry.envelope.version)
                table = evolve(table, entry)
                one_by_one = table.turns or table.seating.timeouts
    except DecodeError:
        raise Unreadable(BROKEN_BYTES) from None
    return _apply_run(table, run, head_hash)


@lru_cache(maxsize=8192)
def _own_event(game_type: GameType, packed: bytes) -> Message | None:
    """None unless it is one of the rules' events. Cached, since games repeat most of them."""
    payload = Any.FromString(packed)
    payload_type = game_type.events.get(payload.type_url)
    if payload_type is None or payload_type in TABLE_EVENT_TYPES:
        return None
    return payload_type.FromString(payload.value)


def _apply_run(table: TableState, run: Run, head: bytes) -> TableState:
    if not run:
        return table
    config, seating, (public_draws, hidden_draws, with_secrets), state, version = table[:5]
    evolve_state = config.game_type.rules.evolve
    for envelope, payload in run:
        check_next(version, envelope.version)
        version += 1
        state = evolve_state(state, payload)
        public_draws += envelope.HasField("draw")
        hidden_draws += envelope.hidden_draws
    draws = DrawCounts(public_draws, hidden_draws, with_secrets)
    table = TableState(config, seating, draws, state, version, head, envelope.unix_millis, False)
    return end_command(table, head) if envelope.ends_command else table
