"""The generated secret keys, and the public key of every seal key that was ever used."""

from rapsheet.service.redis.database import Database
from rapsheet.service.redis.keyspace import Keyspace


class SigningKeys:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._secrets = keys.shared("keys")
        self._seals = keys.shared("seals")

    async def secret(self, name: str) -> str | None:
        """None if every server has had that key as a setting."""
        found = await self._database.call("HGET", self._secrets, name)
        return None if found is None else str(found.decode())

    async def add_secret(self, name: str, key: str) -> None:
        """Stores the key, unless another server has stored one under that name."""
        await self._database.call("HSETNX", self._secrets, name, key)

    async def wait_for_replicas(self) -> None:
        await self._database.confirm(self._secrets)

    async def public_seal_keys(self) -> dict[str, bytes]:
        """The keys by their ids."""
        flat = await self._database.call("HGETALL", self._seals)
        return {flat[i].decode(): flat[i + 1] for i in range(0, len(flat), 2)}

    async def add_public_seal_key(self, key_id: str, key: bytes) -> None:
        await self._database.call("HSET", self._seals, key_id, key)
