"""The progress bar of a command that works through many games."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.markup import escape
from rich.progress import track

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], title: str, total: int) -> Iterable[Item]:
    """Yields the items. Meanwhile it draws a bar on standard error, if that is a terminal."""
    errors = Console(stderr=True)
    return track(
        items, escape(title), total, console=errors, transient=True, disable=not errors.is_terminal
    )
