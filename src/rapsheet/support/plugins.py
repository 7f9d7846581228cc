"""Finds the installed games, the built-in ones included. A broken one is named, and left out."""

import logging
import sys
from collections import defaultdict
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.messages import by_url
from rapsheet.domain.refusal import quote
from rapsheet.domain.rules import Rules

ENTRY_POINT_GROUP = "rapsheet.games"

log = logging.getLogger(__name__)


@cache
def installed_games() -> Catalog:
    """If two plug-ins have the same name and version, neither counts, unless one is built in."""
    claims: dict[tuple[str, int], list[tuple[EntryPoint, GameType]]] = defaultdict(list)
    broken: list[str] = []

    def leave_out(entry: EntryPoint, cause: str) -> None:
        broken.append(entry.name)
        log.warning(f"The plug-in {entry.name} ({entry.value}) is left out: {cause}")

    # The built-in ones go first, so that no plug-in can take the names of their messages.
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=_is_built_in, reverse=True):
        try:
            game = load_game(entry)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # such as the SystemExit of a module that is also a script
            leave_out(entry, " ".join(f"{type(error).__name__}: {error}".split()))
            continue
        rivals = claims[game.rules.name, game.rules.version]
        if all(type(game.rules) is not type(rival.rules) for _, rival in rivals):
            rivals.append((entry, game))

    games = []
    for rivals in claims.values():
        for entry, game in rivals:
            if len(rivals) == 1 or _is_built_in(entry):
                games.append(game)
                continue
            name, version = game.rules.name, game.rules.version
            others = ", ".join(other.value for other, _ in rivals if other is not entry)
            leave_out(entry, f"version {version} of {quote(name)} is also in {others}")
    return Catalog(games, broken)


def built_in_names() -> list[str]:
    return [entry.name for entry in entry_points(group=ENTRY_POINT_GROUP) if _is_built_in(entry)]


def _is_built_in(entry: EntryPoint) -> bool:
    return entry.value.startswith("rapsheet.domain.")


def load_game(entry: EntryPoint) -> GameType:
    """Loads a plug-in, and reads its attributes now, so that a broken one fails no other game."""
    with redirect_stdout(sys.stderr):  # a plug-in's `print` must not get into JSON output
        rules: Rules[Any] = entry.load()()
    if not isinstance(rules, Rules):
        raise TypeError("it is no subclass of Rules")
    kinds = {"name": str, "title": str, "version": int, "min_seats": int, "max_seats": int}
    for name, kind in kinds.items():
        if not isinstance(value := getattr(rules, name, None), kind) or not value:
            raise TypeError(f"its `{name}` is {value!r}")
    if not 0 < rules.min_seats <= rules.max_seats:
        raise ValueError(f"it has from {rules.min_seats} to {rules.max_seats} seats")
    if not isinstance(rules.bots, Mapping) or not all(isinstance(x, str) for x in rules.bots):
        raise TypeError("its `bots` are no mapping from names")
    by_url([rules.view_type, rules.options_type, rules.content_type])
    if not (game := GameType(rules)).builtin_content:
        raise ValueError("its `builtin_content` is empty")
    return game


AnyGame = str | Rules[Any] | type[Rules[Any]]


def rules_of(game: AnyGame) -> Rules[Any]:
    """The rules that a test names: by an installed game's name, a class or an instance."""
    if isinstance(game, str):
        return installed_games().newest(game).rules
    rules = game() if isinstance(game, type) and issubclass(game, Rules) else game
    if not isinstance(rules, Rules):
        raise TypeError(f"Give a game's name, or its subclass of Rules, not {game!r}.")
    return rules
