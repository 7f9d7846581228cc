"""`rapsheet export`: downloads sealed games, for `rapsheet verify` and `rapsheet replay`."""

import re
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rapsheet.client import AsyncClient, Refusal, Unavailable
from rapsheet.client.audit.evidence import proof_beside
from rapsheet.client.cli import session
from rapsheet.client.cli.proofs import ProofSaver
from rapsheet.client.cli.saving import Download, check_download, save_checked
from rapsheet.client.wire.connection import DEFAULT_SERVER
from rapsheet.client.wire.pasted import parse_game
from rapsheet.domain.refusal import quote
from rapsheet.support.cores import fetch_and_map_on_cores
from rapsheet.support.terminal import FAILURE, fail, printable
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED

SAFE_NAME = re.compile(r"\w{1,128}", re.ASCII)
OPEN_PART, WITHHELD_PART = re.compile(r'"data":"[^"]+"}'), '"data":""}'


def register(app: typer.Typer) -> None:
    app.command()(export)


def export(
    game_id: Annotated[
        str, typer.Argument(help="A game's id or link; leave it out with --all.")
    ] = "",
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A file (.gz compresses) or a folder. Default: standard output."
        ),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Export every finished game not yet in the folder.")
    ] = False,
    name: session.NameOption = session.DEFAULT_NAME,
    server: session.ServerOption = DEFAULT_SERVER,
    tls: session.TlsOption = False,
    token: session.TokenOption = "",
) -> None:
    """Save a game's sealed log: all of it once it has ended, else what you may see.

    It is verified. One that does not hold is saved under another name, and the exit code is 1.
    A finished game's ledger proof is saved beside it.
    """
    if everything == bool(game_id):
        fail("Give a GAME_ID or --all.")
    if everything and output is None:
        fail("--all needs a folder: add -o FOLDER.")

    async def work(client: AsyncClient) -> None:
        try:
            if everything and output:
                await _export_all(client, output)
            else:
                with session.explaining_invitation(game_id):
                    await _export_one(client, parse_game(game_id).game_id, output)
        except (BrokenPipeError, ChildProcessError):
            raise
        except OSError as error:
            fail(f"Cannot write to {output or 'standard output'}: {error.strerror}.")

    session.run(session.Login(server, tls, name, token), work, create_guest=False)


async def _export_one(client: AsyncClient, game_id: str, output: Path | None) -> None:
    text = await client.export_game(game_id)
    download = check_download(text, game_id)
    running = WITHHELD_PART in text  # a running game withholds at least its seed
    if running and OPEN_PART.search(text):
        _say("The game is running, and this export shows your secrets: keep it from your rivals.")
    if output is None or output == Path("-"):
        # An honest export is printable ASCII, so escaping changes only a forged one.
        typer.echo("\n".join(map(printable, text.split("\n"))), nl=False)
        check = download.check
    else:
        path = _file_in(output, game_id, running) if output.is_dir() else output
        check, path = save_checked(download, game_id, path)
        _say(f"Wrote {path}.")
        if not check.problem and not running:
            proved = await ProofSaver(client).save(game_id, path)
            check = proved._replace(note=f"{check.note} {proved.note}".strip())
    if check.problem:
        fail(f"The export of {game_id} {check.problem}", check.exit_code)
    if check.note:
        _say(check.note)


async def _export_all(client: AsyncClient, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    listed = [game.id async for game in client.list_games(status=GAME_STATUS_FINISHED)]
    wanted = [game_id for game_id in listed if not _file_in(folder, game_id).exists()]
    written, proofs = 0, ProofSaver(client)
    failures: list[int] = []  # each one's exit code
    for game_id in listed:  # fetch the proofs that an earlier run could not get
        path = _file_in(folder, game_id)
        lacks_proof = path.exists() and not proof_beside(path).exists()
        if lacks_proof and (proved := await proofs.save(game_id, path)).problem:
            _say(f"{game_id}: {proved.problem}")
            failures.append(proved.exit_code)
    downloads = fetch_and_map_on_cores(partial(_fetch, client), _check, wanted)
    async with aclosing(downloads):
        for number, game_id in enumerate(wanted, start=1):
            progress = f"[{number}/{len(wanted)}] {game_id}"
            if isinstance(download := await anext(downloads), str):
                _say(f"{progress}: {download}")
                failures.append(FAILURE)
                continue
            path = _file_in(folder, game_id, WITHHELD_PART in download.text)
            check, path = save_checked(download, game_id, path)
            if check.problem:
                _say(f"{progress}: {check.problem}; kept as {path}")
                failures.append(check.exit_code)
            elif (proved := await proofs.save(game_id, path)).problem:
                _say(f"{progress}: {proved.problem}")
                failures.append(proved.exit_code)
            else:
                written += 1
                _say(f"{progress}: {check.note}" if check.note else progress)
    _say(f"Wrote {written} to {folder}; {len(listed) - len(wanted)} were there already.")
    if proofs.lacking:
        _say(f"Some have no ledger proof: {proofs.lacking}")
    if failures:
        fail(f"{len(failures)} could not be exported, or did not hold.", min(failures))


async def _fetch(client: AsyncClient, game_id: str) -> tuple[str, str] | str:
    """A game's export and id, or the message with which the server refuses that one game."""
    try:
        return await client.export_game(game_id), game_id
    except Refusal as refusal:
        if isinstance(refusal, Unavailable) and refusal.reason != "UNREADABLE_GAME":
            raise
        return refusal.message


def _check(fetched: tuple[str, str] | str) -> Download | str:
    return fetched if isinstance(fetched, str) else check_download(*fetched)


def _file_in(folder: Path, game_id: str, running: bool = False) -> Path:
    """A game's file. A running game has another name, so `--all` still fetches it once finished."""
    if not SAFE_NAME.fullmatch(game_id):
        fail(f"The game id {quote(game_id)} is not fit for a file name.")
    return folder / f"{game_id}{'-running' if running else ''}.jsonl"


def _say(text: str) -> None:
    typer.echo(printable(text), err=True)
