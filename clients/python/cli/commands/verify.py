"""`rapsheet verify`: checks exports without a server."""

import json
from base64 import b64decode
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rapsheet.client.cli import report
from rapsheet.client.cli.archive import ArchiveOption, fetch_games
from rapsheet.client.cli.history import ForkFinder
from rapsheet.domain.audit.archive_format import GAME_SUFFIX
from rapsheet.domain.audit.explain import Explainer
from rapsheet.domain.audit.verify import Receipt, Status, exit_code
from rapsheet.domain.refusal import quote
from rapsheet.terminal import USAGE_ERROR, fail, printable

DIGEST_BYTES = 32  # of a hash, and of a public key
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
    public_key: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY", help="A seal key that you trust: hex or base64. Repeatable."),
    ] = None,
    receipt: Annotated[
        list[str] | None,
        typer.Option(metavar="VERSION:HASH", help="An event that must be in the log. Repeatable."),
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
    keys = [_digest(text, "--public-key") for text in public_key or []]
    receipts = [_receipt(text) for text in receipt or []]
    urls = fetch_games(context, archive, files) if archive else {}
    paths = list(urls) or [path for given in files for path in _exports_in(given)]
    if len(paths) > 1 and (receipts or at):
        fail("--receipt and --at are about one game; give one file.", USAGE_ERROR)

    statuses: Counter[Status] = Counter()
    forks = ForkFinder()
    for number, path in enumerate(paths, start=1):
        explainer = Explainer(at or 0)
        verdict = forks.verify(path, keys, receipts, explainer.observe)
        statuses[verdict.status] += 1
        explanation = list(explainer.lines()) if at and verdict.version else []
        if as_json:
            fields = {"file": urls.get(path, str(path)), **report.as_json(verdict, bool(keys))}
            typer.echo(json.dumps(fields | ({"explanation": explanation} if at else {})))
            continue
        progress = f"[{number}/{len(paths)}] " if len(paths) > 1 else ""
        lines = [f"{progress}{urls.get(path, path)}: {report.summary(verdict)}"]
        if len(paths) == 1 or verdict.failure:
            lines += report.details(verdict, bool(keys), len(receipts))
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


def _receipt(text: str) -> Receipt:
    version, _, event_hash = text.partition(":")
    with suppress(ValueError):
        if int(version) > 0 and event_hash:
            return Receipt(int(version), _digest(event_hash, "The hash of a --receipt"))
    raise typer.BadParameter(f"--receipt takes VERSION:HASH, counted from 1, not {quote(text)}.")


def _digest(text: str, what: str) -> bytes:
    for decode in (bytes.fromhex, lambda text: b64decode(text.strip() + "==", altchars=b"-_")):
        with suppress(ValueError):
            if len(data := decode(text)) == DIGEST_BYTES:
                return data
    raise typer.BadParameter(f"{what} is {DIGEST_BYTES} bytes in hex or base64, not {quote(text)}.")
