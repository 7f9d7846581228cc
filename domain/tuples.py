"""A cheaper `_replace` for the games' states, which every event copies."""

from typing import Any, TypeVar

Class = TypeVar("Class", bound=type[Any])


def fast_replace(named_tuple: Class) -> Class:
    """Makes `_replace` look up only the fields that change. The built-in one looks up all."""
    index = {name: number for number, name in enumerate(named_tuple._fields)}
    new = tuple.__new__

    def _replace(self: tuple[Any, ...], /, **changes: Any) -> Any:
        values = [*self]
        for name in changes:
            values[index[name]] = changes[name]
        return new(named_tuple, values)

    named_tuple._replace = _replace
    return named_tuple
