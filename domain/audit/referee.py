"""Checks a log against the rules, by deciding each recorded command again."""

from collections.abc import Sequence
from functools import lru_cache

from google.protobuf.any_pb2 import Any
from google.protobuf.message import Message
from msgspec.structs import astuple, replace

from rapsheet.domain.audit.cheating import Cheating, same
from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.dice import SEED_BYTES, Seed
from rapsheet.domain.messages import TYPE_URL_PREFIX, Types, by_url, type_url, unpack_strictly
from rapsheet.domain.refusal import Refusal, Unreadable, quote
from rapsheet.domain.table.decide import TABLE_COMMANDS, decide
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.evolve import evolve, table_before
from rapsheet.domain.table.lobby.create import arrange, create
from rapsheet.domain.table.lobby.terms import recorded_terms
from rapsheet.domain.table.state import TableState
from rapsheet.v1.envelope_pb2 import Draw, Envelope, HiddenFields
from rapsheet.v1.table_pb2 import Arrange, Create, GameCreated

BLANK_SEED = bytes(SEED_BYTES)
SHARED_TYPES = f"{TYPE_URL_PREFIX}rapsheet.v1."
CREATING_COMMANDS = by_url([Arrange, Create])
SHARED_COMMANDS = TABLE_COMMANDS | CREATING_COMMANDS
# These errors come from a broken installation or machine, so they are not reported as cheating.
NOT_THE_LOGS_FAULT = ImportError, MemoryError, OSError, SyntaxError, SystemExit


class RevealedNonces(Seed):
    """A substitute for a seed that is still hidden, made of the nonces revealed so far.

    Anything else that is derived from it, such as a salt or a hidden draw, is meaningless.
    """

    def __init__(self, game_id: str) -> None:
        super().__init__(game_id, BLANK_SEED)
        self._draws: dict[int, Draw] = {}

    def open(self, draw: Draw) -> None:
        self._draws[draw.number] = draw

    def nonce(self, number: int) -> bytes:
        return self._draws[number].nonce if number in self._draws else super().nonce(number)

    def commitment(self, number: int) -> bytes:
        return self._draws[number - 1].next_commitment if number - 1 in self._draws else b""


class Referee:
    """Checks events against the rules. Call `see` with each one that a `Witness` has accepted.

    It raises `Cheating` at a bad one. While the seed is hidden, the rules can be checked only up to
    the game's first other secret; `checked` is the last version that was.
    """

    def __init__(self, catalog: Catalog, game_id: str, first: Entry) -> None:
        table = table_before(catalog, game_id, first.record)
        self._revealed = None if table.config.created.seed else RevealedNonces(game_id)
        if self._revealed:
            table = replace(table, config=replace(table.config, seed=self._revealed))
        self.table = table
        self.checked = 0
        self._command = table, first  # the table before the current command, and its first event
        self._expected: Sequence[Entry] = ()

    def see(self, entry: Entry) -> None:
        table, version = self.table, entry.envelope.version
        _require_known(entry.envelope, table.config.game_type)
        try:
            if self.checked == table.version and self._check(entry):
                self.checked = version
            self.table = evolve(table, entry)
        except Cheating:
            raise
        except Refusal as refusal:
            raise Cheating(
                version, "the rules refuse its command", "a legal one", refusal
            ) from None
        except NOT_THE_LOGS_FAULT as error:
            raise Unreadable(f"event {version}: the rules raise {error!r}") from None
        except Exception as error:  # on a forged log, the rules may raise anything
            what = "the rules cannot follow it"
            raise Cheating(version, what, "an event that fits the game", repr(error)) from None

    def _check(self, found: Entry) -> bool:
        """Compares an event with what the rules give. False if that depends on a hidden secret."""
        if self.table.at_command_end:
            self._command = self.table, found
        before, first = self._command
        new_nonce = self._revealed is not None and found.envelope.HasField("draw")
        if self._revealed and new_nonce:
            self._revealed.open(found.envelope.draw)
        if found is first or new_nonce:
            # Decide the command again at each new nonce, which the last attempt had to guess.
            if (expected_events := decide_again(before, first)) is None:
                self._require_secret_move(found)
                return False
            self._expected = expected_events

        expected = self._expected[self.table.version - before.version]
        if self._revealed and not self.table.version:
            _compare(_with_commitment(expected.envelope, before.config.created), found.envelope)
            return True
        if self._revealed and (expected.record.hidden or expected.envelope.hidden_draws):
            return False
        if expected.record.public != found.record.public:
            _compare(expected.envelope, found.envelope)
        if expected.record.hidden or found.record.hidden:
            _compare_hidden(expected, found)
        return True

    def _require_secret_move(self, found: Entry) -> None:
        """An event may hide its command only where the rules have a move that does so."""
        table, envelope = self.table, found.envelope
        seat = table.seat_of(envelope.actor) if envelope.actor else table.bot_seat
        if self._revealed and found.record.hidden and seat in table.deciding:
            for move in table.position(seat).moves:
                commit = decide(table, envelope.actor, move, envelope.unix_millis)
                if commit.entries[0].record.hidden:
                    return
        raise Cheating(envelope.version, "no command caused it", "a recorded command", "none")


def _require_known(envelope: Envelope, game_type: GameType) -> None:
    """Refuses unknown types. An unknown `rapsheet.v1` type is unreadable, any other is forged.

    A later release may add table events and commands, but a rules version never gains a type.
    """
    url, command = envelope.payload.type_url, envelope.command.type_url
    if url in game_type.events and not command:
        return
    version = envelope.version
    for each, known in (url, game_type.events), (command, SHARED_COMMANDS):
        if each.startswith(SHARED_TYPES) and each not in known:
            raise Unreadable(f"event {version}, with its {quote(each.rpartition('.')[2])}")
    if url not in game_type.events:
        raise Cheating(version, "its type is not one of this game", "a known type", url)
    if command and command not in SHARED_COMMANDS and command not in game_type.moves:
        raise Cheating(version, "its command is not one of this game", "a known type", command)


def _recorded_command(first: Entry) -> Any | None:
    if first.envelope.HasField("command"):
        return first.envelope.command
    fields = HiddenFields.FromString(first.record.hidden[0].data if first.record.hidden else b"")
    return fields.command if fields.HasField("command") else None


def decide_again(table: TableState, first: Entry) -> Sequence[Entry] | None:
    """The events that the rules give for the command recorded in `first`. None if it is hidden."""
    if not table.version:
        return _create(table, first.envelope)
    if (packed := _recorded_command(first)) is None:
        return None
    command = unpack_strictly(
        packed, _commands_of(table.config.game_type), "a command of this game"
    )
    return decide(table, first.envelope.actor, command, first.envelope.unix_millis).entries


@lru_cache(maxsize=16)
def _commands_of(game_type: GameType) -> Types:
    return TABLE_COMMANDS | game_type.moves


def _create(blank: TableState, first: Envelope) -> Sequence[Entry]:
    game_id, game_type, created, time, options, content, draws = astuple(blank.config)
    _require_type("options", created.options, options)
    if created.content.HasField("full"):
        _require_type("content", created.content.full, content)
        for where, what in game_type.rules.check_content(content):
            raise Cheating(1, "its content is unplayable", "no problem", f"{where}: {what}")
    command: Message = Create()
    if first.HasField("command"):
        command = unpack_strictly(first.command, CREATING_COMMANDS, "a command that creates a game")
    assert isinstance(command, Arrange | Create)
    terms, seed = recorded_terms(blank.config, command.terms), created.seed or BLANK_SEED
    if isinstance(command, Create):
        return create(game_type, game_id, created.host, terms, seed, time).entries
    return arrange(game_type, game_id, terms, command, seed, time, draws).entries


def _require_type(name: str, packed: Any, parsed: Message) -> None:
    """Checks an `Any`'s type URL. The rules ignore it, but the readable form is parsed by it."""
    if packed.type_url != type_url(parsed):
        raise Cheating(1, f"the type of its {name} is wrong", type_url(parsed), packed.type_url)


def _with_commitment(first: Envelope, created: GameCreated) -> Envelope:
    """Copies the recorded commitment into the expected event: a hidden seed cannot give it."""
    public = GameCreated.FromString(first.payload.value)
    public.nonce_commitment = created.nonce_commitment
    first.payload.value = public.SerializeToString()
    return first


def _compare(expected: Envelope, found: Envelope) -> None:
    if same(expected, found):
        return
    for name in Envelope.DESCRIPTOR.fields_by_name:
        want, got = getattr(expected, name), getattr(found, name)
        if not (same(want, got) if isinstance(want, Message) else want == got):
            raise Cheating(found.version, f"its {name} is not what the rules give", want, got)
    raise Cheating(found.version, "it is not what the rules give", expected, found)


def _compare_hidden(expected: Entry, found: Entry) -> None:
    version, payload_type = found.envelope.version, type(expected.payload)
    for want, got in zip(expected.record.hidden, found.record.hidden, strict=True):
        if want.data == got.data:
            continue
        pairs = zip(
            _parse_hidden(want.data, payload_type),
            _parse_hidden(got.data, payload_type),
            strict=True,
        )
        for one, other in pairs:
            if not same(one, other):
                raise Cheating(version, "a hidden part is not what the rules give", one, other)


def _parse_hidden(data: bytes, payload_type: type[Message]) -> tuple[Message, Message]:
    fields = HiddenFields.FromString(data)
    payload = payload_type.FromString(fields.payload)
    fields.ClearField("payload")
    return payload, fields
