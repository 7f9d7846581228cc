"""Checks that a secret move reaches nobody but its audience.

Every legal move of a position is decided. If two moves give a reader the same payloads and differ
in a secret that the move itself determines, then the rest of what that reader is sent, such as
`Envelope.command`, must be the same for both too.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from google.protobuf.message import Message
from msgspec.structs import replace

from rapsheet.domain.conformance.moves import play
from rapsheet.domain.conformance.violation import Violation, format_message, name_reader
from rapsheet.domain.messages import leaves
from rapsheet.domain.rules import Sight
from rapsheet.domain.table.entry import Entry, redact
from rapsheet.domain.table.show.descriptions import describe
from rapsheet.domain.table.state import TableState
from rapsheet.domain.table.time.default_moves import sealed_as
from rapsheet.v1.envelope_pb2 import HiddenFields

HIDDEN_DRAWS_TO_TRY = 32
ADVICE = {
    "Envelope.command": (
        "a move is hidden only if the first event of decide has secrets, and then only from those"
        " who may not see the first of them"
    ),
    "Envelope.audiences": "everyone sees which seats a secret is for",
    "Envelope.hidden_draws": "everyone sees how many hidden draws were made",
    "Envelope.draw": "everyone sees how many items a pick chose from",
    "the description": "describe may use nothing but its event",
}

Fields = dict[str, Any]  # the payloads of a commit, by paths such as "event 2, Bid.amount"


class Branch(NamedTuple):
    """A legal move's events, as one reader gets them."""

    seat: int
    move: Message
    fields: Fields  # with all secrets
    metadata: dict[str, list[object]]  # what the reader gets besides payloads, by ADVICE's keys


def check_leaks(table: TableState, seat: int, readers: Mapping[Sight, TableState]) -> None:
    """`readers` maps each reader to the table folded from the events that this reader was sent."""
    others = {sight: own for sight, own in readers.items() if sight.seat != seat}
    alike: dict[tuple[Sight, str], list[Branch]] = defaultdict(list)
    for move in table.position(seat).moves:
        commit = play(table, seat, move)
        if commit.after.finished or not any(entry.record.hidden for entry in commit.entries):
            continue
        fields = _fields(commit.entries)
        for sight in others:
            seen = [redact(entry, sight) for entry in commit.entries]
            alike[sight, repr(_fields(seen))].append(
                Branch(seat, move, fields, _metadata(table, seen))
            )
    for (sight, _), branches in alike.items():
        if any(branch.metadata != branches[0].metadata for branch in branches):
            _check_alike(branches, others[sight], sight)


def check_default_move(table: TableState, seat: int) -> None:
    """Checks that a timeout gives no sealed choice away. A move with no field set is a pass."""
    position = table.position(seat)
    move = table.rules.default_move(position)
    if not (table.config.game_type.names_default_move and move.ListFields()):
        return
    if move not in position.moves or (seen := sealed_as(table, seat, move)) is None:
        return
    if any(each != move and sealed_as(table, seat, each) == seen for each in position.moves):
        raise Violation(
            "secrets",
            f"default_move names {format_message(move)}, which is sealed, so a timeout gives it"
            " away; name a pass, or leave default_move out, and the table draws a move in secret",
        )


def _check_alike(branches: Sequence[Branch], own: TableState, sight: Sight) -> None:
    """Checks moves that give this reader the same payloads."""
    paths = list(dict.fromkeys(path for branch in branches for path in branch.fields))
    secrets = [p for p in paths if len({branch.fields.get(p) for branch in branches}) > 1]
    checked: list[tuple[Branch, list[str]]] = []
    for branch in branches if secrets else ():
        if not (determined := _determined(branch, secrets, own)):
            continue
        for other, also_determined in checked:
            channels = [name for name in ADVICE if branch.metadata[name] != other.metadata[name]]
            for path in determined if channels else ():
                if path in also_determined and branch.fields.get(path) != other.fields.get(path):
                    moves = f"{format_message(other.move)} from {format_message(branch.move)}"
                    raise Violation(
                        "secrets",
                        f"{channels[0]} gives a secret away ({path}): by it, {name_reader(sight)}"
                        f" can tell {moves}; {ADVICE[channels[0]]}",
                    )
        checked.append((branch, determined))


def _determined(branch: Branch, paths: list[str], own: TableState) -> list[str]:
    """The secret fields that a reader who knew the move would know too.

    The move is decided again on the reader's own table, with other hidden draws. A field that comes
    from chance or from an earlier secret, such as a card that is peeked at, then changes.
    """
    if not _is_listed(branch, own):
        return paths  # the move itself names something secret, such as a card in a hand
    for shift in range(1, HIDDEN_DRAWS_TO_TRY + 1):
        draws = replace(own.draws, hidden_draws=own.draws.hidden_draws + shift)
        try:
            entries = play(replace(own, draws=draws), branch.seat, branch.move).entries
        except Exception:  # `decide` may fail on a state that lacks the secrets
            return []
        guessed = _fields(entries)
        paths = [path for path in paths if guessed.get(path) == branch.fields.get(path)]
        if not (paths and any(entry.envelope.hidden_draws for entry in entries)):
            break
    return paths


def _is_listed(branch: Branch, own: TableState) -> bool:
    try:
        return any(offer.move == branch.move for offer in own.offers(branch.seat))
    except Exception:  # so may `legal_moves`, for another seat
        return False


def _metadata(table: TableState, seen: Sequence[Entry]) -> dict[str, list[object]]:
    sealed = [HiddenFields.FromString(part.data).command for part in seen[0].record.hidden]
    return {
        "Envelope.command": [seen[0].envelope.command, *sealed[:1]],
        "Envelope.audiences": [list(entry.envelope.audiences) for entry in seen],
        "Envelope.hidden_draws": [entry.envelope.hidden_draws for entry in seen],
        "Envelope.draw": [entry.envelope.draw for entry in seen],
        "the description": [describe(entry.payload, table.rules) for entry in seen],
    }


def _fields(entries: Sequence[Entry]) -> Fields:
    fields: Fields = {}
    for _, envelope, payload in entries:
        fields.update(leaves(f"event {envelope.version}, {payload.DESCRIPTOR.name}", payload))
    return fields
