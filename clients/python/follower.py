"""Keeps one's place in a game's stream, and lets no event pass unchecked."""

from dataclasses import dataclass

from rapsheet.client.model import Event, Game, Update, packed_parts
from rapsheet.client.schema import Schema
from rapsheet.domain.audit.witness import Cheating, Witness
from rapsheet.v1.game_service_pb2 import PlayResponse, WatchGameRequest, WatchGameResponse


@dataclass
class Promise:
    """What a client learned and gave on joining, which the game's history must bear out."""

    first_hash: bytes = b""
    client_seed: bytes = b""


class Follower:
    def __init__(
        self, game_id: str, schema: Schema, promise: Promise, after_version: int, verify: bool
    ) -> None:
        self._schema = schema
        self._promise = promise
        self._after_version = after_version
        self._witness = Witness(game_id, resolve=schema.find) if verify else None
        self._begun = False
        # A witness needs the whole history, also what the caller does not want to hear again.
        self.place = WatchGameRequest(game_id=game_id, after_version=0 if verify else after_version)

    async def take(self, message: WatchGameResponse | PlayResponse) -> Update | None:
        """The news in a message. A first message counts as news, and a heartbeat does not."""
        game, events = message.game, message.events
        if self._begun and not events:
            return None
        await self._schema.cover(self.place.game_id, packed_parts(game, events))
        if self._witness:
            self._check(self._witness, message)
        self.place.after_version, self.place.after_hash = game.version, game.head_hash
        if game.version < self._after_version and not Game(game, self._schema).finished:
            return None
        self._begun = True
        news = [Event(each, self._schema) for each in events if each.version > self._after_version]
        return Update(news, Game(game, self._schema))

    def _check(self, witness: Witness, message: WatchGameResponse | PlayResponse) -> None:
        first_hash, witness.client_seed = self._promise.first_hash, self._promise.client_seed
        for event in message.events:
            if event.version == 1 and first_hash not in (b"", event.hash):
                raise Cheating(1, "it changed after your seed was sent", first_hash, event.hash)
            witness.see(event)
        game = Game(message.game, self._schema)
        shown = game.version, game.head_hash.hex(), game.finished
        proven = witness.version, witness.head_hash.hex(), witness.finished
        if shown != proven:
            raise Cheating(None, "the game is not where its events lead", proven, shown)
