"""The translations of the terminal client, and of the errors that the SDK raises itself."""

from rapsheet.domain.language import Catalogue

_CATALOGUE = Catalogue(__name__)
text, plural = _CATALOGUE.text, _CATALOGUE.plural
