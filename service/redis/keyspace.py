"""The name of every key. Each partition is one hash tag, so a script may span its keys."""

from itertools import count
from zlib import crc32

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot


class Keyspace:
    """Only ids that the server made, or has checked the form of, may be passed in."""

    def __init__(self, prefix: str, partitions: int) -> None:
        self.prefix = prefix
        self.partitions = range(partitions)
        self._tagged = [f"{prefix}:{{{_tag(n, partitions)}}}" for n in self.partitions]

    def partition_of(self, some_id: str) -> int:
        return crc32(some_id.encode()) % len(self._tagged)

    def within(self, partition: int, name: str) -> str:
        return f"{self._tagged[partition]}:{name}"

    def of(self, kind: str, some_id: str) -> str:
        """A key that belongs to one game or player, in that id's partition."""
        return f"{self._tagged[self.partition_of(some_id)]}:{kind}:{some_id}"

    def shared(self, name: str) -> str:
        return f"{self.prefix}:{name}"

    def game(self, game_id: str) -> str:
        return self.of("game", game_id)

    def feed(self, partition: int) -> str:
        return self.within(partition, "feed")

    def due(self, partition: int) -> str:
        return self.within(partition, "due")


def barrier_key(prefix: str, key: str) -> str:
    """A key to write to before WAIT, in the same slot of a Cluster as the one given."""
    tag = key.partition("{")[2].partition("}")[0]
    return f"{prefix}:{{{tag or key}}}:barrier"


def _tag(partition: int, partitions: int) -> str:
    """A tag whose slot lies in the partition's own share of the slots, so shards fill evenly."""
    tags = (f"{partition}.{attempt}" for attempt in count())
    return next(
        tag
        for tag in tags
        if key_slot(tag.encode()) * partitions // REDIS_CLUSTER_HASH_SLOTS == partition
    )
