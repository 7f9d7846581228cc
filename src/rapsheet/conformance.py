"""Puts any game through seeded random play, and checks that it keeps the contract of `Rules`.

from rapsheet.conformance import check_game

check_game(Pig(), games=20)
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

from google.protobuf.message import Message

from rapsheet.domain.catalog import Content, GameType
from rapsheet.domain.conformance.checked_rules import with_checks
from rapsheet.domain.conformance.playout import Playout
from rapsheet.domain.conformance.violation import Violation, format_message
from rapsheet.domain.rules import Rules, random_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.support.plugins import AnyGame, rules_of

__all__ = ["ConformanceError", "Report", "check_game"]

EVENTS_TO_SHOW = 5


class Report(NamedTuple):
    """How much was checked. `accepted` and `refused` count commands tried beside those played."""

    games: int
    moves: int
    events: int
    accepted: int
    refused: int
    timeouts: int
    resignations: int


class ConformanceError(AssertionError):
    """A failed check. The same call with `games=1` and this `seed` reproduces it.

    `check` is one of bots, chance, content, crash, ending, estimate, events, moves, pieces, purity,
    refusals, replay, secrets and words.
    """

    def __init__(self, message: str, check: str, seed: int) -> None:
        super().__init__(message)
        self.check = check
        self.seed = seed


def check_game(
    rules: AnyGame,
    *,
    seat_count: int | None = None,
    options: Message | Mapping[str, Any] | None = None,
    content: Message | Content | str | None = None,
    scenario: str = "",
    games: int = 12,
    seed: int = 0,
    bots: Sequence[str] = ("random",),
    max_moves: int = 20_000,
) -> Report:
    """Plays `games` games, seeded `seed`, `seed + 1` and so on, or raises `ConformanceError`.

    `rules`, `options` and `content` are as for `LocalGame`. Without a `seat_count`, the games take
    each allowed count in turn. `bots` take the seats in turn.
    """
    rules = rules_of(rules)
    game_type = GameType(with_checks(rules))
    known = {"random": random_bot, **rules.bots}
    if not bots or set(bots) - set(known):
        raise ValueError(f"Choose bots from {', '.join(known)}.")
    options = game_type.read_options(options)
    terms = Terms(options=options, content=game_type.pin(content), scenario=scenario)
    sizes = [seat_count] if seat_count else _seat_counts(game_type, scenario)
    counts: Counter[str] = Counter()
    for game_seed in range(seed, seed + games):
        size = sizes[game_seed % len(sizes)]
        seated = [known[name] for name in islice(cycle(bots), size)]
        playout = Playout(game_seed, counts)
        try:
            played = terms.content or game_type.default_content
            for where, what in rules.check_content(played.message) if game_seed == seed else ():
                raise Violation("content", f"check_content refuses the content: {where}: {what}")
            playout.run(game_type, terms, seated, max_moves)
        except Exception as error:
            raise _failure(rules, error, playout, size, game_seed) from error
    return Report(*[counts[name] for name in Report._fields])


def _seat_counts(game_type: GameType, scenario: str) -> Sequence[int]:
    rules = game_type.rules
    for each in rules.scenarios(game_type.default_content.message) if scenario else ():
        if each.id == scenario:
            return [1 + len(each.opponents)]
    return range(rules.min_seats, rules.max_seats + 1)


def _failure(
    rules: Rules[Any], error: Exception, playout: Playout, seat_count: int, seed: int
) -> ConformanceError:
    check, what = (
        (error.check, str(error)) if isinstance(error, Violation) else ("crash", repr(error))
    )
    lines = [
        f"{rules.title} fails the {check} check: {what}",
        f"In a game for {seat_count}, after event {len(playout.entries)}:",
        *[
            f"  {envelope.version:>5}  {format_message(payload):.200}"
            for _, envelope, payload in playout.entries[-EVENTS_TO_SHOW:]
        ],
        f"To see it again, repeat this call of check_game with games=1, seed={seed}.",
    ]
    return ConformanceError("\n".join(lines), check, seed)
