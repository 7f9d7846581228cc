"""Players' profiles: the only personal data. Logs hold ids alone, so deleting one breaks none."""

import secrets
import time
from hashlib import sha256

from rapsheet.domain.chain import frame
from rapsheet.service.store.redis.database import Database
from rapsheet.service.store.redis.keyspace import Keyspace

ID_BYTES = 10
# How long another replica may go on showing a deleted name, or taking its token.
CACHE_SECONDS = 2


class Profiles:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._keys = keys
        self._names: dict[str, str | None] = {}
        self._forget_at = 0.0

    async def create(self, name: str, link: str = "") -> str:
        player_id = secrets.token_hex(ID_BYTES)
        key = self._keys.of("player", player_id)
        await self._database.call("HSET", key, "name", name, "link", link, durable=True)
        return player_id

    async def name_of(self, player_id: str) -> str | None:
        """The display name, cached for `CACHE_SECONDS`; None if there is no such player."""
        if time.monotonic() > self._forget_at:
            self._names, self._forget_at = {}, time.monotonic() + CACHE_SECONDS
        if player_id in self._names:
            return self._names[player_id]
        stored = await self._database.call("HGET", self._keys.of("player", player_id), "name")
        return self._names.setdefault(player_id, None if stored is None else stored.decode())

    async def for_subject(self, issuer: str, subject: str, name: str) -> str:
        """The player id of an outside issuer's subject. The first call creates the player."""
        link = sha256(frame(issuer.encode(), subject.encode(errors="replace"))).hexdigest()
        link_key = self._keys.of("subject", link)
        if (known := await self._database.call("GET", link_key)) is None:
            player_id = await self.create(name, link)
            known = await self._database.call("SET", link_key, player_id, "NX", "GET", durable=True)
            if known is None:
                return player_id
            await self._database.call("DEL", self._keys.of("player", player_id))
        return str(known.decode())

    async def delete(self, player_id: str) -> None:
        key = self._keys.of("player", player_id)
        if link := await self._database.call("HGET", key, "link"):
            await self._database.call("DEL", self._keys.of("subject", link.decode()), durable=True)
        await self._database.call("DEL", key, self._keys.of("hosting", player_id), durable=True)
        self._names[player_id] = None
