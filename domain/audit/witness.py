"""Checks a game's events as they arrive, as far as that can be done without its rules."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError, Message

from rapsheet.domain.audit.cheating import Cheating, same
from rapsheet.domain.audit.consent import ConsentChecker
from rapsheet.domain.catalog import TABLE_EVENT_TYPES, TABLE_EVENTS
from rapsheet.domain.chain import NO_HASH, event_hash, hidden_digest
from rapsheet.domain.dice import SEED_BYTES, Seed, below, nonce_commitment, public_words
from rapsheet.domain.messages import TYPE_URL_PREFIX
from rapsheet.domain.table.entry import Entry, Record
from rapsheet.domain.table.recorder import DIE_FACES
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.envelope_pb2 import Draw, Envelope, HiddenFields
from rapsheet.v1.game_pb2 import Event

__all__ = ["Cheating", "Resolver", "Witness", "imported_type"]

Resolver = Callable[[str], type[Message] | None]
Parsed = TypeVar("Parsed", bound=Message)


def imported_type(type_url: str) -> type[Message] | None:
    """The class of a message whose generated module has been imported."""
    try:
        descriptor = descriptor_pool.Default().FindMessageTypeByName(type_url.rpartition("/")[2])
    except KeyError:
        return None
    return message_factory.GetMessageClass(descriptor)


@lru_cache(maxsize=1024)
def _has_dice(descriptor: Any) -> bool:
    return "rolled" in descriptor.fields_by_name


class Witness:
    """Checks a game's hash chain, public draws, and the players' consent to what needs it.

    Pass it each event once, from version 1. It raises `Cheating` at a bad one.

    `resolve` gives the class for a payload's type URL. If it gives None, the event's hash and draw
    are still checked, but not its `rolled` field or the merging of its hidden parts.

    `client_seed` is the one that you joined with: the game must not start without it. Set the
    attribute when you join, and clear it if you leave. If the log removes you, `kicked` says so.
    """

    def __init__(
        self, game_id: str, *, resolve: Resolver = imported_type, client_seed: bytes = b""
    ) -> None:
        self.game_id = game_id
        self.client_seed = client_seed
        self.version = 0
        self.head_hash = NO_HASH
        self.client_seeds: list[bytes] | None = None  # in seat order, once the game has started
        self.seed: Seed | None = None  # known if the first event's hidden part was open
        self.draws = 0
        self.finished = False
        self._resolve = resolve
        self._seats: dict[int, bytes] = {}
        self._kicked_seeds: set[bytes] = set()
        self._reserved: list[str] | None = None  # by seat, if the game was arranged
        self._consent = ConsentChecker()
        self._commitment = b""
        self._time = 0

    @property
    def kicked(self) -> bool:
        """Whether the player who gave `client_seed` was removed before the start."""
        return bool(self.client_seed) and self.client_seed in self._kicked_seeds

    def see(self, event: Event) -> None:
        """Checks an event from the API, and that its other fields agree with its hashed bytes."""
        self._require("it is out of order", self.version + 1, event.version)
        entry = self._read(Record(event.public_bytes, event.hidden_parts or (), event.hash))
        shown = event.time
        time = shown.seconds * 1000 + shown.nanos // 1_000_000
        self._require("its time is not that of its bytes", entry.envelope.unix_millis, time)
        self._check_payload(event, entry)
        self._accept(entry)

    def see_record(self, record: Record) -> Entry:
        """Checks an event from an export or a store. An unknown payload comes back as `Empty`."""
        entry = self._read(record)
        self._accept(entry)
        return entry

    def _read(self, record: Record) -> Entry:
        envelope = self._parse(Envelope, record.public)
        digests = [part.digest for part in record.hidden]
        self._require("it is out of order", self.version + 1, envelope.version)
        expected = event_hash(self.game_id, self.head_hash, record.public, digests)
        self._require("its hash does not follow from its bytes and history", expected, record.hash)
        self._require("it miscounts its hidden parts", len(envelope.audiences), len(digests))
        if self.finished:
            raise self._cheating("it comes after the end of the game", "no event", "one more")
        if envelope.unix_millis < self._time:
            raise self._cheating("time runs back", f"{self._time} or later", envelope.unix_millis)

        packed = envelope.payload
        url = TYPE_URL_PREFIX + packed.type_url.rpartition("/")[2]
        payload_type = TABLE_EVENTS.get(url) or self._resolve(url) or Empty
        if (payload_type is pb.GameCreated) != (self.version == 0):
            raise self._cheating("it is out of order", "GameCreated first, and only then", url)
        if digests and self.version and url in TABLE_EVENTS:
            raise self._cheating("it hides what must be public", "no hidden part", len(digests))
        payload = self._parse(payload_type, packed.value)
        self._check_rolled(payload, envelope)
        for part in record.hidden:
            if part.data:
                digest = hidden_digest(part.data)
                self._require("a hidden part is not the one committed to", part.digest, digest)
                secret = self._parse(HiddenFields, part.data).payload
                payload.MergeFrom(self._parse(payload_type, secret))
                self._check_rolled(payload, envelope)
        return Entry(record, envelope, payload)

    def _check_payload(self, event: Event, entry: Entry) -> None:
        what = "its payload is not what its bytes say"
        hashed, shown = entry.envelope.payload, event.payload
        self._require(what, hashed.type_url, shown.type_url)
        if entry.record.hidden and any(part.data for part in entry.record.hidden):
            if isinstance(entry.payload, Empty):
                return
        elif shown.value == hashed.value:
            return
        if not same(entry.payload, parsed := self._parse(type(entry.payload), shown.value)):
            raise self._cheating(what, entry.payload, parsed)

    def _check_rolled(self, payload: Message, envelope: Envelope) -> None:
        if _has_dice(payload.DESCRIPTOR):
            draw = envelope.draw
            dice = [outcome + 1 for outcome in draw.outcomes]
            rolled = list(getattr(payload, "rolled"))  # noqa: B009
            self._require("its dice are not those of its draw", dice, rolled)
            self._require("its dice lack six faces", [DIE_FACES] * len(dice), list(draw.bounds))

    def _accept(self, entry: Entry) -> None:
        if entry.envelope.HasField("draw"):
            self._check_draw(entry.envelope.draw)
        self._consent.see(entry)
        if type(entry.payload) in TABLE_EVENT_TYPES:
            self._follow_table(entry)
        self.version += 1
        self.head_hash, self._time = entry.record.hash, entry.envelope.unix_millis

    def _follow_table(self, entry: Entry) -> None:
        started = self.client_seeds is not None
        match event := entry.payload:
            case pb.GameCreated():
                if any(part.data for part in entry.record.hidden):
                    self._require("its seed has the wrong length", SEED_BYTES, len(event.seed))
                    self.seed = Seed(self.game_id, event.seed)
                public = self._parse(pb.GameCreated, entry.envelope.payload.value)
                self._commit_to(0, public.nonce_commitment)
            case pb.PlayerJoined() | pb.BotAdded() | pb.PlayerLeft() if started:
                raise self._cheating("it changes a seat after the start", "no change", event)
            case pb.SeatsReserved():
                self._require("it reserves seats too late", 2, entry.envelope.version)
                self._reserved = list(event.player_ids)
            case pb.PlayerJoined():
                if self._reserved is not None:
                    holder = dict(enumerate(self._reserved)).get(event.seat)
                    self._require("the seat is not reserved for them", holder, event.player_id)
                self._seats[event.seat] = event.client_seed
            case pb.SeatDeclined():
                holder = None if started else dict(enumerate(self._reserved or ())).get(event.seat)
                self._require("the seat is not theirs to decline", holder, entry.envelope.actor)
            case pb.BotAdded():
                self._seats[event.seat] = b""
            case pb.PlayerKicked() if event.HasField("seat"):
                self._kicked_seeds.add(self._seats.get(event.seat, b""))
            case pb.PlayerLeft():
                self._seats.pop(event.seat, None)
            case pb.GameStarted():
                self._start()
            case pb.GameFinished():
                self.finished = True

    def _start(self) -> None:
        if self.client_seeds is not None:
            raise self._cheating("the game starts again", "one start", "a second")
        seeds = [seed for _, seed in sorted(self._seats.items())]
        if self.client_seed and self.client_seed not in seeds and not self.kicked:
            found = ", ".join(seed.hex() for seed in seeds if seed)
            raise self._cheating("the game starts without your seed", self.client_seed, found)
        self.client_seeds = seeds

    def _check_draw(self, draw: Draw) -> None:
        if self.client_seeds is None:
            raise self._cheating("it draws before the start", "no draw", draw)
        self._require("its draw is out of order", self.draws, draw.number)
        opened = nonce_commitment(self.game_id, draw.number, draw.nonce)
        self._require("its nonce is not the one committed to", self._commitment, opened)
        if not draw.bounds or 0 in draw.bounds:
            raise self._cheating("it draws from nothing", "bounds above 0", list(draw.bounds))
        words = public_words(self.game_id, draw.number, draw.nonce, self.client_seeds)
        outcomes = [below(bound, words) for bound in draw.bounds]
        self._require("its draw does not follow from its nonce", outcomes, list(draw.outcomes))
        self._commit_to(draw.number + 1, draw.next_commitment)
        self.draws += 1

    def _commit_to(self, number: int, commitment: bytes) -> None:
        if self.seed:
            what = "it commits to a nonce that is not from the game's seed"
            self._require(what, self.seed.commitment(number), commitment)
        self._commitment = commitment

    def _parse(self, message_type: type[Parsed], data: bytes) -> Parsed:
        try:
            return message_type.FromString(data)
        except DecodeError:
            raise self._cheating("its bytes do not parse", message_type.__name__, data) from None

    def _require(self, what: str, expected: object, found: object) -> None:
        if expected != found:
            raise self._cheating(what, expected, found)

    def _cheating(self, what: str, expected: object, found: object) -> Cheating:
        return Cheating(self.version + 1, what, expected, found)
