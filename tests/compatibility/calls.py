"""A call and its answer as JSON, so that a later build can be asked the same."""

from base64 import b64decode, b64encode

import grpc
from google.protobuf.json_format import MessageToDict

from rapsheet.games.chase.v1 import chase_pb2  # noqa: F401  (for the JSON of an Any)
from rapsheet.games.duel.v1 import duel_pb2  # noqa: F401
from rapsheet.v1 import table_pb2  # noqa: F401
from tests.support.api import refusal_of
from tests.webhooks.receiver import SECRET

# Longer than any test runs. The recorded deadlines have long passed, so a server restarts them.
DEADLINE_SECONDS = 300
SERVER_OPTIONS = "--idle-expiry", str(DEADLINE_SECONDS)
SENDER_VARIABLES = {"RAPSHEET_WEBHOOK_SECRET": SECRET, "NO_PROXY": "127.0.0.1"}


def encode(player, method, request):
    return {"player": player, "method": method, "request": _base64(request)}


def ask(api, tokens, call):
    """The answer, or the refusal's code and reason."""
    caller = api.with_token(tokens.get(call["player"]))
    try:
        answer = getattr(caller, call["method"])(b64decode(call["request"]))
    except grpc.RpcError as error:
        refusal = refusal_of(error)
        return {"refused": f"{refusal.code} {refusal.reason}"}
    fields = MessageToDict(answer, always_print_fields_with_no_presence=True)
    return {"answer": _without_unstable(fields)}


def differences(recorded, found, path=""):
    """Where `found` lacks or changes something that was `recorded`. It may have more fields."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        for name, value in recorded.items():
            yield from differences(value, found.get(name), f"{path}.{name}")
    elif isinstance(recorded, list) and isinstance(found, list) and len(recorded) == len(found):
        for index, pair in enumerate(zip(recorded, found, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif recorded != found:
        yield f"{path}: was {recorded!r:.200}, is {found!r:.200}"


def export(api, game_id):
    return [line for part in api.ExportGame(game_id=game_id) for line in part.lines]


def feed_events(admin, cursor, count):
    """The next `count` events of the feed, sorted, and the cursor after them."""
    events = []
    stream = admin.WatchFeed(cursor=cursor)
    for page in stream:
        events += [
            f"{commit.game_id} {event.version}:{event.hash.hex()}"
            for commit in page.commits
            for event in commit.events
        ]
        if len(events) >= count:
            stream.cancel()
            return sorted(events), page.cursor
    raise AssertionError("The feed ended.")


def _base64(message):
    return b64encode(message.SerializeToString()).decode()


def _without_unstable(value):
    """Drops the times that move on, and all sentences but a result's: they may be reworded."""
    if isinstance(value, list):
        return [_without_unstable(each) for each in value]
    if not isinstance(value, dict):
        return value
    dropped = {"deadline", "idleTime", "story", "title"}
    dropped |= set() if "winners" in value else {"description"}
    return {name: _without_unstable(each) for name, each in value.items() if name not in dropped}
