"""Pig's translations: a .po file for each language."""

from rapsheet.domain.language import Catalogue

_CATALOGUE = Catalogue(__name__)
text, plural = _CATALOGUE.text, _CATALOGUE.plural
