"""What `rapsheet admin` prints of games, players and commits, as text and as JSON."""

from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from rapsheet.client import FeedCommit, FeedPage, Game
from rapsheet.client.cli.admin.command import Output
from rapsheet.client.cli.console.names import player_name, seat_names, seat_note, versioned_type
from rapsheet.domain.table.show.descriptions import describe_terms
from rapsheet.v1 import game_pb2
from rapsheet.v1.admin_service_pb2 import FindPlayerResponse, PlayerProfile
from rapsheet.v1.player_service_pb2 import UpdatePlayerResponse
from rapsheet.v1.query_service_pb2 import Row
from rapsheet.v1.table_pb2 import TermsSet

GameMessage = game_pb2.Game | game_pb2.GameSummary


def player_output(player: FindPlayerResponse | UpdatePlayerResponse) -> Output:
    return Output(_fields(player), [f"{player.player_id}  {player_name(player.display_name)}"])


def profile_output(player: PlayerProfile) -> Output:
    parts = [player.player_id, player_name(player.display_name) + " (name held)" * player.name_held]
    lines = ["  ".join(parts + [f"subject:{player.subject}"] * bool(player.subject))]
    if player.HasField("ban"):
        ban = player.ban
        end = f"{ban.end_time.ToDatetime():%Y-%m-%d %H:%M} UTC"
        until = end if ban.HasField("end_time") else "further notice"
        lines.append(f"  Banned until {until}: {ban.reason}")
    return Output(_fields(player), lines)


def summary_output(game: game_pb2.GameSummary) -> Output:
    return Output(_fields(game), _game_lines(game))


def row_output(row: Row) -> Output:
    shown = [str(row.count)] * row.HasField("count")
    shown += [row.value.decode(errors="backslashreplace")] * row.HasField("value")
    return Output(_fields(row), ["  ".join([row.key, *shown])])


def game_output(game: Game, with_view: bool = False) -> Output:
    """The view and the moves are unpacked here, since a plug-in's types may not be installed."""
    bare = game_pb2.Game()
    bare.CopyFrom(game.proto)
    bare.ClearField("view")
    bare.ClearField("legal_moves")
    fields, lines = _fields(bare), _game_lines(bare)
    fields["legal_moves"] = [
        {"move": _fields(each.move), "description": each.description} for each in game.legal_moves
    ]
    if game.view is not None:
        fields["view"] = _fields(game.view)
    if with_view:
        lines.append(f"  At version {game.version}, with the hash {game.head_hash.hex()}")
        lines += [f"  Legal: {each.description}" for each in game.legal_moves]
        lines += [f"    {line}" for line in str(game.view or "").splitlines()]
    return Output(fields, lines)


def page_output(page: FeedPage) -> Output:
    fields = {"commits": list(map(_commit_fields, page.commits)), "cursor": page.cursor}
    lines = [line for commit in page.commits for line in _commit_lines(commit)]
    return Output(fields, [*lines, f"cursor {page.cursor}"])


def _commit_fields(commit: FeedCommit) -> dict[str, Any]:
    return {
        "game_id": commit.game_id,
        "game_type": commit.game_type,
        "version": commit.version,
        "summary": commit.summary and _fields(commit.summary),
        "unreadable": commit.unreadable,
        "events": [
            {
                "version": event.version,
                "type": event.proto.payload.TypeName(),
                "time": event.proto.time.ToJsonString(),
                "description": event.description,
            }
            for event in commit.events
        ],
    }


def _commit_lines(commit: FeedCommit) -> list[str]:
    where = f"{commit.game_id} {commit.version:>5}"
    if commit.unreadable:
        return [f"{where}  {commit.unreadable}"]
    if commit.summary and not commit.events:
        return [f"{where}  {_status(commit.summary)}"]
    return [f"{commit.game_id} {each.version:>5}  {each.description}" for each in commit.events]


def _game_lines(game: GameMessage) -> list[str]:
    """Seats are named by number in sentences, so that no player's name is part of one."""
    kind = versioned_type(game) + ", private" * game.private + ", casual" * game.casual
    lines = [f"{game.id}  {kind}: {_status(game)}"]
    terms = TermsSet(
        clock=game.clock if game.HasField("clock") else None,
        allow_autopilot=game.allow_autopilot,
        allow_takebacks=game.allow_takebacks,
        rematch_of=game.rematch_of,
    )
    if terms.ByteSize():
        lines.append(f"  {describe_terms(terms)}")
    lines += [f"  Label {key}={value}" for key, value in sorted(game.labels.items())]
    names = seat_names(game)
    for seat in game.seats:
        who = [f"player:{seat.player_id}" if seat.player_id else f"bot:{seat.bot}"]
        who += [f"subject:{seat.subject}"] * bool(seat.subject)
        note = seat_note(game, seat) or "resigned" * seat.resigned
        lines.append(
            f"  Seat {seat.seat}  {names[seat.seat]}{f' ({note})' * bool(note)}  {'  '.join(who)}"
        )
    return lines


def _status(game: GameMessage) -> str:
    if game.HasField("result"):
        return f"finished ({game.result.reason}). {game.result.description}"
    until = f" until {game.deadline.ToJsonString()}" * game.HasField("deadline")
    if game.status == game_pb2.GAME_STATUS_OPEN:
        return f"open{until}"
    return f"running, and waits for seat {', '.join(map(str, game.waiting_for))}{until}"


def _fields(message: Message) -> dict[str, Any]:
    return MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )
