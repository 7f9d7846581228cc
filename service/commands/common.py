"""What the operators' commands share: settings as options, opening a site, and progress."""

import inspect
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Annotated, Any, TypeVar

import typer
import uvloop
from pydantic import BeforeValidator, ValidationError
from rich.console import Console
from rich.progress import Progress as ProgressBars

from rapsheet.domain.refusal import Refusal
from rapsheet.service.backend import Backend, open_backend
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.jobs import Job, running
from rapsheet.service.core.pacing import Progress
from rapsheet.service.core.telemetry import configure_logging, log
from rapsheet.service.redis.embedded.data_dir import redis_for_command
from rapsheet.service.runtime.process import stop_signal
from rapsheet.service.settings import Settings
from rapsheet.support.terminal import FAILURE, USAGE_ERROR, fail, reporting_failures
from rapsheet.support.variables import unknown_variables

STORE_OPTIONS = ("data_dir", "redis", "redis_prefix", "partitions", "archive")

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Command = Callable[..., Any]
Result = TypeVar("Result")
LINE_SECONDS = 2


def with_settings(names: Iterable[str], failure: int = FAILURE) -> Callable[[Command], Command]:
    """Replaces a command's first parameter by an option for each named setting.

    That parameter gets the `Settings` or, if the command is async, the `Backend` that they name.
    `failure` is the exit code if the command cannot do its work.
    """
    options = [_option(name) for name in names]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            given = {option.name: arguments.pop(option.name) for option in options}
            settings = _read({k: v for k, v in given.items() if v is not None})
            configure_logging(settings.log_level)
            for warning in unknown_variables(Settings.model_fields):
                log.warning(warning)
            with reporting_failures(failure):
                try:
                    if inspect.iscoroutinefunction(command):
                        run_on_backend(settings, partial(command, **arguments))
                    else:
                        command(settings, **arguments)
                except (StartupError, Refusal) as error:
                    fail(str(error), failure)

        parameters = [*inspect.signature(command).parameters.values()][1:] + options
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def add_group(app: typer.Typer, name: str, summary: str, *commands: Command) -> None:
    app.add_typer(group := typer.Typer(help=summary, no_args_is_help=True), name=name)
    for command in commands:
        group.command()(command)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _option(name: str) -> inspect.Parameter:
    field = Settings.model_fields[name]
    is_switch = field.annotation is bool
    shown = str(field.default).lower() if is_switch else field.default
    default = "" if shown in (None, "") else f" Default: {shown}."
    metavar = {int: "N", float: "N"}.get(field.annotation, "TEXT")  # type: ignore[arg-type]
    if any(isinstance(each, BeforeValidator) for each in field.metadata):
        metavar = "TIME"
    option = typer.Option(
        help=f"{field.description}{default}",
        show_default=False,
        metavar=None if is_switch else metavar,
    )
    annotation: Any = Annotated[bool | None, option] if is_switch else Annotated[str | None, option]
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, keyword, default=None, annotation=annotation)


def _read(given: dict[str, Any]) -> Settings:
    try:
        return Settings(**given)
    except ValidationError as invalid:
        lines = [
            "".join(f"{flag(str(n))} (RAPSHEET_{str(n).upper()}): " for n in error["loc"][:1])
            + error["msg"].removeprefix("Value error, ")
            for error in invalid.errors()
        ]
        fail("\n".join(lines), USAGE_ERROR)


def run_on_backend(settings: Settings, work: Callable[[Backend], Awaitable[Result]]) -> Result:
    async def run(url: str) -> Result:
        async with open_backend(url, settings, create=False) as backend:
            return await work(backend)

    with redis_for_command(settings) as url:
        return uvloop.run(run(url))


async def run_until_stopped(message: str, *jobs: Job) -> None:
    """Logs the message once a signal can stop the jobs in good order."""
    stop = stop_signal()
    async with running(*jobs):
        log.info(message)
        await stop.wait()


@contextmanager
def showing_progress(lines: bool = True) -> Iterator[Progress]:
    """Shows a bar on a terminal. Anywhere else it prints `lines`, or nothing."""
    console, last = Console(stderr=True), ("", 0.0)
    with ProgressBars(console=console, transient=True, disable=not console.is_terminal) as bars:
        bar = bars.add_task("")

        def show(step: str, done: int, total: int) -> None:
            nonlocal last
            bars.update(bar, description=step, completed=done, total=total)
            due = step != last[0] or time.monotonic() - last[1] >= LINE_SECONDS
            if lines and due and not console.is_terminal:
                last = step, time.monotonic()
                typer.echo(f"{step}: {done:,} of {total:,}", err=True)

        yield show
