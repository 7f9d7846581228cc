from rapsheet.storage.v1.storage_pb2 import StoredEvent
from rapsheet.v1.envelope_pb2 import Envelope


def forge(redis, game_id, version, payload):
    """Appends an event that no server of this release would write."""
    envelope = Envelope(version=version, payload=payload, ends_command=True)
    event = StoredEvent(public_bytes=envelope.SerializeToString()).SerializeToString()
    (key,) = redis.client.keys(f"*:game:{game_id}")
    redis.client.xadd(key, {"type": "Forged", "hash": bytes(32), "event": event}, f"{version}-0")
