"""Turns tables and events into API messages, without the secrets that the reader may not see."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.domain.catalog import TABLE_EVENT_TYPES, Catalog
from rapsheet.domain.language import ENGLISH, Text, translate
from rapsheet.domain.messages import pack, pack_into
from rapsheet.domain.rules import Rules, Sight, encode_offers
from rapsheet.domain.table.entry import Entry, redact
from rapsheet.domain.table.show.descriptions import (
    describe_entry,
    describe_result,
    describe_table_result,
)
from rapsheet.domain.table.show.terms import add_calls, add_terms, add_turns, set_millis
from rapsheet.domain.table.state import Occupant, TableState
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, Event, Game, GameSummary

SHORT_EVENT_BYTES = 100


def show_event(entry: Entry, rules: Rules[Any], sight: Sight, language: str = ENGLISH) -> Event:
    """The `Event` message for a reader with this sight."""
    record, envelope, payload = entry = redact(entry, sight)
    event = Event(version=envelope.version, hash=record.hash, public_bytes=record.public)
    kind: Any = type(payload)
    packed = envelope.payload
    if record.hidden or kind in TABLE_EVENT_TYPES or len(value := packed.value) > SHORT_EVENT_BYTES:
        event.payload.CopyFrom(pack(payload) if record.hidden else packed)
        event.description = translate(describe_entry(entry, rules), language)
        event.hidden_parts.extend(record.hidden)
        described = b""
    else:
        described = _encoded_description(rules.describe, kind, packed.type_url, value, language)
    event.MergeFromString(described + _encoded_time(envelope.unix_millis))
    return event


def show_game(
    table: TableState,
    player_id: str,
    sight: Sight,
    names: Mapping[str, str],
    language: str = ENGLISH,
) -> Game:
    """The `Game` message for one player. `names` maps player ids to display names."""
    game = show_table(table, sight, names, language)
    add_own(game, table, player_id, language)
    return game


def show_table(
    table: TableState, sight: Sight, names: Mapping[str, str], language: str = ENGLISH
) -> Game:
    """The part of a `Game` that is the same for all readers with this sight, so can be shared."""
    created, seating = table.config.created, table.seating
    game = Game.FromString(_encoded_seats(seating.seats, tuple(names.items())))
    game.id = table.id
    game.status = seating.status
    game.version = table.version
    game.head_hash = table.head_hash
    game.game_type = created.game_type
    game.host = created.host
    game.private = created.private
    game.scenario = created.scenario
    for seat in table.deciding:
        game.waiting_for.append(seat)
    if seating.result is not None:
        game.result.CopyFrom(seating.result)
        if language != ENGLISH:
            game.result.description = translate(describe_result(game.result, table.rules), language)
    if table.state is not None:
        view = table.rules.view(table.state, sight)
        if language != ENGLISH:
            view = table.rules.translate_view(view, language)
        pack_into(game.view, view)
    if created.move_timeout_millis:
        set_millis(game.move_timeout, created.move_timeout_millis)
    if (deadline := table.deadline) is not None:
        set_millis(game.deadline, deadline)
    if seating.labels:
        game.labels.update(seating.labels)
    if seating.terms or table.turns or seating.timeouts or seating.casual:
        add_turns(game, table)
    return game


def add_own(game: Game, table: TableState, player_id: str, language: str) -> None:
    """Adds the fields that depend on the reader: their seat, legal moves and invite code."""
    if (seat := table.seat_of(player_id)) is not None:
        add_seat(game, table, seat, language)
    if game.private and takes_invitations(table) and takes_part(table, player_id):
        game.invite_code = table.config.seed.invite_code()


def add_seat(game: Game, table: TableState, seat: int, language: str) -> None:
    """Adds `your_seat`, that seat's legal moves, and which other calls it may make."""
    game.your_seat, occupant = seat, table.seating.seats[seat]
    if not (table.deciding and occupant) or occupant.resigned:
        return
    if seat in table.deciding and not occupant.autopilot:
        game.MergeFromString(encode_offers(table.offers(seat), language))
    if table.turns:
        add_calls(game, table, seat)


def takes_invitations(table: TableState) -> bool:
    return table.seating.status == GAME_STATUS_OPEN and not table.seating.arranged


def summarise(table: TableState) -> GameSummary:
    """The `GameSummary` for feeds and lists. It holds no secret and no display name."""
    created, deadline = table.config.created, table.deadline
    summary = GameSummary(
        id=table.id,
        status=table.seating.status,
        result=table.seating.result,
        game_type=created.game_type,
        host=created.host,
        seat_count=len(table.seating.seats),
        seats=Game.FromString(_encoded_seats(table.seating.seats, ())).seats,
        waiting_for=table.deciding,
        private=created.private,
        scenario=created.scenario,
        create_time=_timestamp(table.config.created_at),
        labels=dict(table.seating.labels),
        deadline=None if deadline is None else _timestamp(deadline),
        finish_time=_timestamp(table.time) if table.finished else None,
    )
    add_terms(summary, table)
    return summary


def takes_part(table: TableState, player_id: str) -> bool:
    """Whether the player is the host, holds a seat or has one reserved."""
    is_host = bool(player_id) and player_id == table.config.created.host
    return is_host or table.seat_for(player_id) is not None


def translate_summary(summary: GameSummary, catalog: Catalog, language: str) -> None:
    """Translates the result in a stored summary, which does not name its rules version."""
    if language == ENGLISH or not summary.HasField("result"):
        return
    result, installed = summary.result, [each.rules for each in catalog.game_types]
    own = [rules.describe_result(result) for rules in installed if rules.name == summary.game_type]
    for described in (describe_table_result(result), *own):
        if isinstance(described, Text):
            result.description = translate(described, language)
            return


@lru_cache(maxsize=16_384)
def _encoded_description(
    describe: Callable[[Any], str], kind: type[Message], type_url: str, value: bytes, language: str
) -> bytes:
    """A serialised `Event` with only its payload and sentence. Cached: short events recur."""
    event = Event(description=translate(describe(kind.FromString(value)), language))
    event.payload.type_url, event.payload.value = type_url, value
    return event.SerializeToString()


@lru_cache(maxsize=64)
def _encoded_time(unix_millis: int) -> bytes:
    return Event(time=_timestamp(unix_millis)).SerializeToString()


@lru_cache(maxsize=8192)
def _encoded_seats(seats: tuple[Occupant | None, ...], names: tuple[tuple[str, str], ...]) -> bytes:
    """A serialised `Game` with only its seats. Cached: every move sends them, few change them."""
    game = Game(seat_count=len(seats))
    for seat, occupant in enumerate(seats):
        if occupant:
            game.seats.add(
                seat=seat,
                player_id=occupant.player_id,
                bot=occupant.bot,
                display_name=dict(names).get(occupant.player_id, ""),
                resigned=occupant.resigned and not (occupant.removed or occupant.timed_out),
                timed_out=occupant.timed_out,
                autopilot=occupant.autopilot,
                removed=occupant.removed,
                reserved=occupant.reserved,
            )
    return game.SerializeToString()


@lru_cache(maxsize=64)
def _timestamp(unix_millis: int) -> Timestamp:
    return Timestamp(seconds=unix_millis // 1000, nanos=unix_millis % 1000 * 1_000_000)
