"""Prepares players' names for the terminal, so that none can imitate other text."""

import re
import unicodedata

from rapsheet.client import Game
from rapsheet.client.locales import text
from rapsheet.support.terminal import printable, worded
from rapsheet.v1 import game_pb2 as pb

AnyGame = Game | pb.Game | pb.GameSummary

# Punctuation that could imitate the screen's own: "Red (you), Blue #1; 1 free.", or a lone "-".
PUNCTUATION = re.compile(r"[,;()#>\"\u201c\u201d]|[.!?] |^-$")
# Variation selectors and blank letters. Other invisible characters are found by their category.
BLANKS = re.compile("[\u034f\u115f\u1160\u2800\ufe00-\ufe0f]")
RIGHT_TO_LEFT = {"R", "AL", "AN"}  # bidirectional classes
BOTS = {"random": text("Random"), "greedy": text("Greedy"), "strong": text("Strong")}
NAMELESS, DELETED = text("Player"), text("Deleted player")


def seat_names(game: AnyGame) -> dict[int, str]:
    """Returns a distinct, printable name for each seat. Names that look alike get a number."""
    names = {each.seat: _seat_name(each) for each in game.seats}
    looks = [_visible_form(name) for name in names.values()]
    return {
        seat: name + (f" #{seat}" if looks.count(_visible_form(name)) > 1 else "")
        for seat, name in names.items()
    }


def seats_called(seats: list[pb.Seat], typed: str) -> list[pb.Seat]:
    """Those of `seats` that a person may mean: by `#` and a number, or by a name or its start."""
    wanted = _visible_form(typed).strip("\"'\u201c\u201d").casefold()
    if number := re.search(r"#(\d{1,3})$", wanted):
        return [each for each in seats if each.seat == int(number[1])]
    names = [(_visible_form(each.display_name).casefold(), each) for each in seats]
    exact = [each for name, each in names if name == wanted]
    return exact or [each for name, each in names if name.startswith(wanted)]


def player_name(name: str) -> str:
    """A name that is safe to print: isolated if right-to-left, and quoted if it is confusing.

    So unquoted brackets, as in "(bot)", always come from the screen itself.
    """
    shown, visible = printable(name), _visible_form(name)
    if any(unicodedata.bidirectional(c) in RIGHT_TO_LEFT for c in shown):
        shown = f"\N{FIRST STRONG ISOLATE}{shown}\N{POP DIRECTIONAL ISOLATE}"
    is_label = visible.casefold() == worded(DELETED).casefold()
    if is_label or PUNCTUATION.search(visible) or any(map(_is_round_bracket, visible)):
        shown = "\u201c" + shown.replace("\u201d", "\\\u201d") + "\u201d"
    return shown


def seat_note(game: AnyGame, seat: pb.Seat) -> str:
    """What to say beside the name of a seat that its player does not play."""
    if seat.timed_out:
        return text("out of time")
    if seat.forfeited:
        return text("forfeited")
    if seat.autopilot:
        return text("on autopilot")
    if seat.declined:
        return text("declined")
    if not seat.reserved:
        return ""
    return text("expected") if game.status == pb.GAME_STATUS_OPEN else text("did not join")


def _seat_name(seat: pb.Seat) -> str:
    if seat.removed:
        return worded(DELETED)
    if seat.bot:
        name = player_name(worded(BOTS.get(seat.bot) or seat.bot.capitalize()))
        return name + worded(text(" (bot)"))
    return player_name(seat.display_name) if _visible_form(seat.display_name) else worded(NAMELESS)


def _is_round_bracket(character: str) -> bool:
    return any(word in unicodedata.name(character, "") for word in ("PARENTHES", "TORTOISE SHELL"))


def _visible_form(name: str) -> str:
    """The name without invisible differences, for finding names that look alike."""
    characters = BLANKS.sub("", unicodedata.normalize("NFKC", name))
    return " ".join("".join(c for c in characters if unicodedata.category(c) != "Cf").split())


def versioned_type(game: AnyGame) -> str:
    """The game's type, with its rules version unless that is the first."""
    return game.game_type + f" v{game.rules_version}" * (game.rules_version > 1)
