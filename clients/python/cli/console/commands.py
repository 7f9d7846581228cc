"""The words that a player types besides moves, in English or in the terminal's language."""

from rapsheet.client.locales import text
from rapsheet.terminal import worded

WORDS = (
    text("allow"),
    text("autopilot"),
    text("board"),
    text("bot"),
    text("cancel"),
    text("decline"),
    text("help"),
    text("leave"),
    text("moves"),
    text("off"),
    text("quit"),
    text("remove"),
    text("resign"),
    text("start"),
    text("takeback"),
    text("y"),
    text("yes"),
)


def in_english(line: str) -> list[str]:
    """The words of a typed line, in lower case, with each translated command put back."""
    english = {worded(word).casefold(): word for word in WORDS}
    return [english.get(word.casefold(), word) for word in line.lower().split()]
