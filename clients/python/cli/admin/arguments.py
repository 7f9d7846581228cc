"""Reads the seats, players, labels and statuses that `rapsheet admin` takes."""

import re
from typing import Annotated

import typer

from rapsheet.client import AsyncClient
from rapsheet.client.wire.pasted import WRAPPING
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import quote
from rapsheet.v1.game_pb2 import GameStatus

HOLDER = re.compile(r"(subject|player|bot)(?:[-_]id)?\s*[:=]\s*(.+)", re.IGNORECASE | re.DOTALL)
FIELDS = {"subject": "subject", "player": "player_id", "bot": "bot"}
STATUSES = ("open", "running", "finished")

PlayerArgument = Annotated[str, typer.Argument(help="A player's id, or subject:SUB.")]


def read_seat(text: str) -> dict[str, str]:
    if not (holder := HOLDER.fullmatch(text.strip())):
        raise typer.BadParameter(
            f"A seat is subject:SUB, player:ID or bot:NAME, not {quote(text)}."
        )
    return {FIELDS[holder[1].lower()]: holder[2]}


def read_subject(text: str) -> str:
    """Returns the subject in `SUB` or `subject:SUB`."""
    return read_seat(text)["subject"] if is_subject(text) else text


def is_subject(text: str) -> bool:
    holder = HOLDER.fullmatch(text.strip())
    return holder is not None and holder[1].lower() == "subject"


async def read_player(client: AsyncClient, text: str) -> str:
    """Returns the id of the player named by `ID`, `player:ID` or `subject:SUB`."""
    seat = read_seat(text) if HOLDER.fullmatch(text.strip()) else {"player_id": text}
    if "subject" in seat:
        return (await client.find_player(seat["subject"])).player_id
    player_id = seat.get("player_id", "").strip(WRAPPING).lower()
    if not re.fullmatch("[0-9a-f]+", player_id):
        raise typer.BadParameter(f"A player is their id or subject:SUB, not {quote(text)}.")
    return player_id


def read_labels(given: list[str] | None) -> dict[str, str]:
    labels: dict[str, str] = {}
    for text in given or []:
        key, equals, value = (part.strip() for part in text.partition("="))
        if not (key and equals):
            raise typer.BadParameter(f"--label takes KEY=VALUE, not {quote(text)}.")
        if labels.setdefault(key, value) != value:
            raise typer.BadParameter(f"--label gives {quote(key)} two values.")
    return labels


def read_status(text: str) -> GameStatus.ValueType:
    if not (status := match_name(text, STATUSES) if text else "unspecified"):
        raise typer.BadParameter(f"--status is one of {', '.join(STATUSES)}, not {quote(text)}.")
    return GameStatus.Value(f"GAME_STATUS_{status.upper()}")
