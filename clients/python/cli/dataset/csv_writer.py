"""Writes tables as CSV files that are safe to open in a spreadsheet."""

import csv
import json
import re
from datetime import datetime
from pathlib import Path

from rapsheet.client.cli.dataset.tables import Columns, Row

# Where a spreadsheet would see a formula begin. One that splits lines at semicolons, as a German
# Excel does, ignores our quotes, and so starts a cell after each semicolon and line break.
SIGN = "[-=+@\uff0d\uff1d\uff0b\uff20]"  # also in their full-width forms
FORMULA_START = re.compile(rf'^(?=[\t\r]|\s*{SIGN})|(?<=[;\r\n])(?=[ \t"]*{SIGN})')


class CsvWriter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def write(self, table: str, columns: Columns, rows: list[Row]) -> None:
        with (self._folder / f"{table}.csv").open("a", encoding="utf-8", newline="") as file:
            lines = csv.writer(file)
            if not file.tell():
                lines.writerow(columns)
            lines.writerows(map(cell, row) for row in rows)

    def close(self) -> None:
        """Does nothing: no file stays open."""


def cell(value: object) -> object:
    """Lists and maps become JSON. An apostrophe keeps text from being run as a formula."""
    if isinstance(value, str):
        return FORMULA_START.sub("'", value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | dict):
        return cell(json.dumps(value, ensure_ascii=False, default=cell))
    if isinstance(value, datetime):
        return value.isoformat(" ", "milliseconds")
    return value
