"""Folds many stored events at once, for a caller that needs only the table after them."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.message import DecodeError

from rapsheet.domain.catalog import TABLE_EVENT_TYPES
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import BROKEN_BYTES, Record
from rapsheet.domain.table.evolve import end_command, evolve, read_next
from rapsheet.domain.table.state import DrawCounts, TableState
from rapsheet.storage.v1.storage_pb2 import EnvelopeColumns
from rapsheet.v1.envelope_pb2 import Envelope


def fold(table: TableState, records: Sequence[Record]) -> TableState:
    """The table that `evolve` would give, event by event.

    Most events are public and change only the rules' state and the draw counts. For a run of those
    it makes no `Entry`, and only one `Envelope` and one table.
    """
    try:
        columns, first = _columns(records), table.version + 1
        in_order = columns.versions[:] == list(range(first, first + len(records)))
        if in_order and len(columns.payloads) == len(records):
            return _fold_runs(table, records, columns)
    except DecodeError:
        raise Unreadable(BROKEN_BYTES) from None
    for record in records:  # to find the damaged one
        table = evolve(table, read_next(table, record))
    return table


def _columns(records: Sequence[Record]) -> EnvelopeColumns:
    return EnvelopeColumns.FromString(b"".join([record.public for record in records]))


def _fold_runs(
    table: TableState, records: Sequence[Record], columns: EnvelopeColumns
) -> TableState:
    types, evolve_state = table.config.game_type.events, table.rules.evolve
    start, state, one_by_one = 0, table.state, table.turns or table.seating.timeouts
    for index, packed in enumerate(columns.payloads):
        event_type = None if one_by_one or records[index].hidden else types.get(packed.type_url)
        if event_type is None or event_type in TABLE_EVENT_TYPES:
            table = _after_run(table, records[start:index], state)
            table = evolve(table, read_next(table, records[index]))
            start, state, one_by_one = index + 1, table.state, table.turns or table.seating.timeouts
        else:
            state = evolve_state(state, event_type.FromString(packed.value))
    return _after_run(table, records[start:], state)


def _after_run(table: TableState, run: Sequence[Record], state: Any) -> TableState:
    """The table after a run of public events, which led the rules to `state`."""
    if not run:
        return table
    config, seating, (public_draws, hidden_draws, with_secrets), _, version = table[:5]
    columns, last, head = _columns(run), Envelope.FromString(run[-1].public), run[-1].hash
    draws = DrawCounts(
        public_draws + len(columns.draws), hidden_draws + sum(columns.hidden_draws[:]), with_secrets
    )
    version += len(run)
    table = TableState(config, seating, draws, state, version, head, last.unix_millis, False)
    return end_command(table, head) if last.ends_command else table
