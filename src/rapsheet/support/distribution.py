"""Tells the whole distribution from `rapsheet-client`, which lacks the server and its libraries."""

from pathlib import Path

HAS_SERVER = (Path(__file__).parents[1] / "service" / "__init__.py").exists()


def needs_server(what: str) -> str:
    return (
        f"{what} needs the server, and only rapsheet-client is installed. Run `pip uninstall "
        "rapsheet-client`, and then `pip install .` at the root of rapsheet's source."
    )
