"""Explains an event's draws: when each was fixed, its inputs, and how they give its result."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from rapsheet.domain.audit.cheating import show
from rapsheet.domain.audit.fairness import dice_of
from rapsheet.domain.audit.referee import decide_again
from rapsheet.domain.dice import WORD_RANGE, Seed, nonce_commitment, public_words
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.evolve import blank_table
from rapsheet.domain.table.show.descriptions import describe_entry
from rapsheet.domain.table.state import TableState

DECISIONS_SHOWN = 8  # the most decisions to list between a commitment and its draw


class Explainer:
    """Explains the event at `version`. Pass `observe` to `verify`, then read `lines`."""

    def __init__(self, version: int) -> None:
        self._version = version
        self._committed: Entry | None = None  # the last event before it that made a commitment
        self._since: deque[Entry] = deque(maxlen=DECISIONS_SHOWN)
        self._subject: tuple[Entry, TableState] | None = None
        self._next_draw: int | None = None
        self._previous: TableState | None = None
        self._command: tuple[TableState, Entry] | None = None  # the table before, and first event

    def observe(self, entry: Entry, table: TableState) -> None:
        if table.version == 1:  # an arranged game can draw in the command that creates it
            config = table.config
            blank = blank_table(config.game_type, table.id, config.created, config.created_at)
            self._previous = blank
        if self._previous and self._previous.at_command_end and table.version <= self._version:
            self._command = self._previous, entry
        self._previous = table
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
        hidden_explained = False
        if entry.envelope.hidden_draws and table.config.created.seed and self._command:
            yield from _hidden_draws(entry, table, hidden_bounds(*self._command))
            hidden_explained = True
        elif entry.envelope.hidden_draws:
            yield "It holds a hidden draw, which can be checked only against the game's seed."
            yield "Export the game again once it has ended: the seed is then in the file."
        if self._committed and entry.envelope.HasField("draw"):
            yield from _commitment(entry, self._committed, self._since, table)
            yield from _public_draw(entry, table)
        elif not hidden_explained:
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
        return describe_entry(entry, table.rules)
    except Exception:  # after its first secret, a running game is unchecked and may be forged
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


def _public_draw(entry: Entry, table: TableState) -> Iterator[str]:
    draw = entry.envelope.draw
    words = public_words(table.id, draw.number, draw.nonce, table.client_seeds)
    yield from _inputs("nonce", draw.number, table)
    yield from _arithmetic(words, draw.bounds, bool(dice_of(entry.payload)))
    yield _origin(table)


def _hidden_draws(entry: Entry, table: TableState, bounds: Mapping[int, int]) -> Iterator[str]:
    config, made = table.config, table.draws.hidden_draws
    for number in range(made - entry.envelope.hidden_draws, made):
        yield ""
        yield f"This is hidden draw {number}. It comes from the game's seed, which event 1"
        yield "committed to before anyone joined, and which the end of the game opened:"
        yield f"  seed        {config.created.seed.hex()}"
        yield from _inputs("seed", number, table)
        words = config.seed.hidden_words(number, table.client_seeds)
        yield from _arithmetic(words, [bounds[number]], dice=False)
    yield "The log does not list the items: they and their order follow from the rules."


def _inputs(key: str, number: int, table: TableState) -> Iterator[str]:
    yield ""
    yield f"The draw is an HMAC-SHA256 under the {key}. No move and no time goes into it, only:"
    yield f"  game id     {table.id}"
    yield f"  draw number {number}"
    for seat, seed in enumerate(table.client_seeds):
        yield f"  seat {seat} seed {seed.hex() or '(none given)'}"


def _arithmetic(words: Iterator[int], bounds: Iterable[int], dice: bool) -> Iterator[str]:
    yield ""
    yield "Its output is read as 32-bit numbers, one for each result:"
    for bound in bounds:
        while (word := next(words)) >= WORD_RANGE - WORD_RANGE % bound:
            yield f"  {word:>10} is passed over, as it would favour low results"
        rest = word % bound
        result = f"the die shows {rest + 1}" if dice else f"item {rest + 1} of {bound} is drawn"
        yield f"  {word:>10} mod {bound} = {rest}, so {result}"


def _origin(table: TableState) -> str:
    if table.config.created.seed:
        return "The nonce derives from the seed that event 1 committed to, before anyone joined."
    return "That the nonce derives from the seed of event 1 can be checked once the game has ended."


def hidden_bounds(before: TableState, first: Entry) -> dict[int, int]:
    """How many items each hidden draw of a verified command chose from, by the draw's number.

    `before` is the table before the command, with its seed, and `first` its first event.
    """
    bounds: dict[int, int] = {}

    class ObservedSeed(Seed):
        def hidden_draw(self, number: int, client_seeds: Sequence[bytes], bound: int) -> int:
            bounds[number] = bound
            return super().hidden_draw(number, client_seeds, bound)

    config = replace(before.config, seed=ObservedSeed(before.id, before.config.created.seed))
    decide_again(replace(before, config=config), first)
    return bounds
