"""Turns tables and events into API messages, without the secrets that the reader may not see.

An `encode` function returns a serialised message, and its `show` twin a parsed one.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.catalog import TABLE_EVENT_TYPES, Catalog
from rapsheet.domain.language import ENGLISH, Text, translate
from rapsheet.domain.messages import pack, type_url
from rapsheet.domain.rules import Rules, Sight, encode_offers
from rapsheet.domain.table.entry import Entry, redact
from rapsheet.domain.table.show.descriptions import (
    describe_entry,
    describe_result,
    describe_table_result,
)
from rapsheet.domain.table.show.turns import (
    add_agreements,
    encode_agreements,
    encode_calls,
    encode_times,
)
from rapsheet.domain.table.state import Occupant, TableState
from rapsheet.domain.wire import bytes_field, int_field, millis_field
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, Event, Game, GameSummary, Seat

SHORT_EVENT_BYTES = 100


def show_event(entry: Entry, rules: Rules[Any], sight: Sight, language: str = ENGLISH) -> Event:
    return Event.FromString(encode_event(entry, rules, sight, language))


def encode_event(entry: Entry, rules: Rules[Any], sight: Sight, language: str) -> bytes:
    """The `Event` for a reader with this sight."""
    (public, hidden, own_hash), envelope, payload = entry = redact(entry, sight)
    kind: Any = type(payload)
    value = envelope.payload.value
    if hidden or kind in TABLE_EVENT_TYPES or len(value) > SHORT_EVENT_BYTES:
        described = Event(
            payload=pack(payload) if hidden else envelope.payload,
            description=translate(describe_entry(entry, rules), language),
            hidden_parts=hidden,
        ).SerializeToString()
    else:
        described = _encoded_description(rules.describe, kind, value, language)
    parts = (
        int_field(Event.VERSION_FIELD_NUMBER, envelope.version),
        bytes_field(Event.HASH_FIELD_NUMBER, own_hash),
        described,
        millis_field(Event.TIME_FIELD_NUMBER, envelope.unix_millis),
        bytes_field(Event.PUBLIC_BYTES_FIELD_NUMBER, public),
    )
    return b"".join(parts)


def show_game(
    table: TableState,
    player_id: str,
    sight: Sight,
    names: Mapping[str, str],
    language: str = ENGLISH,
) -> Game:
    """The `Game` for one player. `names` maps player ids to display names."""
    shared = TableEncoder(table, names).encode(table, sight, language)
    return Game.FromString(shared + encode_own(table, player_id, language))


class TableEncoder:
    """Encodes the tables of a game that have one seating, and keeps what they have in common."""

    def __init__(self, table: TableState, names: Mapping[str, str]) -> None:
        self._seating, self._names = table.seating, names
        timeouts = table.seating.timeouts
        self._seats = {
            seat: _encoded_seat(seat, each, names.get(each.player_id, ""), timeouts.count(seat))
            for seat, each in enumerate(table.seating.seats)
            if each
        }
        game = Game()
        _add_terms(game, table)
        if timeout := table.config.created.move_timeout_millis:
            game.move_timeout.FromMilliseconds(timeout)
        self._common = game.SerializeToString()

    def fits(self, table: TableState, names: Mapping[str, str]) -> bool:
        return table.seating is self._seating and names == self._names

    def encode(self, table: TableState, sight: Sight, language: str) -> bytes:
        """The part of a `Game` that is the same for all readers with this sight."""
        seating, rules = self._seating, table.rules
        parts = [
            self._common,
            int_field(Game.VERSION_FIELD_NUMBER, table.version),
            bytes_field(Game.HEAD_HASH_FIELD_NUMBER, table.head_hash),
        ]
        for seat in table.deciding:
            parts.append(int_field(Game.WAITING_FOR_FIELD_NUMBER, seat))
        for seat, holder in self._seats.items():
            times = encode_times(table, seat) if seating.clock or seating.simultaneous else b""
            parts.append(bytes_field(Game.SEATS_FIELD_NUMBER, holder + times))
        if table.state is not None:
            view = pack(show_view(table, sight, language))
            parts.append(bytes_field(Game.VIEW_FIELD_NUMBER, view.SerializeToString()))
        if (deadline := table.deadline) is not None:
            parts.append(millis_field(Game.DEADLINE_FIELD_NUMBER, deadline))
        if table.turns and (table.turns.request or seating.pause):
            parts.append(encode_agreements(table))
        if seating.result is not None:
            ended = Game(result=seating.result)
            if language != ENGLISH:
                ended.result.description = translate(describe_result(ended.result, rules), language)
            parts.append(ended.SerializeToString())
        return b"".join(parts)


def show_view(table: TableState, sight: Sight, language: str) -> Message:
    """The position of a game that has started, with its sentences in the reader's language."""
    view = table.rules.view(table.state, sight)
    return view if language == ENGLISH else table.rules.translate_view(view, language)


def encode_own(table: TableState, player_id: str, language: str) -> bytes:
    """The part of a `Game` that depends on the reader: their seat, legal moves and invite code."""
    seat = table.seat_of(player_id)
    own = b"" if seat is None else encode_choices(table, seat, language)
    if seat is None and player_id in table.seating.kicked:
        own += Game(kicked=True).SerializeToString()
    if takes_invitations(table) and table.config.created.private and takes_part(table, player_id):
        own += Game(invite_code=table.config.seed.invite_code()).SerializeToString()
    return own


def encode_choices(table: TableState, seat: int, language: str) -> bytes:
    """A `Game` with `your_seat`, that seat's legal moves, and which other calls it may make."""
    own, occupant = int_field(Game.YOUR_SEAT_FIELD_NUMBER, seat), table.seating.seats[seat]
    if not ((table.deciding or table.seating.pause) and occupant) or occupant.resigned:
        return own
    if seat in table.deciding and not occupant.autopilot:
        own += encode_offers(table.offers(seat), language)
    return own + encode_calls(table, seat)


def takes_invitations(table: TableState) -> bool:
    return table.seating.status == GAME_STATUS_OPEN and not table.seating.arranged


def summarise(table: TableState) -> GameSummary:
    """The `GameSummary` for feeds and lists. It holds no secret and no display name."""
    summary = GameSummary(waiting_for=table.deciding, result=table.seating.result)
    _add_terms(summary, table)
    if table.turns and (table.turns.request or table.seating.pause):
        add_agreements(summary, table)
    parts = [millis_field(GameSummary.CREATE_TIME_FIELD_NUMBER, table.config.created_at)]
    for seat, occupant in enumerate(table.seating.seats):
        if occupant:
            holder = _encoded_seat(seat, occupant, "", 0)
            parts.append(bytes_field(GameSummary.SEATS_FIELD_NUMBER, holder))
    if (deadline := table.deadline) is not None:
        parts.append(millis_field(GameSummary.DEADLINE_FIELD_NUMBER, deadline))
    if table.finished:
        parts.append(millis_field(GameSummary.FINISH_TIME_FIELD_NUMBER, table.time))
    summary.MergeFromString(b"".join(parts))
    return summary


def takes_part(table: TableState, player_id: str) -> bool:
    """Whether the player is the host, holds a seat or has one reserved."""
    is_host = bool(player_id) and player_id == table.config.created.host
    return is_host or table.seat_for(player_id) is not None


def translate_summary(summary: GameSummary, catalog: Catalog, language: str) -> None:
    """Translates the result in a stored summary, by whichever installed version knows it."""
    if language == ENGLISH or not summary.HasField("result"):
        return
    result, installed = summary.result, [each.rules for each in catalog.game_types]
    own = [rules.describe_result(result) for rules in installed if rules.name == summary.game_type]
    for described in (describe_table_result(result), *own):
        if isinstance(described, Text):
            result.description = translate(described, language)
            return


def _add_terms(shown: Game | GameSummary, table: TableState) -> None:
    """Adds the fields that both messages have, and that no move changes until the last."""
    created, seating = table.config.created, table.seating
    shown.id = table.id
    shown.status = seating.status
    shown.game_type = created.game_type
    shown.rules_version = created.rules_version
    shown.host = created.host
    shown.seat_count = len(seating.seats)
    shown.private = created.private
    shown.scenario = created.scenario
    shown.casual = seating.casual
    shown.allow_agreements = seating.allow_agreements
    if seating.labels:
        shown.labels.update(seating.labels)
    if terms := seating.terms:
        shown.allow_autopilot = terms.allow_autopilot
        shown.allow_takebacks = terms.allow_takebacks
        shown.simultaneous = terms.simultaneous
        shown.rematch_of = terms.rematch_of
        shown.rated = terms.rated
    if seating.clock:
        shown.clock.CopyFrom(seating.clock)


@lru_cache(maxsize=16_384)
def _encoded_description(
    describe: Callable[[Any], str], kind: type[Message], value: bytes, language: str
) -> bytes:
    """An `Event` with only its payload and sentence. Cached: short events recur."""
    event = Event(description=translate(describe(kind.FromString(value)), language))
    event.payload.type_url, event.payload.value = type_url(kind), value
    return event.SerializeToString()


@lru_cache(maxsize=16_384)
def _encoded_seat(seat: int, occupant: Occupant, name: str, timeouts: int) -> bytes:
    return Seat(
        seat=seat,
        player_id=occupant.player_id,
        bot=occupant.bot,
        display_name=name,
        resigned=occupant.resigned
        and not (occupant.removed or occupant.timed_out or occupant.forfeited),
        forfeited=occupant.forfeited,
        timed_out=occupant.timed_out,
        autopilot=occupant.autopilot,
        removed=occupant.removed,
        reserved=occupant.reserved,
        declined=occupant.declined,
        timeouts=timeouts,
    ).SerializeToString()
