"""Creates a game: the first command of every log."""

from msgspec.structs import replace

from rapsheet.domain.catalog import GameType
from rapsheet.domain.dice import Seed
from rapsheet.domain.locales import text
from rapsheet.domain.messages import pack
from rapsheet.domain.refusal import Invalid, quote
from rapsheet.domain.rules import Secret, Setup, WithSecrets
from rapsheet.domain.table.evolve import blank_table
from rapsheet.domain.table.lobby.arrangement import record_arrangement
from rapsheet.domain.table.lobby.terms import Terms, terms_event
from rapsheet.domain.table.recorder import Commit, Recorder
from rapsheet.domain.table.state import SERVER
from rapsheet.v1.game_pb2 import Scenario
from rapsheet.v1.table_pb2 import Arrange, BotAdded, Create, GameCreated, SeatHolder

__all__ = ["Terms", "arrange", "create"]


def create(
    game_type: GameType, game_id: str, host: str, terms: Terms, seed: bytes, now: int
) -> Commit:
    """Checks the terms and records `GameCreated`, any `TermsSet`, and a scenario's opponents.

    The seed goes into a hidden part that no seat sees before the game ends. Raises `Invalid`.
    """
    opponents = _scenario(game_type, terms).opponents if terms.scenario else []
    if terms.scenario:
        terms = terms._replace(seat_count=1 + len(opponents))
    recorder = _record_created(game_type, game_id, host, terms, seed, now)
    if further := terms_event(game_type, terms):
        # The log's format records `TermsSet` with a command of its own, and verifiers expect it.
        recorder.publish_command(Create(terms=further))
        recorder.add([further])
    recorder.add([BotAdded(seat=seat, bot=bot) for seat, bot in enumerate(opponents, start=1)])
    return recorder.commit()


def arrange(
    game_type: GameType,
    game_id: str,
    terms: Terms,
    command: Arrange,
    seed: bytes,
    now: int,
    draws: Seed | None = None,
) -> Commit:
    """Creates a game with no host, whose seats are those of `command`. Raises `Invalid`.

    The game may start at once. A verifier that lacks the seed gives a substitute as `draws`.
    """
    if terms.scenario:
        command = _with_opponents(command, _scenario(game_type, terms))
    rules, seat_count = game_type.rules, len(command.seats)
    if not rules.min_seats <= seat_count <= rules.max_seats:
        raise Invalid("BAD_SEAT_COUNT", f"Give {_seat_range(game_type)} seats for {rules.title}.")
    if terms.seat_count not in (0, seat_count):
        raise Invalid("BAD_SEAT_COUNT", "seat_count is not the number of seats; leave it out.")
    terms = terms._replace(seat_count=seat_count)
    recorder = _record_created(game_type, game_id, SERVER, terms, seed, now)
    command = Arrange(
        seats=command.seats,
        labels=command.labels,
        join_timeout_millis=command.join_timeout_millis,
        start=command.start,
        by_player=command.by_player,
        terms=terms_event(game_type, terms),
    )
    recorder.publish_command(command)
    if draws:
        recorder.fold.config = replace(recorder.fold.config, seed=draws)
    record_arrangement(recorder, command)
    return recorder.commit()


def _record_created(
    game_type: GameType, game_id: str, host: str, terms: Terms, seed: bytes, now: int
) -> Recorder:
    rules, seat_count = game_type.rules, terms.seat_count
    content = terms.content or game_type.default_content
    if not rules.min_seats <= seat_count <= rules.max_seats:
        span = _seat_range(game_type)
        raise Invalid(
            "BAD_SEAT_COUNT",
            text("Set seat_count to {seats} for {title}.", seats=span, title=rules.title),
        )
    options = rules.options_type() if terms.options is None else terms.options
    setup = Setup(seat_count, options, content.message, terms.scenario)
    created = GameCreated(
        game_type=rules.name,
        rules_version=rules.version,
        seat_count=seat_count,
        host=host,
        private=terms.private,
        move_timeout_millis=terms.move_timeout_millis,
        options=pack(rules.complete_options(setup)),
        content=content.pinned,
        scenario=terms.scenario,
        nonce_commitment=Seed(game_id, seed).commitment(0),
    )
    with_seed = GameCreated(seed=seed)
    with_seed.MergeFrom(created)
    recorder = Recorder(blank_table(game_type, game_id, with_seed, now), host, None, now)
    recorder.add([WithSecrets(created, (Secret((), GameCreated(seed=seed)),))])
    return recorder


def _seat_range(game_type: GameType) -> str:
    fewest, most = game_type.rules.min_seats, game_type.rules.max_seats
    return text("{fewest} to {most}", fewest=fewest, most=most) if fewest < most else str(most)


def _with_opponents(command: Arrange, scenario: Scenario) -> Arrange:
    """The command with the scenario's bots after its one player. It may name them already."""
    opponents = [SeatHolder(bot=bot) for bot in scenario.opponents]
    players, others = command.seats[:1], command.seats[1:]
    if not any(each.player_id for each in players) or others not in ([], opponents):
        raise Invalid("BAD_SEAT_COUNT", "A scenario seats its own bots; give only its player.")
    completed = Arrange()
    completed.CopyFrom(command)
    completed.seats.extend(opponents[len(others) :])
    return completed


def _scenario(game_type: GameType, terms: Terms) -> Scenario:
    """The scenario that the terms name. Refuses terms that would override its own settings."""
    default = game_type.default_content
    scenarios = {each.id: each for each in game_type.rules.scenarios(default.message)}
    scenario = scenarios.get(terms.scenario)
    if scenario is None:
        known = ", ".join(scenarios) or text("none")
        message = text(
            "No scenario {scenario}; {title} has {known}.",
            scenario=quote(terms.scenario),
            title=game_type.rules.title,
            known=known,
        )
        raise Invalid("UNKNOWN_SCENARIO", message)
    if terms.options is not None or (terms.content or default).pinned != default.pinned:
        raise Invalid(
            "BAD_OPTIONS", text("A scenario sets its own options and content; leave them out.")
        )
    if terms.seat_count not in (0, 1 + len(scenario.opponents)):
        raise Invalid("BAD_SEAT_COUNT", text("A scenario sets its own seat_count; leave it out."))
    return scenario
