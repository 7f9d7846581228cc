"""Turns a game's stream into verified updates, and tracks where to resume it."""

from dataclasses import dataclass

from rapsheet.client.model import Event, Game, Update, packed_parts
from rapsheet.client.wire.schema import Schema
from rapsheet.domain.audit.witness import Cheating, Witness
from rapsheet.v1 import game_pb2
from rapsheet.v1.game_service_pb2 import PlayResponse, WatchGameRequest, WatchGameResponse


@dataclass
class JoinCommitment:
    """The first event's hash and our client seed, as of joining. The log must match both."""

    first_hash: bytes = b""
    client_seed: bytes = b""


class Follower:
    """Follows one game across reconnects. `resume_request` continues after the last message."""

    def __init__(
        self,
        game_id: str,
        schema: Schema,
        commitment: JoinCommitment,
        after_version: int,
        verify: bool,
        include_presence: bool = False,
    ) -> None:
        self._schema = schema
        self._commitment = commitment
        self._after_version = after_version
        self._witness = Witness(game_id, resolve=schema.find) if verify else None
        self._shown: game_pb2.Game | None = None
        # Verification needs the whole log, including the events that the caller skips.
        self.resume_request = WatchGameRequest(
            game_id=game_id,
            after_version=0 if verify else after_version,
            include_presence=include_presence,
        )

    async def process(self, message: WatchGameResponse | PlayResponse) -> Update | None:
        """Returns the update in a message, or None for a heartbeat or for skipped events."""
        game, events = message.game, message.events[:]
        if self._shown and not events and _unlogged(game) == _unlogged(self._shown):
            return None
        await self._schema.fetch_missing(self.resume_request.game_id, packed_parts(game, events))
        shown = Game(game, self._schema)
        if self._witness:
            self._check(self._witness, events, shown)
        self.resume_request.after_version, self.resume_request.after_hash = (
            shown.version,
            shown.head_hash,
        )
        if shown.version < self._after_version and not shown.finished:
            return None
        self._shown = game
        new_events = [
            Event(each, self._schema) for each in events if each.version > self._after_version
        ]
        return Update(new_events, shown)

    def _check(self, witness: Witness, events: list[game_pb2.Event], game: Game) -> None:
        first_hash, witness.client_seed = self._commitment.first_hash, self._commitment.client_seed
        for event in events:
            if event.version == 1 and first_hash not in (b"", event.hash):
                raise Cheating(1, "it changed after your seed was sent", first_hash, event.hash)
            witness.see(event)
        # Or a forged removal would rid the server of our seed. Only an admin can seat us again.
        if (
            witness.kicked
            and witness.client_seeds
            and game.your_seat is not None
            and not game.casual
        ):
            raise Cheating(
                None, "you have a seat, though the log removed you", "none", game.your_seat
            )
        shown = game.version, game.head_hash.hex(), game.finished
        proven = witness.version, witness.head_hash.hex(), witness.finished
        if shown != proven:
            raise Cheating(None, "the game is not where its events lead", proven, shown)


def _unlogged(game: game_pb2.Game) -> object:
    """What can change without an event: who is away, and the deadline after an outage."""
    return game.deadline, game.away_seats[:]
