"""Text that can be translated, and the gettext catalogues that translate it.

Code writes English. `Catalogue.text` gives a string that remembers its template and values, so
rules and refusals need not know who will read them: `translate` words the string again as it is
sent. Whatever is stored or hashed therefore stays English. See docs/writing-a-game.md.
"""

import gettext
import logging
import re
from collections.abc import Callable, Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO
from typing import Any

ENGLISH = "en"
LANGUAGE_HEADER = "rapsheet-language"
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")  # a name, and perhaps the form that it takes
FORM = re.compile(r"\|(\w+)=")  # in "die rote Bank|to=zur roten Bank"
LONGEST_TAG = 35
TRIED_COUNTS = 200  # a catalogue's plural formula is tested with this many counts

Say = Callable[[object], str]

_languages = {ENGLISH}  # those of every catalogue that has been made


class Text(str):
    """An English string that `translate` can word in another language.

    Any operation on it gives a plain string, which stays English: nest texts as values instead.
    """

    def worded(self, language: str, form: str) -> str:
        raise NotImplementedError

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class _Message(Text):
    source: "tuple[Catalogue, str, str, Mapping[str, Any]]"  # singular, plural or "", values

    def worded(self, language: str, form: str) -> str:
        catalogue, one, many, values = self.source
        translations = catalogue.translations(language)
        if many:
            entry = translations.ngettext(one, many, values["count"])
        else:
            entry = translations.gettext(one) if one else ""  # the id "" is the file's header
        template, forms = split_forms(entry)
        if form in forms:
            template, form = forms[form], ""

        def fill(found: re.Match[str]) -> str:
            # If this entry lacks the form, ask its values for it, as a list asks its items.
            name, wanted = found.groups(form)
            return _worded(values.get(name, found[0]), language, wanted)

        return PLACEHOLDER.sub(fill, template)


class _Composed(Text):
    build: Callable[[Say], str]

    def worded(self, language: str, form: str) -> str:
        return self.build(lambda part: _worded(part, language, form))


class Catalogue:
    """The translations in a package: one file for each language, such as `de.po` or `pt_BR.po`."""

    def __init__(self, package: str) -> None:
        found = [each for each in files(package).iterdir() if each.name.endswith(".po")]
        self._files = {_normalised(each.name.removesuffix(".po")): each for each in found}
        self._loaded: dict[str, gettext.NullTranslations] = {}
        _languages.update(self._files)

    def text(self, template: str, /, **values: object) -> str:
        """A `Text`: the template with its `{placeholders}` filled in. Values may be texts too."""
        made = _Message(template.format_map(values) if values else template)
        made.source = self, template, "", values
        return made

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """As `text`, with the template that suits the number. `{count}` stands for the number."""
        values["count"] = count
        made = _Message((one if count == 1 else many).format_map(values))
        made.source = self, one, many, values
        return made

    def translations(self, language: str) -> gettext.NullTranslations:
        if language not in self._loaded:
            file = self._files.get(language) or self._files.get(language.partition("-")[0])
            self._loaded[language] = _load(file)
        return self._loaded[language]


def known_languages() -> list[str]:
    """English, and the languages of the catalogues that have been imported."""
    return sorted(_languages)


def choose_language(tag: str | None) -> str:
    """The language that a tag such as `de`, `DE` or `de_AT` asks for; English if there is none."""
    if not tag:
        return ENGLISH
    wanted = _normalised(tag[:LONGEST_TAG])
    return next((x for x in (wanted, wanted.partition("-")[0]) if x in _languages), ENGLISH)


def translate(text: str, language: str) -> str:
    """A `Text` in that language, as far as its catalogues go. Any other string stays as it is."""
    if language == ENGLISH or not isinstance(text, Text):
        return text
    worded = text.worded(language, "")
    return worded[:1].upper() + worded[1:] if text[:1].isupper() else worded


def composed(build: Callable[[Say], str]) -> str:
    """A `Text` that `build` lays out anew for each language. `say(part)` translates a part."""
    made = _Composed(build(str))
    made.build = build
    return made


def mark(template: str) -> str:
    """Marks a template for the catalogue, to be filled in elsewhere. It is gettext's `N_`."""
    return template


def values_in(template: str, sentence: str) -> dict[str, str] | None:
    """The values with which the template gives this English sentence, or None if it cannot."""
    literals = PLACEHOLDER.split(template)[::3]
    found = re.fullmatch("(.+?)".join(map(re.escape, literals)), sentence)
    names = [name for name, _ in PLACEHOLDER.findall(template)]
    return dict(zip(names, found.groups(), strict=True)) if found else None


def split_forms(entry: str) -> tuple[str, dict[str, str]]:
    """A translation's plain form, and its grammatical forms by name."""
    plain, *rest = FORM.split(entry)
    return plain, dict(zip(rest[::2], rest[1::2], strict=True))


def _worded(value: object, language: str, form: str) -> str:
    return value.worded(language, form) if isinstance(value, Text) else str(value)


def _normalised(tag: str) -> str:
    """`de_AT.UTF-8`, as a shell has it, is `de-at`."""
    return re.split("[.@]", tag.strip())[0].lower().replace("_", "-")


def _load(file: Traversable | None) -> gettext.NullTranslations:
    """Compiles the file in memory. A broken one gives English, rather than failing a call."""
    import polib  # only here, so that English pays nothing for it

    if file is not None:
        try:
            compiled = polib.pofile(file.read_text("utf-8")).to_binary()
            translations = gettext.GNUTranslations(BytesIO(compiled))
            for count in range(TRIED_COUNTS):
                translations.ngettext("", "", count)
            return translations
        except Exception as error:
            logging.getLogger(__name__).warning(f"The catalogue {file} is left out: {error!r}")
    return gettext.NullTranslations()
