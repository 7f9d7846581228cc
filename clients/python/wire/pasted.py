"""Reads addresses, tokens and game ids in the forms that people type and paste them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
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
DEFAULT_PORT = 443  # gRPC's
HOST_AND_PORT = re.compile(r"(?:dns:(?:///)?|ipv[46]:)??([\w.-]+|\[[^]]+\])(?::\d+)?")
# A name without a dot, or in a domain that is kept for local networks and clusters.
PRIVATE_NAME = re.compile(r"[^.]*|.*\.(localhost|local|internal|svc|lan|home\.arpa)")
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
    """A gRPC target, and whether its scheme asked for TLS, or for `plaintext`."""

    target: str
    tls: bool = False
    plaintext: bool = False

    def __str__(self) -> str:
        needs_http = self.plaintext and not _is_private(self.host)
        return ("https://" if self.tls else "http://" * needs_http) + self.target

    @property
    def lacks_port(self) -> bool:
        return not (PORT.search(self.target) or GRPC_TARGET.match(self.target))

    @property
    def host(self) -> str:
        """In lower case. Empty if the target is a socket's file, or has several hosts."""
        found = HOST_AND_PORT.fullmatch(self.target)
        return found[1].strip("[]").lower().removesuffix(".") if found else ""

    @property
    def port(self) -> int:
        return int(found[0][1:]) if (found := PORT.search(self.target)) else DEFAULT_PORT

    @property
    def canonical(self) -> str:
        """The same for all spellings of one host and port."""
        host = self.host
        with suppress(ValueError):
            host = f"[{IPv6Address(host)}]"
        return str(self._replace(target=f"{host}:{self.port}") if host else self)

    @property
    def exposes_tokens(self) -> bool:
        """Whether a call would cross the Internet unencrypted, though nobody has asked for that."""
        return not (self.tls or self.plaintext or _is_private(self.host))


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
    target = f"{url[2]}:80" if scheme == "http" and not PORT.search(url[2]) else url[2]
    return Address(target, TLS_BY_SCHEME[scheme], bool(scheme) and not TLS_BY_SCHEME[scheme])


def _is_private(host: str) -> bool:
    try:
        return not ip_address(int(host) if host.isdecimal() else host).is_global
    except ValueError:
        return bool(PRIVATE_NAME.fullmatch(host))
