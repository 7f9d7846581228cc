"""Writes tables as Parquet files. It needs pyarrow, which is the optional extra `parquet`."""

from collections import Counter, defaultdict
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from rapsheet.client.cli.dataset.columns import Kind, ListOf, MapOf, Record, Scalar
from rapsheet.client.cli.dataset.tables import Columns, Row

BUFFER_BYTES = 8 * 2**20  # for all tables together
SCALARS = {
    Scalar.BOOLEAN: pa.bool_(),
    Scalar.INTEGER: pa.int64(),
    Scalar.UNSIGNED: pa.uint64(),
    Scalar.REAL: pa.float64(),
    Scalar.TEXT: pa.string(),
    Scalar.TIME: pa.timestamp("ms"),
}


class ParquetWriter:
    """When its buffer is full, the table with the most in it is written as one row group.

    So memory is bounded, and rare events do not end up in thousands of tiny groups.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()  # pyarrow takes a relative `a:b` for a URL
        self._files: dict[str, pq.ParquetWriter] = {}
        self._batches: defaultdict[str, list[pa.RecordBatch]] = defaultdict(list)
        self._bytes: Counter[str] = Counter()

    def write(self, table: str, columns: Columns, rows: list[Row]) -> None:
        arrays = {
            name: pa.array([row[index] for row in rows], _arrow_type(kind))
            for index, (name, kind) in enumerate(columns.items())
        }
        self._batches[table].append(batch := pa.record_batch(arrays))
        self._bytes[table] += batch.nbytes
        while self._bytes.total() > BUFFER_BYTES:
            self._flush(self._bytes.most_common(1)[0][0])

    def close(self) -> None:
        for table in {*self._batches, *self._files}:
            if table in self._batches:
                self._flush(table)
            self._files.pop(table).close()

    def _flush(self, table: str) -> None:
        rows = pa.Table.from_batches(self._batches.pop(table))
        del self._bytes[table]
        if table not in self._files:
            path = self._folder / f"{table}.parquet"
            self._files[table] = pq.ParquetWriter(path, rows.schema, compression="zstd")
        self._files[table].write_table(rows)


def _arrow_type(kind: Kind) -> pa.DataType:
    match kind:
        case ListOf(item):
            return pa.list_(_arrow_type(item))
        case MapOf(key, value):
            return pa.map_(_arrow_type(key), _arrow_type(value))
        case Record(fields):
            return pa.struct([(name, _arrow_type(each)) for name, each in fields.items()])
    return SCALARS[kind]
