"""Checks of request fields that need no game."""

import re

from rapsheet.domain.refusal import Invalid
from rapsheet.service.games.cache import no_such_game

ID_FORM = re.compile(r"[0-9a-f]{20}")
MAX_ID_LENGTH = 128


def required(value: str, field: str) -> str:
    if not value:
        raise missing(field)
    if len(value) > MAX_ID_LENGTH:
        raise Invalid("TOO_LONG", f"Keep {field} to {MAX_ID_LENGTH} characters.", field=field)
    return value


def missing(field: str) -> Invalid:
    return Invalid("MISSING_FIELD", f"Set {field}; it is required.", field=field)


def checked_text(text: str, field: str, limit: int) -> str:
    """Checks free text that will be stored and shown to others."""
    if len(text) > limit:
        raise Invalid("TOO_LONG", f"Keep {field} to {limit} characters.", field=field)
    # Control characters, line separators and the marks that reorder the text around them.
    if re.search(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]", text):
        raise Invalid("MALFORMED", f"Leave control characters out of {field}.", field=field)
    return text


def checked_game_id(game_id: str) -> str:
    """Checks the id's form, since it becomes part of a Redis key."""
    if not ID_FORM.fullmatch(game_id):
        required(game_id, "game_id")
        raise no_such_game()
    return game_id


def checked_player_id(player_id: str) -> str:
    if not ID_FORM.fullmatch(player_id):
        raise Invalid("MALFORMED", "That is not a player_id; check it.", field="player_id")
    return player_id
