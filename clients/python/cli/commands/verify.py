"""`rapsheet verify`: checks exports without a server."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rapsheet.client.audit import read_receipts
from rapsheet.client.audit.evidence import export_beside
from rapsheet.client.audit.history import ForkFinder, SealedHistory, verify_with_history
from rapsheet.client.audit.keys import read_digest
from rapsheet.client.cli import report
from rapsheet.client.cli.archive import ArchiveOption, fetch_games
from rapsheet.client.cli.exports import exports_in, map_files
from rapsheet.client.cli.options import PublicKeysOption, read_public_keys
from rapsheet.domain.audit.explain import Explainer
from rapsheet.domain.audit.seal import Seal
from rapsheet.domain.audit.verify import Receipt, Status, Verdict, exit_code
from rapsheet.domain.ledger.notes import TrustedKey
from rapsheet.domain.refusal import quote
from rapsheet.support.terminal import fail, printable


def register(app: typer.Typer) -> None:
    app.command()(verify)


def verify(
    context: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(
            help="Exports, folders of them, an archive's folder, or - for standard input."
        ),
    ],
    public_key: PublicKeysOption = None,
    receipt: Annotated[
        list[str] | None,
        typer.Option(
            metavar="VERSION:HASH",
            help="An event that must be in the log, or a signed receipt's file. Repeatable.",
        ),
    ] = None,
    proof: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A ledger proof. Default: the one beside the export."),
    ] = None,
    at: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="VERSION",
            help="Explain this event's roll or, once the game has ended, its hidden draws.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line per file.")] = False,
    archive: ArchiveOption = None,
) -> None:
    """Check that exported games are unaltered, follow the rules, and have fair draws.

    Exits 0 if all hold, 1 if one does not or two files fork,
    2 if a file cannot be read or checked,
    and 3 if one is unfinished and holds so far.
    """
    keys = read_public_keys(public_key)
    receipts = [each for text in receipt or [] for each in _receipts(text)]
    urls = fetch_games(context, archive, files) if archive else {}
    paths = list(urls) or [path for given in files for path in exports_in(given)]
    named = set(paths)
    proofs = [*(proof or []), *(path for path in paths if export_beside(path) != path)]
    if proof and len(set(map(os.path.abspath, proofs))) > 1:
        fail("Give one proof: a run checks no more for a game.")
    paths = [p for p in paths if export_beside(p) == p or export_beside(p) not in named]
    if len(paths) > 1 and (receipts or at or proof):
        fail("--proof, --receipt and --at are about one game; give one file.")

    statuses: Counter[Status] = Counter()
    forks, unproved = ForkFinder(), 0
    check = partial(_check_file, keys, receipts, proof[0] if proof else None, at)
    checks = map_files(check, paths)
    for number, (path, (verdict, history, explanation)) in enumerate(
        zip(paths, checks, strict=True), start=1
    ):
        if history:
            forks.see(path, history, verdict)
        statuses[verdict.status] += 1
        unproved += verdict.status is Status.HOLDS and not verdict.checkpoint
        if as_json:
            fields = {"file": urls.get(path, str(path)), **report.as_json(verdict, bool(keys))}
            typer.echo(json.dumps(fields | ({"explanation": explanation} if at else {})))
            continue
        progress = f"[{number}/{len(paths)}] " if len(paths) > 1 else ""
        lines = [f"{progress}{urls.get(path, path)}: {report.summary(verdict)}"]
        if len(paths) == 1 or verdict.failure:
            lines += report.details(verdict, bool(keys), receipts)
        for line in lines + (["", *explanation] if explanation else []):
            typer.echo(printable(line), err=verdict.status is Status.UNREADABLE)

    if len(paths) > 1 and not as_json:
        typer.echo(report.totals(statuses, bool(keys), unproved))
    raise typer.Exit(exit_code(statuses))


def _check_file(
    keys: Sequence[TrustedKey],
    receipts: Sequence[Receipt | Seal],
    proof: Path | None,
    at: int | None,
    path: Path,
) -> tuple[Verdict, SealedHistory | None, list[str]]:
    explainer = Explainer(at or 0)
    verdict, history = verify_with_history(path, keys, receipts, explainer.observe, proof)
    return verdict, history, list(explainer.lines()) if at and verdict.version else []


def _receipts(text: str) -> Sequence[Receipt | Seal]:
    if os.path.lexists(text):
        try:
            return read_receipts(text)
        except ValueError as error:
            fail(f"{text} is no signed receipt, or is unreadable: {error}.")
    version, _, typed_hash = text.partition(":")
    with suppress(ValueError):
        if int(version) > 0 and typed_hash:
            if event_hash := read_digest(typed_hash):
                return [Receipt(int(version), event_hash)]
            expected = "32 bytes in hex or base64"
            fail(f"The hash of a --receipt is {expected}, not {quote(typed_hash)}.")
    message = f"--receipt takes VERSION:HASH, counted from 1, or a file; not {quote(text)}."
    raise typer.BadParameter(message)
