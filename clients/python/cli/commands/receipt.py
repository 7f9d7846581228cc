"""`rapsheet receipt`: saves the server's seal of a game as it stands."""

import json
from pathlib import Path
from typing import Annotated

import typer

from rapsheet.client import AsyncClient, Cheating
from rapsheet.client.audit.evidence import check_signed_receipt
from rapsheet.client.cli import session
from rapsheet.client.cli.saving import kept_note, save
from rapsheet.client.wire.connection import DEFAULT_SERVER
from rapsheet.domain.audit.export import Malformed, read_seal, seal_line
from rapsheet.support.terminal import fail, printable


def register(app: typer.Typer) -> None:
    app.command()(receipt)


def receipt(
    game_id: Annotated[str, typer.Argument(help="A game's id or link.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file. Default: standard output.")
    ] = None,
    name: session.NameOption = session.DEFAULT_NAME,
    server: session.ServerOption = DEFAULT_SERVER,
    tls: session.TlsOption = False,
    token: session.TokenOption = "",
) -> None:
    """Save a signed receipt for a game's history so far, for `rapsheet verify --receipt`."""

    async def work(client: AsyncClient) -> None:
        with session.explaining_invitation(game_id):
            game = await client.get_game(game_id)
        try:
            seal = read_seal(json.loads((await client.get_receipt(game.id)).receipt))
        except (ValueError, Malformed) as error:
            raise Cheating(None, "its receipt is malformed", "a seal", error) from None
        check_signed_receipt(seal, game.id, ())
        if output is None or output == Path("-"):
            typer.echo(printable(seal_line(seal)))
            return
        try:
            kept = save(seal_line(seal) + "\n", output, private=game.private)
        except OSError as error:
            fail(f"Cannot write to {output}: {error.strerror}.")
        note = f"Wrote {output}: the receipt for event {seal.version}. {kept_note(kept)}"
        typer.echo(printable(note.strip()), err=True)

    session.run(session.Login(server, tls, name, token), work, create_guest=False)
