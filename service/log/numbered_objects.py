"""A series of objects in the archive, numbered from 1. Only one process can create a number."""

from rapsheet.service.log.archive import Archive
from rapsheet.support.object_store import ObjectStore


class NumberedObjects:
    """Call `newest` before `append`."""

    def __init__(self, archive: Archive, folder: str, suffix: str) -> None:
        self.count = 0  # as far as is known here
        self._archive = archive
        self._folder = folder
        self._suffix = suffix
        self._newest: bytes | None = None

    def name(self, number: int) -> str:
        return f"{self._folder}/{number:012}{self._suffix}"

    async def newest(self) -> bytes | None:
        def search(objects: ObjectStore) -> tuple[int, bytes | None]:
            """Doubles its step until it is past the newest, and then halves it."""
            number, data, step, rising = self.count, self._newest, 1, True
            while step:
                if (found := objects.get(self.name(number + step))) is None:
                    rising = False
                else:
                    number, data = number + step, found
                step = step * 2 if rising else step // 2
            return number, data

        await self._archive.probe()  # an empty folder under a lost mount would have none
        self.count, self._newest = await self._archive.call(search)
        return self._newest

    async def read(self, number: int) -> bytes | None:
        return await self._archive.call(lambda objects: objects.get(self.name(number)))

    async def append(self, data: bytes) -> bool:
        """False if another process has taken the next number."""
        name = self.name(number := self.count + 1)

        def create(objects: ObjectStore) -> bytes | None:
            objects.create(name, data, exclusive=True)
            return objects.get(name)

        if await self._archive.call(create) != data:
            return False
        await self._archive.probe()
        self.count, self._newest = number, data
        return True
