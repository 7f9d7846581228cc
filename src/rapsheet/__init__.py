"""An event-sourced game backend with a gRPC API."""

from pathlib import Path

__version__ = "0.3.0"


def _warn_of_mixed_versions() -> None:
    """The distributions `rapsheet` and `rapsheet-client` overwrite each other's files."""
    site = Path(__file__).parents[1]
    for client in site.glob("rapsheet_client-*.dist-info"):
        for whole in site.glob("rapsheet-*.dist-info"):
            import logging
            from importlib.metadata import Distribution

            ours, theirs = Distribution.at(whole).version, Distribution.at(client).version
            if ours != theirs:
                logging.getLogger(__name__).warning(
                    f"rapsheet {ours} and rapsheet-client {theirs} are both installed, and their "
                    "files are mixed up. Run `pip uninstall rapsheet rapsheet-client`, and install "
                    "only one again: rapsheet includes the client."
                )


_warn_of_mixed_versions()
