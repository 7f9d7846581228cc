"""Reads addresses, tokens and game ids in the forms that people type and paste them."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from rapsheet.client.locales import text
from rapsheet.domain.names import GAME_LINK
from rapsheet.domain.refusal import Invalid, quote

# What editors, shells, chats and JSON leave around a value.
WRAPPING = " \t\r\n\xa0\u200b\ufeff\"'`<>\u2018\u2019\u201c\u201d"
# gRPC's own target syntax, which may hold slashes and commas.
GRPC_TARGET = re.compile(r"(dns|ipv4|ipv6|unix|unix-abstract|vsock|xds):(?!\d+(?:[,/]|$))")
URL = re.compile(r"(?:(\w+)://)?([^\s/?#]*[^\s/?#:])(?:[/?#]\S*)?")
PORT = re.compile(r":\d+$")
TLS_BY_SCHEME = {
    "": False,
    "http": False,
    "grpc": False,
    "tcp": False,
    "https": True,
    "grpcs": True,
}
TOKEN_LABEL = re.compile(r"^(?:authorization:\s*)?bearer\s+", re.IGNORECASE)
INVITE = re.compile(r"[?&]invite=(\w+)")
HEX = re.compile(r"[0-9A-Fa-f]+")


class Address(NamedTuple):
    """A gRPC target, and whether its scheme asked for TLS."""

    target: str
    tls: bool = False

    def __str__(self) -> str:
        return f"https://{self.target}" if self.tls else self.target

    @property
    def lacks_port(self) -> bool:
        return not (PORT.search(self.target) or GRPC_TARGET.match(self.target))


class GameReference(NamedTuple):
    game_id: str
    invite_code: str = ""


def parse_addresses(servers: str | Sequence[str]) -> list[Address]:
    """Reads one address, several with commas between, or a list. Raises `Invalid` for a bad one."""
    addresses: list[Address] = []
    for typed in [servers] if isinstance(servers, str) else servers:
        if GRPC_TARGET.match(typed := typed.strip(WRAPPING)):
            addresses.append(Address(typed))
        else:
            parts = (part.strip(WRAPPING) for part in typed.split(","))
            addresses += map(_parse_address, filter(None, parts))
    if not addresses:
        raise Invalid("BAD_ADDRESS", text("The server's address is empty; give HOST:PORT."))
    return addresses


def parse_token(text: str) -> str:
    """Removes quotes, a `Bearer` label and whitespace, such as the breaks of a wrapped line."""
    return "".join(TOKEN_LABEL.sub("", text.strip(WRAPPING)).strip(WRAPPING).split())


def parse_game(text: str) -> GameReference:
    """Reads a game's id, or a link to it on the web table, with the invite code if it has one."""
    link = unquote(text)
    if game := GAME_LINK.search(link):
        invite = INVITE.search(link)
        return GameReference(_parse_id(game[1]), _parse_id(invite[1]) if invite else "")
    return GameReference(_parse_id(text))


def parse_invite_code(text: str) -> str:
    """Reads an invite code, or takes it from an invitation link."""
    return parse_game(text).invite_code or _parse_id(text)


def _parse_id(text: str) -> str:
    text = text.strip(WRAPPING)
    return text.lower() if HEX.fullmatch(text) else text


def _parse_address(typed: str) -> Address:
    url = URL.fullmatch(typed)
    if not url or (scheme := (url[1] or "").lower()) not in TLS_BY_SCHEME:
        message = text(
            "{address} is not a server's address; give HOST:PORT or https://HOST:PORT.",
            address=quote(typed),
        )
        raise Invalid("BAD_ADDRESS", message)
    address = Address(url[2], TLS_BY_SCHEME[scheme])
    return Address(f"{address.target}:80") if scheme == "http" and address.lacks_port else address
