"""The rules for display names: those that people type, and those in an issuer's tokens."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import regex

from rapsheet.domain.language import known_languages, translate
from rapsheet.domain.refusal import Invalid
from rapsheet.domain.text import CONTROLS
from rapsheet.service.core.errors import checked_text
from rapsheet.service.locales import text
from rapsheet.service.players.visible_text import has_email_address, visible_form

LONGEST_EMAIL_ADDRESS = 320
BOT_LABELS = {
    "random": text("random bot"),
    "greedy": text("greedy bot"),
    "strong": text("strong bot"),
}


class DisplayNames:
    """A name is visible, and is none of the labels that clients show in place of a name."""

    def __init__(self, max_length: int, bots: Collection[str]) -> None:
        self._max_length = max_length
        bot, you = _lookalikes("bot"), _in_any_language(text("you"))
        labels = [
            _in_any_language(text("seat")) + r" \d+",
            _in_any_language(text("deleted player")),
        ]
        labels += [f"{_lookalikes(name)} {bot}" for name in bots]
        labels += [_in_any_language(label) for name, label in BOT_LABELS.items() if name in bots]
        self._reserved = regex.compile(
            rf"^[\p{{P}} ]*(?:{'|'.join(labels)})(?: #?\d+)?[\p{{P}} ]*$|\((?:{bot}|{you})\)$"
        )

    def checked(self, name: str) -> str:
        """The name exactly as it was typed. Raises `Invalid` if it breaks a rule."""
        field = "display_name"
        checked_text(name, field, self._max_length)
        if not visible_form(name):
            message = text("Set {field}; it needs at least one visible character.", field=field)
            raise Invalid("MISSING_FIELD", message, field=field)
        if self._is_reserved(name):
            message = text("That name reads as a seat, a bot or a deleted player; choose another.")
            raise Invalid("NAME_RESERVED", message, field=field)
        return name

    def from_claims(self, claims: Mapping[str, Any], wanted: Iterable[str]) -> str | None:
        """The first of the `wanted` claims that can be a name, made to fit. None if none can."""
        for claim in wanted:
            value = _claim(claims, claim)
            if not isinstance(value, str) or value == claims.get("email"):
                continue
            value = value.strip()[: self._max_length + LONGEST_EMAIL_ADDRESS]
            plain = CONTROLS.sub(lambda control: " " * control[0].isspace(), value).strip()
            name = self._shortened(plain)
            if visible_form(name) and not has_email_address(plain) and not self._is_reserved(name):
                return name
        return None

    def _shortened(self, text: str) -> str:
        """Cuts between graphemes, so that no emoji or accented letter is split."""
        ends = (each.end() for each in regex.finditer(r"\X", text))
        return text[: max((end for end in ends if end <= self._max_length), default=0)]

    def _is_reserved(self, name: str) -> bool:
        return bool(self._reserved.search(_mask_mixed_scripts(visible_form(name))))


def _claim(claims: Mapping[str, Any], name: str) -> object:
    """The claim of that name or, failing that, the nested one that its dots lead to."""
    outer, _, inner = name.partition(".")
    if name not in claims and isinstance(claims.get(outer), dict):
        return _claim(claims[outer], inner)
    return claims.get(name)


def _mask_mixed_scripts(text: str) -> str:
    """Writes NUL for the Cyrillic and Greek letters of each word that has Latin ones too."""
    foreign = r"[\p{Cyrillic}\p{Greek}]"
    return regex.sub(rf"(?<=\p{{Latin}}\w*){foreign}|{foreign}(?=\w*\p{{Latin}})", "\0", text)


def _in_any_language(label: str) -> str:
    """A pattern for the label and its translations."""
    spellings = {_lookalikes(translate(label, language)) for language in known_languages()}
    return f"(?:{'|'.join(sorted(spellings))})"


def _lookalikes(word: str) -> str:
    """A pattern for the word, in which a masked letter may stand for any of its own."""
    return "".join(rf"[{regex.escape(letter)}\x00]" for letter in visible_form(word))
