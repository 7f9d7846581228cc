"""Lists the public Python API, one fact a line, and compares two such lists.

Annotations and internal base classes are left out, so internal names may change. Signatures come
from functools import cache
from the live objects, because `Client` makes its methods by wrapping those of `AsyncClient`.
"""

import ast
import inspect
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

import griffe

from tests.compatibility.release import CHECKOUT

PUBLIC_MODULES = (
    "rapsheet.client",
    "rapsheet.client.audit",
    "rapsheet.client.local",
    "rapsheet.conformance",
    "rapsheet.domain.audit.witness",
    "rapsheet.domain.chase",
    "rapsheet.domain.duel",
    "rapsheet.domain.language",
    "rapsheet.domain.phrases",
    "rapsheet.domain.refusal",
    "rapsheet.domain.rules",
    "rapsheet.projections.model",
)
# Callers are handed these, so their constructors are internal.
MADE_BY_THE_SDK = {"AsyncTable", "Event", "Game", "GameTypeInfo", "Table"}
PROTOCOL_METHODS = {"__enter__", "__exit__", "__aenter__", "__aexit__", "__iter__", "__aiter__"}


@cache
def python_api():
    loader = griffe.GriffeLoader(search_paths=[CHECKOUT / "src"], allow_inspection=False)
    source = loader.load("rapsheet").modules_collection
    public = {
        f"{module}.{name}": getattr(import_module(module), name)
        for module in PUBLIC_MODULES
        for name in _exported_names(source, module)
    }
    lines = {f"entry point {game.name}" for game in entry_points(group="rapsheet.games")}
    for path, value in public.items():
        if inspect.isclass(value):
            lines.update(_describe_class(source, path, value, public))
        else:
            lines.update(_describe(path, value))
    return lines


def breaking_changes(released, current):
    """What a program that was written against the `released` lines would trip over."""
    old, new = _functions(released), _functions(current)
    gone = [line for line in released if "(" not in line and line not in current]
    return [f"{line}: no longer so" for line in gone] + [
        f"{path}({old[path]}: {breakage.kind.value}; now ({new.get(path, 'gone)')}"
        for path in old
        for breakage in griffe.find_breaking_changes(
            _module(path, old[path]), _module(path, new.get(path))
        )
    ]


def _exported_names(source, module):
    defined = (name for name, member in source[module].members.items() if not member.is_alias)
    return getattr(import_module(module), "__all__", [n for n in defined if not n.startswith("_")])


def _describe(path, value):
    yield path
    if inspect.isfunction(value):
        yield f"{path}{_signature(value)}"
        if inspect.iscoroutinefunction(value) or inspect.isasyncgenfunction(value):
            yield f"{path} is async"
        else:
            yield f"{path} is not async"


def _describe_class(source, path, cls, public):
    yield path
    if path.removeprefix("rapsheet.client.") not in MADE_BY_THE_SDK:
        yield f"{path}{_signature(cls if issubclass(cls, tuple) else cls.__init__)}"
    for base in cls.__mro__[1:-1]:
        if base.__module__ == "builtins":
            yield f"{path} is a {base.__name__}"
        yield from (f"{path} is a {name}" for name, value in public.items() if value is base)
    if inspect.isabstract(cls):  # one more would break every subclass
        yield f"{path} leaves abstract exactly {', '.join(sorted(cls.__abstractmethods__))}"
    # The source shows what the class object does not: attributes that `__init__` sets.
    for name in source[f"{cls.__module__}.{cls.__qualname__}"].all_members:
        if name in PROTOCOL_METHODS or not name.startswith("_"):
            yield from _describe(f"{path}.{name}", getattr(cls, name, None))


def _signature(function):
    parameters = [
        parameter.replace(annotation=parameter.empty, default=_literal(parameter.default))
        for parameter in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters))


def _literal(default):
    """The default, or `...` for one that cannot be written down, such as a function."""
    try:
        return default if default is inspect.Parameter.empty else ast.literal_eval(repr(default))
    except (SyntaxError, ValueError):
        return ...


def _functions(lines):
    return dict(line.split("(", 1) for line in lines if "(" in line)


def _module(path, parameters):
    """A griffe module with that one function, or with none."""
    parent, _, name = path.rpartition(".")
    code = f"def {name}({parameters}: ..." if parameters else ""
    return griffe.visit(parent, filepath=CHECKOUT / parent, code=code)
