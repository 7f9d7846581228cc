"""Checks of request fields that need no game."""

import re

from rapsheet.domain.names import GAME_LINK, normalise
from rapsheet.domain.refusal import Invalid, NotFound, NotNow
from rapsheet.service.core.errors import checked_text, too_long
from rapsheet.service.games.cache import no_such_game
from rapsheet.service.locales import text

ID_FORM = re.compile(r"[0-9a-f]{20}")
MAX_ID_LENGTH = 128
MAX_SUBJECT_LENGTH = 255  # as in OpenID Connect


def required(value: str, field: str) -> str:
    if not value:
        raise missing(field)
    if len(value) > MAX_ID_LENGTH:
        raise too_long(field, MAX_ID_LENGTH)
    return value


def missing(field: str) -> Invalid:
    return Invalid("MISSING_FIELD", text("Set {field}; it is required.", field=field), field=field)


def clean_id(typed: str) -> str:
    """An id without the capitals, spaces and invisible characters that copying it may add."""
    return typed if len(typed) > MAX_ID_LENGTH else normalise(typed)


def checked_game_id(typed: str) -> str:
    """The clean id. Its form is checked, since it becomes part of a Redis key."""
    if ID_FORM.fullmatch(typed):
        return typed
    if not ID_FORM.fullmatch(game_id := clean_id(typed)):
        if GAME_LINK.search(typed):
            raise NotFound("GAME_NOT_FOUND", text("That is a link; set game_id to the id in it."))
        required(game_id, "game_id")
        raise no_such_game()
    return game_id


def checked_player_id(typed: str) -> str:
    if not ID_FORM.fullmatch(player_id := clean_id(typed)):
        raise Invalid("MALFORMED", text("That is not a player_id; check it."), field="player_id")
    return player_id


def checked_subject(typed: str) -> str:
    """The subject without spaces around it. Its case matters."""
    if not (subject := typed.strip()):
        raise missing("subject")
    return checked_text(subject, "subject", MAX_SUBJECT_LENGTH)


def banned_player(seat: int) -> NotNow:
    message = f"The player for seat {seat} is banned; unban them, or choose another."
    return NotNow("PLAYER_BANNED", message, seat=seat)


def no_such_player(
    message: str = text("There is no such player; check the id."), **metadata: object
) -> NotFound:
    return NotFound("PLAYER_NOT_FOUND", message, **metadata)
