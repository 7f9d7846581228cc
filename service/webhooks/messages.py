"""Which webhooks a commit causes, and their ids and bodies."""

import json

from google.protobuf.json_format import MessageToDict
from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.service.games.feed_summaries import add_profiles
from rapsheet.service.games.new_turns import new_turns
from rapsheet.service.players.profiles import Profiles
from rapsheet.storage.v1.storage_pb2 import FeedPointer, StoredWebhook
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GameSummary


def webhook_types(pointer: FeedPointer) -> list[str]:
    """In the order of sending. Several decisions in a row are one turn, and a bot's is none."""
    game, types = pointer.summary, []
    if game.status == GAME_STATUS_RUNNING:
        if pointer.previous_status != GAME_STATUS_RUNNING:
            types.append("game.started")
        if new_turns(pointer):
            types.append("game.turn")
    elif game.status == GAME_STATUS_FINISHED != pointer.previous_status:
        types.append("game.finished")
    return types


def webhook_id(game_id: str, event_hash: bytes, webhook_type: str) -> str:
    """It holds no feed position or version, since those recur after a reindex or a rollback."""
    return f"{game_id}_{event_hash.hex()}_{webhook_type.replace('.', '_')}"


async def render_body(profiles: Profiles, webhook: StoredWebhook) -> bytes:
    """The JSON body, with the players' names and subjects as they are now."""
    game, time = GameSummary(), Timestamp()
    game.CopyFrom(webhook.game)
    await add_profiles(profiles, [game])
    time.FromMilliseconds(webhook.unix_millis)
    data = {"game": MessageToDict(game), "version": webhook.version}
    body = {"type": webhook.type, "timestamp": time.ToJsonString(), "data": data}
    return json.dumps(body, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()
