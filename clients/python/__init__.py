"""The Python SDK. See docs/sdks.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rapsheet.client.api import *  # noqa: F403
else:
    # Loaded at first use, which keeps gRPC out of the commands that work offline.
    def __getattr__(name):
        if name == "__all__" or name[0].isupper():
            return getattr(import_module("rapsheet.client.api"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
