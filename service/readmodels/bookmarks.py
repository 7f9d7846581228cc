"""The opaque texts that clients send back: page tokens, feed cursors and freshness tokens."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from hashlib import blake2s

from rapsheet.domain.refusal import Invalid
from rapsheet.service.store.feed import Cursor

CHECK_BYTES = 6
MAX_FRESHNESS_TOKENS = 1024
FRESHNESS_FORM = re.compile(r"([0-9]{1,3})\.([0-9]{1,18})")
FEED_FORM = re.compile(r"[0-9]{1,18}\.[0-9a-f]*")


def page_token(place: str, question: str) -> str:
    """The check catches damage and a change of filters. A forged place shows nothing secret."""
    check = blake2s(f"{question}\n{place}".encode(), digest_size=CHECK_BYTES).digest()
    return urlsafe_b64encode(check + place.encode()).decode().rstrip("=")


def read_page_token(token: str, question: str) -> str:
    place = _unwrap(token, question)
    if token and not place:
        message = "Set page_token to the next_page_token of an answer with the same filters."
        raise Invalid("BAD_PAGE_TOKEN", message, field="page_token")
    return place


def feed_cursor(cursors: Sequence[Cursor]) -> str:
    return page_token(" ".join(f"{n}.{digest.decode()}" for n, digest in cursors), "feed")


def read_feed_cursor(text: str, partitions: int) -> list[Cursor]:
    if not text:
        return [Cursor()] * partitions
    parts = _unwrap(text, "feed").split()
    if len(parts) != partitions or not all(map(FEED_FORM.fullmatch, parts)):
        message = "Set cursor to that of a message from this server, or leave it out."
        raise Invalid("BAD_CURSOR", message, field="cursor")
    return [Cursor(int(n), digest.encode()) for n, digest in (part.split(".") for part in parts)]


def read_freshness_tokens(tokens: Sequence[str], partitions: int) -> dict[int, int]:
    """The position that an answer must have reached, by partition."""
    if len(tokens) > MAX_FRESHNESS_TOKENS:
        message = f"Send at most {MAX_FRESHNESS_TOKENS} freshness_tokens: the last of each game."
        raise Invalid("TOO_LONG", message, field="freshness_tokens")
    wanted: dict[int, int] = {}
    for token in filter(None, tokens):
        found = FRESHNESS_FORM.fullmatch(token)
        if not found or (partition := int(found[1])) >= partitions:
            message = "Set freshness_tokens to those that this server's writes answered with."
            raise Invalid("BAD_FRESHNESS_TOKEN", message, field="freshness_tokens")
        wanted[partition] = max(int(found[2]), wanted.get(partition, 0))
    return wanted


def _unwrap(token: str, question: str) -> str:
    try:
        place = urlsafe_b64decode(token + "==")[CHECK_BYTES:].decode()
    except ValueError:
        return ""
    return place if page_token(place, question) == token else ""
