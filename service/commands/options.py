"""Turns settings into a command's options, so that each setting is defined once."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Annotated, Any

import typer
from pydantic import BeforeValidator, ValidationError

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.logging import configure_logging, log
from rapsheet.service.settings import Settings
from rapsheet.support.terminal import FAILURE, USAGE_ERROR, fail, reporting_failures
from rapsheet.support.variables import unknown_variables

STORE_OPTIONS = ("data_dir", "redis", "redis_prefix", "partitions", "archive")

Command = Callable[..., None]


def with_settings(names: Iterable[str], failure: int = FAILURE) -> Callable[[Command], Command]:
    """Replaces a command's first parameter, a `Settings`, by an option for each named setting.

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
                    command(settings, **arguments)
                except (StartupError, Refusal) as error:
                    fail(str(error), failure)

        parameters = [*inspect.signature(command).parameters.values()][1:] + options
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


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
