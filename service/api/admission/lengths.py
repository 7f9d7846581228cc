"""Limits the length of every string and list in a request, before anything else looks at it.

Work on text can cost far more than its size suggests: Unicode normalisation makes 18 characters of
U+FDFA. A field that is not named here gets the default, so a new call is safe as it is.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from rapsheet.domain.refusal import Invalid
from rapsheet.service.api.validation import MAX_ID_LENGTH
from rapsheet.service.core.errors import too_long
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.players.tokens import MAX_TOKEN_LENGTH

# By a field's name, in characters or bytes. A handler may allow fewer.
DEFAULT_LENGTH = MAX_ID_LENGTH
LENGTHS = {
    "game_id": 512,  # a pasted link gets a refusal of its own
    "subject": 512,  # it may have spaces around it
    "code": 512,  # it may come in a link
    "issuer_token": MAX_TOKEN_LENGTH,
    "note": 200,
    "reason": 200,
    "prefix": 256,
    "type_url": 512,
    "page_token": 512,
    "cursor": 16_384,  # it grows with the number of partitions
}
DEFAULT_ITEMS = 16
ITEMS = {"freshness_tokens": 1024, "seats": 256, "opponents": 256, "labels": 256}
# The reason for a value that is too long, or for too many items, where it is not TOO_LONG.
REASONS = {
    "page_token": "BAD_PAGE_TOKEN",
    "cursor": "BAD_CURSOR",
    "client_seed": "BAD_CLIENT_SEED",
    "freshness_tokens": "BAD_FRESHNESS_TOKEN",
}
COUNT_REASONS = {
    "seats": "BAD_SEAT_COUNT",
    "opponents": "BAD_SEAT_COUNT",
    "labels": "TOO_MANY_LABELS",
}

Check = Callable[[Any], None]


class LengthLimits:
    def __init__(self, settings: CoreSettings) -> None:
        self._lengths = LENGTHS | {"display_name": settings.max_name_length}
        self._check_of = cache(self._for_field)

    def check(self, message: Message) -> None:
        """Raises `Invalid`, naming the field."""
        for field, value in message.ListFields():
            if check := self._check_of(field):
                check(value)

    def _for_field(self, field: Any) -> Check | None:
        name = field.name
        if field.message_type and field.message_type.GetOptions().map_entry:
            key, value = (self._for_value(each, name) for each in field.message_type.fields)
            return partial(_check_map, name, key, value)
        check = self._for_value(field, name)
        return partial(_check_list, name, check) if field.is_repeated else check

    def _for_value(self, field: Any, name: str) -> Check | None:
        if field.full_name == "google.protobuf.Any.value":
            return None  # a game's own message, which only the request's size limits
        if field.type in (FieldDescriptor.TYPE_STRING, FieldDescriptor.TYPE_BYTES):
            return partial(_check_length, name, self._lengths.get(name, DEFAULT_LENGTH))
        return self.check if field.message_type else None


def _check_length(name: str, limit: int, value: str | bytes) -> None:
    if len(value) > limit:
        raise too_long(name, limit, REASONS.get(name, "TOO_LONG"))


def _check_list(name: str, check: Check | None, items: Any) -> None:
    if len(items) > (limit := ITEMS.get(name, DEFAULT_ITEMS)):
        reason = COUNT_REASONS.get(name, "TOO_LONG")
        raise Invalid(reason, f"Send fewer {name}: no call takes over {limit}.", field=name)
    if check:
        for item in items:
            check(item)


def _check_map(name: str, check_key: Check | None, check_value: Check | None, items: Any) -> None:
    _check_list(name, check_key, items.keys())
    _check_list(name, check_value, items.values())
