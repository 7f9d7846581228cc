"""`rapsheet verify`: checks exports without a server."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rapsheet.client.audit import read_receipts
from rapsheet.client.audit.evidence import export_beside
from rapsheet.client.audit.history import ForkFinder
from rapsheet.client.audit.keys import read_digest
from rapsheet.client.cli import report
from rapsheet.client.cli.archive import ArchiveOption, fetch_games
from rapsheet.client.cli.keys import PublicKeysOption, read_public_keys
from rapsheet.domain.audit.archive_format import GAME_SUFFIX
from rapsheet.domain.audit.explain import Explainer
from rapsheet.domain.audit.seal import Seal
from rapsheet.domain.audit.verify import Receipt, Status, exit_code
from rapsheet.domain.refusal import quote
from rapsheet.terminal import USAGE_ERROR, fail, printable

SUFFIXES = (".jsonl", ".jsonl.gz")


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
        Path | None,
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
    2 if one is no export or of an unknown version,
    and 3 if one is unfinished and holds so far.
    """
    keys = read_public_keys(public_key)
    receipts = [each for text in receipt or [] for each in _receipts(text)]
    urls = fetch_games(context, archive, files) if archive else {}
    paths = list(urls) or [path for given in files for path in _exports_in(given)]
    named = set(paths)
    paths = [p for p in paths if export_beside(p) == p or export_beside(p) not in named]
    if len(paths) > 1 and (receipts or at or proof):
        fail("--proof, --receipt and --at are about one game; give one file.", USAGE_ERROR)

    statuses: Counter[Status] = Counter()
    forks = ForkFinder()
    for number, path in enumerate(paths, start=1):
        explainer = Explainer(at or 0)
        verdict = forks.verify(path, keys, receipts, explainer.observe, proof)
        statuses[verdict.status] += 1
        explanation = list(explainer.lines()) if at and verdict.version else []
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
        typer.echo(report.totals(statuses, bool(keys)))
    raise typer.Exit(exit_code(statuses))


def _exports_in(given: Path) -> list[Path]:
    try:
        found = sorted(path for path in given.iterdir() if path.name.endswith(SUFFIXES))
        found += sorted([*given.glob(f"games/*/*{GAME_SUFFIX}"), *given.glob(f"*{GAME_SUFFIX}")])
    except OSError:  # no folder; if it is no file either, its verdict will say so
        return [given]
    return found or fail(
        f"{given} holds no file that ends in {' or '.join(SUFFIXES)}.", USAGE_ERROR
    )


def _receipts(text: str) -> Sequence[Receipt | Seal]:
    if os.path.lexists(text):
        try:
            return read_receipts(text)
        except ValueError as error:
            fail(f"{text} is no signed receipt, or is unreadable: {error}.", USAGE_ERROR)
    version, _, typed_hash = text.partition(":")
    with suppress(ValueError):
        if int(version) > 0 and typed_hash:
            if event_hash := read_digest(typed_hash):
                return [Receipt(int(version), event_hash)]
            expected = "32 bytes in hex or base64"
            fail(f"The hash of a --receipt is {expected}, not {quote(typed_hash)}.", USAGE_ERROR)
    message = f"--receipt takes VERSION:HASH, counted from 1, or a file; not {quote(text)}."
    raise typer.BadParameter(message)
