"""The game types that can be started here: all that are installed, or those of `--games`."""

from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import Forbidden, quote
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.telemetry import log
from rapsheet.service.locales import text


class Offer:
    """`names` are in the order that the operator gave."""

    def __init__(self, catalog: Catalog, chosen: str) -> None:
        self._catalog = catalog
        self.names = _read_names(catalog, chosen) if chosen else catalog.names

    def newest(self, typed: str) -> GameType:
        """The rules that a new game gets. Refuses a game type that is not on offer."""
        name = match_name(typed, self._catalog.names)
        if name is None or name in self.names:
            return self._catalog.newest(typed, choices=self.names)
        message = text(
            "This site starts no games of {name}; choose from {choices}.",
            name=quote(name),
            choices=", ".join(self.names),
        )
        raise Forbidden("GAME_TYPE_DISABLED", message)


def _read_names(catalog: Catalog, chosen: str) -> list[str]:
    names = []
    for typed in filter(None, map(str.strip, chosen.split(","))):
        words = [typed] if match_name(typed, [*catalog.names, *catalog.broken]) else typed.split()
        for word in words:
            if name := match_name(word, catalog.names):
                names.append(name)
            elif match_name(word, catalog.broken):  # which must not stop the site's other games
                log.warning("--games names a plug-in that is broken.", game_type=word)
            else:
                raise _bad_choice(catalog, f"{quote(typed)} is not installed")
    if not names:
        raise _bad_choice(catalog, f"{quote(chosen)} names no game that works")
    return list(dict.fromkeys(names))


def _bad_choice(catalog: Catalog, cause: str) -> StartupError:
    return StartupError(f"--games: {cause}; choose from {', '.join(catalog.names)}.")
