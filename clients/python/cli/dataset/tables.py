"""The tables of a dataset, and the rows that one finished game adds to them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from google.protobuf.message import Message

from rapsheet.client.cli.dataset.columns import (
    Kind,
    MapOf,
    Reader,
    Scalar,
    as_json,
    columns_of,
    distinct,
)
from rapsheet.domain.audit.seal import Seal, key_id
from rapsheet.domain.catalog import TABLE_EVENT_TYPES, TABLE_EVENTS, Catalog
from rapsheet.domain.ledger.results import ResultReader
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.state import TableState
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import Result

BOOLEAN, INTEGER, TEXT, TIME = Scalar.BOOLEAN, Scalar.INTEGER, Scalar.TEXT, Scalar.TIME
EPOCH = datetime(1970, 1, 1)
SHARED = ""  # in place of a game type's name, for what all games have
WITHHELD = {(pb.GameCreated, "seed")}  # a private game's invite code follows from its seed
WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")

Row = tuple[Any, ...]
Rows = dict[str, list[Row]]  # by table
Columns = dict[str, Kind]

RESULT = list(columns_of(Result.DESCRIPTOR))
GAMES: Columns = {
    "game_id": TEXT,
    "game_type": TEXT,
    "rules_version": INTEGER,
    "content": TEXT,
    "scenario": TEXT,
    "options": TEXT,
    "labels": MapOf(TEXT, TEXT),
    "seat_count": INTEGER,
    "private": BOOLEAN,
    "rated": BOOLEAN,
    "casual": BOOLEAN,
    "create_time": TIME,
    "start_time": TIME,
    "finish_time": TIME,
    **{each.name: each.kind for each in RESULT},
    "event_count": INTEGER,
    "head_hash": TEXT,
    "key_id": TEXT,
}
SEATS: Columns = {
    "game_id": TEXT,
    "seat": INTEGER,
    "player_id": TEXT,
    "bot": TEXT,
    "won": BOOLEAN,
    "left_early": BOOLEAN,
    "had_stand_in": BOOLEAN,
}
EVENT_KEY: Columns = {"game_id": TEXT, "version": INTEGER, "taken_back": BOOLEAN}
EVENTS: Columns = EVENT_KEY | {"type": TEXT, "time": TIME, "seat": INTEGER, "actor": TEXT}
MAIN_TABLES = {"games": GAMES, "seats": SEATS, "events": EVENTS}


class EventTable(NamedTuple):
    name: str
    readers: list[Reader]  # for the columns after `EVENT_KEY`
    seat: Reader


class Layout:
    """Every table that the installed games can fill. Its names do not depend on what is read."""

    def __init__(self, catalog: Catalog) -> None:
        owned = [(SHARED, each) for each in TABLE_EVENTS.values()]
        for rules in (each.rules for each in catalog.game_types):
            owned += [(rules.name, each) for each in rules.event_types]
        owned = list(dict.fromkeys(owned))  # the versions of a game share most events
        names = distinct([*MAIN_TABLES, *(_table_name(*each) for each in owned)])
        self.columns = dict(MAIN_TABLES)  # by table
        self.owners = dict.fromkeys(MAIN_TABLES, SHARED)  # by table: the game type that has it
        self._events = {
            (owner, event): self._add(name, owner, event)
            for name, (owner, event) in zip(names[len(MAIN_TABLES) :], owned, strict=True)
        }

    def table_of(self, game_type: str, event: type[Message]) -> EventTable:
        return self._events[SHARED if event in TABLE_EVENT_TYPES else game_type, event]

    def _add(self, name: str, owner: str, event: type[Message]) -> EventTable:
        own = [each for each in columns_of(event.DESCRIPTOR) if (event, each.name) not in WITHHELD]
        names = distinct([*EVENT_KEY, *(each.name for each in own)])
        kinds = [*EVENT_KEY.values(), *(each.kind for each in own)]
        self.columns[name], self.owners[name] = dict(zip(names, kinds, strict=True)), owner
        seats = (each.read for each in own if (each.name, each.kind) == ("seat", INTEGER))
        return EventTable(name, [each.read for each in own], next(seats, lambda _: None))


@cache
def installed_layout() -> Layout:
    return Layout(installed_games())


def rows_of(layout: Layout, entries: Sequence[Entry], table: TableState, seal: Seal) -> Rows:
    """The rows of a finished game. `table` is its state after the last of `entries`."""
    rows: Rows = defaultdict(list)
    rows["games"].append(_in_order(GAMES, _game(entries, table, seal)))
    rows["seats"] += [_in_order(SEATS, seat) for seat in _seats(entries, table)]
    game_id, game_type, undone = table.id, table.rules.name, _taken_back(entries)
    for version, (_, envelope, payload) in enumerate(entries, start=1):
        name, readers, seat = layout.table_of(game_type, type(payload))
        key, time = (game_id, version, version in undone), _time(envelope.unix_millis)
        rows["events"].append((*key, name, time, seat(payload), envelope.actor or None))
        rows[name].append((*key, *[read(payload) for read in readers]))
    return rows


def _table_name(owner: str, event: type[Message]) -> str:
    """Such as `player_joined` or `chase_car_driven`. It is fit for a file's name, and for SQL."""
    words = WORD_START.sub("_", event.DESCRIPTOR.name)
    return re.sub(r"\W+", "_", f"{owner}_{words}").strip("_").lower()


def _game(entries: Sequence[Entry], table: TableState, seal: Seal) -> dict[str, object]:
    created, seating, ratings = table.config.created, table.seating, ResultReader()
    assert seating.result is not None
    for entry in entries if seating.terms and seating.terms.rated else ():
        ratings.see_envelope(entry.envelope)
    starts = (each.envelope for each in entries if isinstance(each.payload, pb.GameStarted))
    return {
        "game_id": table.id,
        "game_type": created.game_type,
        "rules_version": created.rules_version,
        "content": created.content.name,
        "scenario": created.scenario or None,
        "options": as_json(table.config.options),
        "labels": dict(seating.labels),
        "seat_count": len(seating.seats),
        "private": created.private,
        "rated": ratings.result() is not None,
        "casual": seating.casual,
        "create_time": _time(table.config.created_at),
        "start_time": next((_time(each.unix_millis) for each in starts), None),
        "finish_time": _time(table.time),
        **{each.name: each.read(seating.result) for each in RESULT},
        "event_count": table.version,
        "head_hash": table.head_hash.hex(),
        "key_id": key_id(seal.public_key),
    }


def _seats(entries: Sequence[Entry], table: TableState) -> Iterator[dict[str, object]]:
    """Each seat that is taken or reserved, with its last holder."""
    assert table.seating.result is not None
    events = (each.payload for each in entries)
    stand_ins = {e.seat for e in events if isinstance(e, pb.AutopilotSet | pb.SeatReplaced)}
    for seat, holder in enumerate(table.seating.seats):
        if holder:
            yield {
                "game_id": table.id,
                "seat": seat,
                "player_id": holder.player_id or None,
                "bot": holder.bot or None,
                "won": seat in table.seating.result.winners,
                "left_early": holder.resigned,
                "had_stand_in": seat in stand_ins,
            }


def _taken_back(entries: Sequence[Entry]) -> set[int]:
    """The versions that takebacks undid. Only the rules' events are undone, not the table's."""
    return {
        undone.envelope.version
        for _, envelope, payload in entries
        if isinstance(payload, pb.TakenBack)
        for undone in entries[payload.to_version : envelope.version]
        if type(undone.payload) not in TABLE_EVENT_TYPES
    }


def _in_order(columns: Columns, values: dict[str, object]) -> Row:
    return tuple(values[name] for name in columns)


def _time(unix_millis: int) -> datetime:
    return EPOCH + timedelta(milliseconds=unix_millis)
