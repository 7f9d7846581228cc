"""The phrases that the table, the games and the terminal share."""

from collections.abc import Iterable

from rapsheet.domain.language import composed
from rapsheet.domain.locales import text

_BOTS = {
    "random": text("a random bot"),
    "greedy": text("a greedy bot"),
    "strong": text("a strong bot"),
}


def joined(separator: str, parts: Iterable[object]) -> str:
    """As `separator.join`, but the parts can still be translated."""
    kept = tuple(parts)
    return composed(lambda say: separator.join(map(say, kept)))


def listing(items: Iterable[object]) -> str:
    """One or more items, as in "1, 2 and 3"."""
    *others, last = items
    if not others:
        return joined("", [last])
    return text("{others} and {last}", others=joined(", ", others), last=last)


def either(items: Iterable[object]) -> str:
    """Any number of items, as in "1 or 2 or 3"."""
    kept = tuple(items)
    return composed(lambda say: say(text(" or ")).join(map(say, kept)))


def sentence(clause: str) -> str:
    """The clause with a capital letter and a full stop."""
    return composed(lambda say: f"{(said := say(clause))[:1].upper()}{said[1:]}.")


def name_bot(bot: str) -> str:
    return _BOTS.get(bot) or text("a {bot} bot", bot=bot)
