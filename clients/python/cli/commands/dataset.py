"""`rapsheet dataset`: turns exports into tables for analysts."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from enum import StrEnum
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from rapsheet.client.cli.dataset.csv_writer import CsvWriter
from rapsheet.client.cli.dataset.output import Dataset, Writer, drafted
from rapsheet.client.cli.dataset.reading import Reading, Skipped, read_game
from rapsheet.client.cli.dataset.sources import URL, find_games
from rapsheet.client.cli.dataset.tables import installed_layout
from rapsheet.client.cli.exports import some_names
from rapsheet.client.cli.options import PublicKeysOption, read_public_keys
from rapsheet.client.cli.progress import with_progress
from rapsheet.domain.audit.verify import Status, exit_code
from rapsheet.support.cores import map_on_cores
from rapsheet.support.terminal import FAILURE, fail, printable


class Format(StrEnum):
    PARQUET = "parquet"
    CSV = "csv"


def register(app: typer.Typer) -> None:
    app.command()(dataset)


def dataset(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE",
            help="Exports, folders of them, an archive's folder or s3:// address, or -.",
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="A new or empty folder.")
    ],
    file_format: Annotated[
        Format,
        typer.Option("--format", metavar="FORMAT", case_sensitive=False, help="parquet or csv."),
    ] = Format.PARQUET,
    private: Annotated[bool, typer.Option("--private", help="Take private games too.")] = False,
    public_key: PublicKeysOption = None,
) -> None:
    """Turn finished games into tables for DuckDB, pandas or a spreadsheet.

    Each file is verified. One that does not hold is left out, and the exit code is 1.
    It is 2 if a file cannot be checked, or there is no game to write.
    """
    if URL.match(str(output)):
        fail("-o takes a folder on this machine, not a URL.")
    read = partial(read_game, read_public_keys(public_key), private)
    new_writer = _writer_for(file_format)
    with drafted(output, private) as draft, TemporaryDirectory() as scratch:
        found = find_games(sources, Path(scratch))
        tables = Dataset(installed_layout(), new_writer(draft))
        with closing(map_on_cores(read, found)) as readings:
            games, code = _add_all(with_progress(readings, "Reading games", len(found)), tables)
        if not games:
            fail("There is no game to write.", code or FAILURE)
        count = tables.finish()
    typer.echo(printable(f"Wrote {output}. Games: {games:,}. Tables: {count}."))
    raise typer.Exit(code)


def _writer_for(file_format: Format) -> Callable[[Path], Writer]:
    if file_format is Format.CSV:
        return CsvWriter
    try:
        from rapsheet.client.cli.dataset.parquet_writer import ParquetWriter
    except ImportError as error:
        fail(
            f"Parquet needs pyarrow, which is rapsheet's extra `parquet` ({error}). "
            "Run `pip install pyarrow`, or give --format csv."
        )
    return ParquetWriter


def _add_all(readings: Iterable[Reading], tables: Dataset) -> tuple[int, int]:
    """Returns the number of games added, and the exit code. It names the files left out."""
    games, statuses, skipped = 0, {Status.HOLDS}, defaultdict[Skipped, list[str]](list)
    for reading in readings:
        tables.add(reading.rows)
        games += bool(reading.rows)
        for why, name in reading.skipped:
            skipped[why].append(name)
        for status, message in reading.problems:
            statuses.add(status)
            _say(f"Left out {message}")
    for why, names in skipped.items():
        files = f"{len(names):,} file{'s' * (len(names) > 1)}"
        _say(f"Left out {files} {why.value}: {some_names(names)}")
    return games, exit_code(statuses)


def _say(text: str) -> None:
    typer.echo(printable(text), err=True)
