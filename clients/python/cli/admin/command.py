"""Turns a function that calls the server into a command, with shared options and output."""

import inspect
import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from functools import wraps
from typing import Annotated, Any, NamedTuple, TypeVar

import typer

from rapsheet.client import AsyncClient
from rapsheet.client.cli import session
from rapsheet.client.wire.connection import DEFAULT_SERVER
from rapsheet.client.wire.pasted import parse_token
from rapsheet.support.terminal import fail, printable

Item = TypeVar("Item")

REFUSED = 1  # the exit code

TokenOption = Annotated[str, typer.Option(envvar="RAPSHEET_TOKEN", help="An admin token.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


class Output(NamedTuple):
    """One result, in both forms. Without `fields` it is a remark, which --json leaves out."""

    fields: dict[str, Any] | None
    lines: list[str]


Outputs = AsyncIterator[Output]


def admin_command(work: Callable[..., AsyncIterator[Output]]) -> Callable[..., None]:
    """Replaces a function's first parameter, a client, by the options that connect one."""

    def run(
        *,
        server: session.ServerOption = DEFAULT_SERVER,
        tls: session.TlsOption = False,
        token: TokenOption = "",
        as_json: JsonOption = False,
        **arguments: Any,
    ) -> None:
        if not parse_token(token):
            advice = "`rapsheet token --admin` makes one."
            fail(f"Give an admin token in RAPSHEET_TOKEN or --token; {advice}")

        async def print_all(client: AsyncClient) -> None:
            async for output in work(client, **arguments):
                if not as_json:
                    typer.echo("\n".join(map(printable, output.lines)))
                elif output.fields is not None:
                    typer.echo(json.dumps(output.fields))

        login = session.Login(server, tls, "", token)
        session.run(login, print_all, create_guest=False, refused=REFUSED)

    _client, *own = inspect.signature(work).parameters.values()
    *shared, _arguments = inspect.signature(run).parameters.values()
    command = wraps(work)(run)
    command.__signature__ = inspect.Signature(own + shared)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in own + shared}
    return command


async def listing(
    found: AsyncGenerator[Item, None], show: Callable[[Item], Output], limit: int, none: str
) -> Outputs:
    count = 0
    async with aclosing(found):
        async for item in found:
            if limit and count == limit:
                yield Output(None, ["There are more: raise --limit."])
                return
            count += 1
            yield show(item)
    if not count:
        yield Output(None, [none])
