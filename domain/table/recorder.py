"""Records the events of one command: their envelopes, draws, hidden parts and hashes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from google.protobuf.message import Message

from rapsheet.domain.chain import event_hash, hidden_digest
from rapsheet.domain.dice import below, public_words
from rapsheet.domain.messages import pack, pack_into
from rapsheet.domain.rules import Events, Item, WithSecrets
from rapsheet.domain.table.entry import Entry, Record
from rapsheet.domain.table.evolve import Fold
from rapsheet.domain.table.state import TableState
from rapsheet.v1.envelope_pb2 import Draw, Envelope, HiddenFields, HiddenPart

DIE_FACES = 6


class Commit(NamedTuple):
    """The events of one command, with the table before and after them."""

    before: TableState
    entries: Sequence[Entry]
    after: TableState


class Recorder:
    """Collects one command's events, and applies each to `table` as it is added.

    It also implements `Chance` for the rules: a draw is recorded on the next event that is added.
    """

    def __init__(self, table: TableState, actor: str, command: Message | None, now: int) -> None:
        self.table = table
        self.fold = Fold(table)
        self._before = table
        self._actor = actor
        self._command = command
        self.time = max(now, table.time)  # times in a log never decrease, even if the clock does
        self._events: list[tuple[Envelope, list[HiddenPart], Message]] = []
        self._draw: tuple[Draw, Iterator[int]] | None = None
        self._hidden_draws = 0

    def roll(self, count: int = 1) -> list[int]:
        return [self._draw_public(DIE_FACES) + 1 for _ in range(count)]

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self._draw_public(len(items))]

    def pick_hidden(self, items: Sequence[Item]) -> Item:
        number = self.table.draws.hidden_draws + self._hidden_draws
        self._hidden_draws += 1
        seed = self.table.config.seed
        return items[seed.hidden_draw(number, self.table.client_seeds, len(items))]

    def add(self, events: Events) -> None:
        """Appends events. The command is recorded once, with the first.

        It goes into that event's first hidden part if it has secrets, else into its public
        envelope.
        """
        for event in events:
            envelope = self._next_envelope()
            if isinstance(event, WithSecrets):
                public, hidden = event.public, self._hidden_parts(event, envelope)
                payload = merge_secrets(event)
            else:
                public, hidden, payload = event, [], event
                if self._command is not None:
                    pack_into(envelope.command, self._command)
            self._command = None
            pack_into(envelope.payload, public)
            self._events.append((envelope, hidden, payload))
            self.fold.add(envelope, payload, hidden)
        self.table = self.fold.table()

    def publish_command(self, command: Message) -> None:
        """Records a command in the first event's public envelope, even if the event has secrets."""
        pack_into(self._events[0][0].command, command)

    def commit(self) -> Commit:
        """Marks the last event as the end of the command, and hashes them all.

        The mark is part of the hashed bytes, so no event can be hashed as it is added.
        """
        last, _, _ = self._events[-1]
        last.ends_command = True
        self.fold.end_command(last)
        game_id, head = self._before.id, self._before.head_hash
        entries = []
        for envelope, hidden, payload in self._events:
            public = envelope.SerializeToString()
            head = event_hash(game_id, head, public, [part.digest for part in hidden])
            entries.append(Entry(Record(public, hidden, head), envelope, payload))
        return Commit(self._before, entries, self.fold.table(head))

    def _draw_public(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, added to the public draw of the next event."""
        if self._draw is None:
            table = self.table
            seed, number = table.config.seed, table.draws.public_draws
            nonce = seed.nonce(number)
            self._draw = (
                Draw(number=number, nonce=nonce, next_commitment=seed.commitment(number + 1)),
                public_words(table.id, number, nonce, table.client_seeds),
            )
        draw, words = self._draw
        outcome = below(bound, words)
        draw.bounds.append(bound)
        draw.outcomes.append(outcome)
        return outcome

    def _next_envelope(self) -> Envelope:
        """The next event's envelope. It takes over the draws made since the last event."""
        envelope = Envelope()
        envelope.version = self.fold.version + 1
        envelope.unix_millis = self.time
        envelope.actor = self._actor
        envelope.hidden_draws = self._hidden_draws
        if self._draw:
            envelope.draw.CopyFrom(self._draw[0])
        self._draw, self._hidden_draws = None, 0
        return envelope

    def _hidden_parts(self, event: WithSecrets, envelope: Envelope) -> list[HiddenPart]:
        """Salts and digests each secret, and lists its audience in the envelope."""
        parts = []
        for index, secret in enumerate(event.secrets):
            envelope.audiences.add(seats=secret.seats)
            data = HiddenFields(
                salt=self.table.config.seed.salt(envelope.version, index),
                payload=secret.fields.SerializeToString(),
                command=pack(self._command) if self._command is not None and not index else None,
            ).SerializeToString()
            parts.append(HiddenPart(digest=hidden_digest(data), data=data))
        return parts


def merge_secrets(event: WithSecrets) -> Message:
    """The event's payload with all its secrets."""
    whole = type(event.public)()
    for message in (event.public, *[secret.fields for secret in event.secrets]):
        whole.MergeFrom(message)
    return whole
