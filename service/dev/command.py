"""`rapsheet dev`."""

import os
import secrets
import signal
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.telemetry import configure_logging, log
from rapsheet.service.dev.project import find_project
from rapsheet.service.dev.recipe import Recipe, from_export
from rapsheet.service.dev.reloader import Reloader
from rapsheet.service.redis.embedded.data_dir import redis_for_server
from rapsheet.service.runtime import process
from rapsheet.service.settings import Settings
from rapsheet.support.terminal import USAGE_ERROR, fail

HOST = "127.0.0.1"


def register(app: typer.Typer) -> None:
    app.command()(dev)


def dev(
    game_type: Annotated[
        str, typer.Argument(help="An installed game. By default, the one in this folder.")
    ] = "",
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same dice.")] = None,
    seats: Annotated[int, typer.Option(min=0, help="How many seats. By default, the fewest.")] = 0,
    options: Annotated[str | None, typer.Option(help="The game's options, as JSON.")] = None,
    scenario: Annotated[str, typer.Option(help="The id of a campaign scenario.")] = "",
    export: Annotated[
        Path | None, typer.Option("--from", metavar="EXPORT", help="Load a game that has ended.")
    ] = None,
    at: Annotated[
        int | None, typer.Option(min=1, metavar="VERSION", help="Load it up to this event.")
    ] = None,
    http_port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8080,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The gRPC port.")] = 0,
) -> None:
    """Play every seat of your game in one window, which reloads it whenever you save."""
    if at and not export:
        fail("--at needs --from EXPORT.", USAGE_ERROR)
    if export and (seed is not None or seats or options or scenario):
        fail(
            "An export has its own seed, seats, options and scenario; leave them out.", USAGE_ERROR
        )
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    configure_logging("info")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        recipe = Recipe(game_type, seed, seats, options, scenario)
        with suppress(KeyboardInterrupt):
            _run(from_export(recipe, export, at) if export else recipe, port, http_port)
    except StartupError as error:
        fail(str(error).replace(" or --host", "").replace("seat_count", "--seats"))


def _run(recipe: Recipe, port: int, http_port: int) -> None:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="rapsheet-dev-")))
        project = find_project(Path.cwd(), recipe.game_type, scratch)
        listener = stack.enter_context(process.listen(HOST, http_port, "--http-port"))
        settings = _throwaway_settings(scratch / "data", port)
        redis_url = stack.enter_context(redis_for_server(settings))

        def announce(port: int) -> None:
            http = f"http://{HOST}:{listener.getsockname()[1]}"
            log.info("Serving.", grpc=f"{HOST}:{port}", http=http)

        Reloader(settings, redis_url, project, recipe).run(listener, announce)


def _throwaway_settings(data_dir: Path, port: int) -> Settings:
    """A shell's `RAPSHEET_*` variables may name a real site's Redis or keys, so they go."""
    for name in list(os.environ):
        if name.upper().startswith("RAPSHEET_") and name != "RAPSHEET_REDIS_DOWNLOAD":
            del os.environ[name]
    return Settings.model_validate(
        {
            "host": HOST,
            "port": port,
            "data_dir": data_dir,
            "partitions": 1,
            "idle_expiry": "3650d",  # an export may be old
            "token_keys": secrets.token_hex(32),
        }
    )
