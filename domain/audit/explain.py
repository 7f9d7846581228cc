"""Explains one draw in words: when it was fixed, what went into it, and how it gives its result."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from rapsheet.domain.audit.cheating import show
from rapsheet.domain.audit.fairness import dice_of
from rapsheet.domain.dice import WORD_RANGE, nonce_commitment, public_words
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.present import describe
from rapsheet.domain.table.state import TableState

DECISIONS_SHOWN = 8  # of those between a commitment and its draw, the last


class Explainer:
    """Watches a verification go by, and then has `lines` about the event at `version`."""

    def __init__(self, version: int) -> None:
        self._version = version
        self._committed: Entry | None = None  # the last event before it that made a commitment
        self._since: deque[Entry] = deque(maxlen=DECISIONS_SHOWN)
        self._subject: tuple[Entry, TableState] | None = None
        self._next_draw: int | None = None

    def observe(self, entry: Entry, table: TableState) -> None:
        drew = entry.envelope.HasField("draw")
        if table.version == self._version:
            self._subject = entry, table
        elif table.version < self._version and (drew or table.version == 1):
            self._committed = entry
            self._since.clear()
        elif table.version < self._version:
            if entry.envelope.HasField("command"):
                self._since.append(entry)
        elif drew and self._next_draw is None:
            self._next_draw = table.version

    def lines(self) -> Iterator[str]:
        if self._subject is None:
            yield f"Event {self._version} is not among the events that hold."
            return
        entry, table = self._subject
        yield f"Event {self._version}, {when(entry)}: {_description(entry, table)}"
        if entry.envelope.hidden_draws:
            yield "It holds a hidden draw, which can be checked only against the game's seed."
        if self._committed and entry.envelope.HasField("draw"):
            yield from _commitment(entry, self._committed, self._since, table)
            yield from _ingredients(entry, table)
            yield from _arithmetic(entry, table)
            yield _origin(table)
        else:
            previous = self._committed.envelope.version if self._committed else 1
            near = [f"event {v}" for v in (previous, self._next_draw) if v and v > 1]
            yield "It holds no public draw." + (f" Try {' or '.join(near)}." if near else "")


def when(entry: Entry) -> str:
    try:
        time = datetime.fromtimestamp(entry.envelope.unix_millis // 1000, UTC)
    except (OverflowError, ValueError, OSError):
        return f"{entry.envelope.unix_millis} ms after 1970"
    return f"{time:%Y-%m-%d %H:%M:%S} UTC"


def _description(entry: Entry, table: TableState) -> str:
    try:
        return describe(entry.payload, table.rules)
    except Exception:  # past its first secret, a forged running game can hold anything
        return show(entry.payload)


def _commitment(
    entry: Entry, committed: Entry, since: Iterable[Entry], table: TableState
) -> Iterator[str]:
    draw = entry.envelope.draw
    yield ""
    yield f"This is public draw {draw.number}. It was fixed at event {committed.envelope.version},"
    yield f"{when(committed)}, where the server committed to its nonce:"
    yield f"  commitment  {nonce_commitment(table.id, draw.number, draw.nonce).hex()}"
    for each in since:
        yield f"Only then came event {each.envelope.version}: {_description(each, table)}"
    yield f"Event {table.version} opens that nonce, and it hashes to the commitment:"
    yield f"  nonce       {draw.nonce.hex()}"


def _ingredients(entry: Entry, table: TableState) -> Iterator[str]:
    yield ""
    yield "The draw is an HMAC-SHA256 under the nonce. No move and no time goes into it, only:"
    yield f"  game id     {table.id}"
    yield f"  draw number {entry.envelope.draw.number}"
    for seat, seed in enumerate(table.client_seeds):
        yield f"  seat {seat} seed {seed.hex() or '(none given)'}"


def _arithmetic(entry: Entry, table: TableState) -> Iterator[str]:
    draw, dice = entry.envelope.draw, dice_of(entry.payload)
    words = public_words(table.id, draw.number, draw.nonce, table.client_seeds)
    yield ""
    yield "Its output is read as 32-bit numbers, one for each result:"
    for bound in draw.bounds:
        while (word := next(words)) >= WORD_RANGE - WORD_RANGE % bound:
            yield f"  {word:>10} is passed over, as it would favour low results"
        rest = word % bound
        result = f"the die shows {rest + 1}" if dice else f"item {rest + 1} of {bound} is drawn"
        yield f"  {word:>10} mod {bound} = {rest}, so {result}"


def _origin(table: TableState) -> str:
    if table.config.created.seed:
        return "The nonce derives from the seed that event 1 committed to, before anyone joined."
    return "That the nonce derives from the seed of event 1 can be checked once the game has ended."
