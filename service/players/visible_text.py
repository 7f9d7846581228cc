"""Reduces free text, such as a display name, to what a person can see of it."""

import unicodedata

import regex

# No property covers the last few: they are symbols and letters whose glyph is empty.
_INVISIBLE = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Mark}\p{Noncharacter_Code_Point}"
    r"\N{BRAILLE PATTERN BLANK}\N{OBJECT REPLACEMENT CHARACTER}\N{MUSICAL SYMBOL NULL NOTEHEAD}"
    r"\U00013441\U00013442]"
)
_EMAIL_ADDRESS = regex.compile(r"\S@[\w-]+\.\w")


def visible_form(text: str) -> str:
    """The text for comparing: without case, width, accents, invisible characters or extra space."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKD", text)).casefold().split())


def has_email_address(text: str) -> bool:
    return bool(_EMAIL_ADDRESS.search(visible_form(text)))
