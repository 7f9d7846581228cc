"""The opaque strings that clients send back: page tokens, feed cursors and freshness tokens."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from hashlib import blake2s

from rapsheet.domain.refusal import Invalid
from rapsheet.service.log.feeds import Cursor

CHECK_BYTES = 6
DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 1000
FRESHNESS_FORM = re.compile(r"([0-9]{1,3})\.([0-9]{1,18})")
INDEX_FORM = re.compile(r"[0-9]{1,18}")
FEED_FORM = re.compile(r"[0-9]{1,18}\.[0-9a-f]*")


def page_size(asked: int) -> int:
    if not 0 <= asked <= MAX_PAGE_SIZE:
        message = f"Set page_size from 1 to {MAX_PAGE_SIZE}, or leave it out."
        raise Invalid("BAD_PAGE_SIZE", message, field="page_size")
    return asked or DEFAULT_PAGE_SIZE


def page_token(sort_key: str, filters: str) -> str:
    """Encodes a sort key, with a checksum that catches damage and changed filters.

    It is not signed, since a forged sort key reveals nothing secret.
    """
    check = blake2s(f"{filters}\n{sort_key}".encode(), digest_size=CHECK_BYTES).digest()
    return urlsafe_b64encode(check + sort_key.encode()).decode().rstrip("=")


def read_page_token(token: str, filters: str) -> str:
    sort_key = _unwrap(token, filters)
    if token and not sort_key:
        raise _bad_page_token()
    return sort_key


def index_token(index: int, filters: str) -> str:
    """A page token for a list that is in the ledger's order."""
    return page_token(str(index), filters)


def read_index_token(token: str, filters: str, default: int) -> int:
    if not token:
        return default
    if not INDEX_FORM.fullmatch(index := _unwrap(token, filters)):
        raise _bad_page_token()
    return int(index)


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
    wanted: dict[int, int] = {}
    for token in filter(None, tokens):
        found = FRESHNESS_FORM.fullmatch(token)
        if not found or (partition := int(found[1])) >= partitions:
            message = "Set freshness_tokens to those that this server's writes answered with."
            raise Invalid("BAD_FRESHNESS_TOKEN", message, field="freshness_tokens")
        wanted[partition] = max(int(found[2]), wanted.get(partition, 0))
    return wanted


def _unwrap(token: str, filters: str) -> str:
    try:
        sort_key = urlsafe_b64decode(token + "==")[CHECK_BYTES:].decode()
    except ValueError:
        return ""
    return sort_key if page_token(sort_key, filters) == token else ""


def _bad_page_token() -> Invalid:
    message = "Set page_token to the next_page_token of an answer with the same filters."
    return Invalid("BAD_PAGE_TOKEN", message, field="page_token")
