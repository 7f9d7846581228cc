"""The server behind `LocalServer(seed=)`: `python -m` this module, SEED, and `serve`'s options."""

from functools import partial
from pathlib import Path

import typer
from starlette.types import ASGIApp, Receive, Scope, Send

from rapsheet.service.commands.common import with_settings
from rapsheet.service.commands.serve import serve_with
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.randomness import ID_BYTES, Randomness
from rapsheet.service.dev.loopback import loopback_only, page_with
from rapsheet.service.runtime.server import run_server
from rapsheet.service.settings import Settings

MARK = '<meta name="rapsheet-seeded" />'  # tells the page not to look for its seed in the log


class Repeatable(Randomness):
    """Also leaves out what clients draw for themselves: their seeds, and their command ids.

    Ids are numbered by a file of those given out so far, so none comes twice after a restart.
    """

    def __init__(self, seed: str, file: Path) -> None:
        super().__init__(seed)
        self._file = file
        given = file.read_text().splitlines() if file.exists() else []
        self._numbers = {line: number for number, line in enumerate(given)}

    def new_id(self) -> str:
        return self._id_for(str(len(self._numbers)))

    def game_id(self, derived: str) -> str:
        return self._id_for(f"game {derived}")

    def client_seed(self, given: bytes) -> bytes:
        return b""

    def _id_for(self, purpose: str) -> str:
        if purpose not in self._numbers:
            with self._file.open("a") as file:
                file.write(f"{purpose}\n")
            self._numbers[purpose] = len(self._numbers)
        return self.seed("id", self._numbers[purpose])[:ID_BYTES].hex()


def _wrap_http(app: ASGIApp) -> ASGIApp:
    async def marked(scope: Scope, receive: Receive, send: Send) -> None:
        is_page = scope["path"] in ("/", "/index.html")
        await (await page_with(MARK, app, scope, receive) if is_page else app)(scope, receive, send)

    return loopback_only(marked)


@with_settings(Settings.model_fields, failure=1)
def serve_seeded(settings: Settings, seed: str) -> None:
    if settings.host not in ("127.0.0.1", "::1", "localhost"):
        raise StartupError("A server with a seed listens on loopback only; leave --host out.")
    if settings.redis or settings.workers > 1:
        raise StartupError("A server with a seed runs alone; leave --redis and --workers out.")
    randomness = Repeatable(seed, settings.data_dir / "seeded-ids")
    serve_with(settings, partial(run_server, randomness=randomness, wrap_http=_wrap_http))


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(serve_seeded)
    app()
