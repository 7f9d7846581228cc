"""Keeps a guest's token for each name, site and address.

A site is identified by its seal keys. Any server can claim another's keys, so they only keep sites
apart. For safety, a token is sent only to addresses that the player has used it with.
"""

import os
import socket
from contextlib import suppress
from hashlib import sha256
from ipaddress import ip_address
from itertools import filterfalse
from pathlib import Path
from urllib.parse import quote, unquote

import typer
from platformdirs import user_config_path

from rapsheet.client import AsyncClient, Forbidden, Invalid, Unauthenticated
from rapsheet.client.locales import text
from rapsheet.client.wire.pasted import Address
from rapsheet.domain.audit.seal import key_id
from rapsheet.support.files import write_atomically
from rapsheet.support.terminal import printable, worded

LOOPBACK = "127.0.0.1"


def resolved(address: Address) -> Address:
    """Replaces a name of this machine, such as localhost, by the IP address that answers.

    The client must call that very address, since another server may have the port on IPv6.
    """
    hostname = socket.gethostname().lower()
    with suppress(OSError, ValueError, OverflowError):
        # Keep the name with TLS, whose certificate is for it, and keep any other name of this
        # machine, since a local proxy may route by it.
        if not address.tls and address.host in (LOOPBACK, "0.0.0.0", "localhost", hostname):
            ip = ip_address(socket.gethostbyname(address.host))
            if ip.is_loopback or ip.is_unspecified:
                host = str(ip) if ip.is_loopback else LOOPBACK
                socket.create_connection((host, address.port), timeout=1).close()
                return Address(f"{host}:{address.port}")
    return address


class SavedGuest:
    """`addresses` are those that the client calls, and `typed` is how the player gave them."""

    def __init__(self, name: str, addresses: list[Address], typed: list[str]) -> None:
        self._name = name.strip()
        self._addresses = [each.canonical for each in addresses]
        guests = user_config_path("rapsheet") / "guests"
        self._folder = guests / _digest(self._name)
        # A token may also be in the older layout, which has a file for each spelling of an address.
        spellings = [*typed, *(each.target.replace(LOOPBACK, "localhost") for each in addresses)]
        spellings += [each.target for each in addresses]
        self._old_files = [
            guests / f"{_digest((spelling, each))}.token"
            for spelling in spellings
            for each in (name, self._name)
        ]

    async def sign_in(self, client: AsyncClient, create: bool, joining: bool) -> None:
        """Gives the client the guest's token. With `create`, it makes a guest if there is none.

        If the player is `joining` a game, it refuses to make a second guest for the same site.
        """
        if not (create or any(map(os.path.exists, [self._folder, *self._old_files]))):
            return
        sites = await _sites(client)
        files, own = self._files(sites), self._files(sites[:1])
        for file in dict.fromkeys([*self._old_files, *files]):
            if token := await _renewed(client, file):
                missing = [*filterfalse(os.path.exists, own)]
                if self._store(token, [file, *missing]) and missing and file in self._old_files:
                    file.unlink(missing_ok=True)
                return
        client.token = ""
        if not create:
            return
        if any(map(os.path.exists, files)):
            say(text("The server no longer takes your saved token, so you are a new guest."))
        elif elsewhere := self._other_address(sites):
            advice = text(
                "{name} is a guest at {other}, which seems to be the same site. To be that guest, "
                "give --server {other}; or, if you trust that it is the same, --server {both}",
                name=self._name,
                other=elsewhere,
                both=",".join([*self._addresses, elsewhere]),
            )
            if joining:
                raise Invalid("BAD_ADDRESS", advice)
            say(advice)
        self._store((await client.create_player(self._name)).token, own)

    async def keep(self, client: AsyncClient) -> bool:
        """Saves the client's token in place of any other. False if it cannot."""
        return self._store(client.token, self._files((await _sites(client))[:1]))

    def _files(self, sites: list[str]) -> list[Path]:
        addresses = [quote(address, safe="") for address in self._addresses]
        return [self._folder / f"{site}@{each}.token" for each in addresses for site in sites]

    def _other_address(self, sites: list[str]) -> str:
        files = (file for site in sites for file in sorted(self._folder.glob(f"{site}@*.token")))
        return next((unquote(file.stem.partition("@")[2]) for file in files), "")

    def _store(self, token: str, files: list[Path]) -> bool:
        try:
            for folder in self._folder.parent, self._folder:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for file in files:
                write_atomically(file, token.encode(), private=True)
        except OSError as error:
            warning = text(
                "Cannot write {path} ({cause}): you will be a new guest next time.",
                path=self._folder,
                cause=error.strerror,
            )
            typer.echo(f"rapsheet: {printable(worded(warning))}", err=True)
            return False
        return True


async def _sites(client: AsyncClient) -> list[str]:
    """The ids of the site's seal keys, the current one first."""
    keys = sorted((await client.get_server_info()).seal_keys, key=lambda key: not key.current)
    return [key_id(key.public_key) for key in keys] or ["unknown"]


async def _renewed(client: AsyncClient, file: Path) -> str:
    """A fresh token for the one in the file. Empty if there is none that the server takes."""
    with suppress(OSError, UnicodeDecodeError, Unauthenticated):
        if (token := file.read_text("ascii").strip()).isprintable() and token:
            client.token = token
            with suppress(Forbidden):  # one that came from a sign-in lasts as long as that
                await client.refresh_token()
            return client.token
    return ""


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def say(sentence: str) -> None:
    typer.echo(printable(worded(sentence)))
