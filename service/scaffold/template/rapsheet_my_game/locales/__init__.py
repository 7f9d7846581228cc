"""Translations: a .po file for each language. A sentence that has none stays English."""

from rapsheet.domain.language import Catalogue

_CATALOGUE = Catalogue(__name__)
text, plural = _CATALOGUE.text, _CATALOGUE.plural
