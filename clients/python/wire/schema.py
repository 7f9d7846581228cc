"""Finds the class for an `Any`: among the installed games, or else from the server."""

from collections.abc import Iterable

from google.protobuf import any_pb2, message_factory
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError, Message

from rapsheet.client.wire.connection import Connection
from rapsheet.client.wire.errors import ServerError
from rapsheet.domain.audit.witness import imported_type
from rapsheet.domain.refusal import quote
from rapsheet.support.plugins import installed_games
from rapsheet.v1.game_service_pb2 import DescribeGameTypeRequest


class Schema:
    """A registry of message classes, by type URL."""

    def __init__(self, connection: Connection) -> None:
        installed_games()  # prefer local types: a server's descriptors could hide the dice
        self._conn = connection
        self._classes: dict[str, type[Message]] = {}
        self._pools: dict[bytes, DescriptorPool] = {}

    def find(self, type_url: str) -> type[Message] | None:
        if type_url not in self._classes and (
            found := imported_type(type_url) or self._from_descriptors(type_url.rpartition("/")[2])
        ):
            self._classes[type_url] = found
        return self._classes.get(type_url)

    def unpack(self, packed: any_pb2.Any) -> Message:
        try:
            if message_type := self.find(packed.type_url):
                return message_type.FromString(packed.value)
        except DecodeError:
            pass
        raise ServerError("UNREADABLE", f"The server sent an unreadable {quote(packed.type_url)}.")

    async def fetch_missing(self, game_id: str, packed: Iterable[any_pb2.Any]) -> None:
        """Fetches the game's descriptors from the server if any message's type is unknown."""
        new = {each.type_url for each in packed}.difference(self._classes, [""])
        if not all(map(self.find, new)):
            describe = self._conn.games.DescribeGameType
            answer = await self._conn.call(describe, DescribeGameTypeRequest(game_id=game_id))
            self.add_descriptors(answer.descriptors)

    def add_descriptors(self, descriptors: bytes) -> None:
        if descriptors not in self._pools:
            pool = DescriptorPool()
            files = {file.name: file for file in FileDescriptorSet.FromString(descriptors).file}
            while files:
                _add_with_imports(pool, next(iter(files)), files)
            self._pools[descriptors] = pool

    def _from_descriptors(self, name: str) -> type[Message] | None:
        for pool in self._pools.values():
            try:
                return message_factory.GetMessageClass(pool.FindMessageTypeByName(name))
            except KeyError:
                continue
        return None


def _add_with_imports(
    pool: DescriptorPool, name: str, left: dict[str, FileDescriptorProto]
) -> None:
    if file := left.pop(name, None):
        for imported in file.dependency:
            _add_with_imports(pool, imported, left)
        pool.Add(file)
