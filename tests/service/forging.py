from rapsheet.domain.chain import event_hash
from rapsheet.storage.v1.storage_pb2 import StoredEvent
from rapsheet.v1.envelope_pb2 import Envelope


def forge(redis, game_id, version, payload):
    """Appends an event that no server of this release would write."""
    envelope = Envelope(version=version, payload=payload, ends_command=True)
    public = envelope.SerializeToString()
    (key,) = redis.client.keys(f"*:game:{game_id}")
    previous = redis.client.xrevrange(key, count=1)[0][1][b"hash"]
    fields = {
        "type": "Forged",
        "hash": event_hash(game_id, previous, public, ()),
        "event": StoredEvent(public_bytes=public).SerializeToString(),
    }
    redis.client.xadd(key, fields, f"{version}-0")
