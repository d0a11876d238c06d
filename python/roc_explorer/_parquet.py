"""The core has no Parquet reader of its own, so Polars or pyarrow reads the columns that it needs."""

import contextlib
import json
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import narwhals as nw

from ._columns import Values
from ._frames import SAMPLE_ROWS, Frame

# A reader gives the number of rows, the first rows, pandas' note, and a function that reads whole columns.
Opened = tuple[int, object, str | bytes | None, Callable[[list[str]], object]]


def is_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(8)
    # A header may also start with these letters, but printable text follows there.
    return start[:4] in (b"PAR1", b"PARE") and any(byte < 32 and byte not in b"\t\r\n" for byte in start)


def _with_polars(path: Path) -> Opened:
    polars = import_module("polars")
    scan = polars.scan_parquet(path, glob=False, hive_partitioning=False)
    rows, note = scan.select(polars.len()).collect().item(), polars.read_parquet_metadata(path).get("pandas")
    # A name such as "*" would be a pattern to Polars, so the columns are picked by their places.
    place = scan.collect_schema().names().index
    return (
        rows,
        scan.head(SAMPLE_ROWS).collect(),
        note,
        lambda names: scan.select(polars.nth(list(map(place, names)))).collect(),
    )


def _with_pyarrow(path: Path) -> Opened:
    file = import_module("pyarrow.parquet").ParquetFile(path)
    head = import_module("pyarrow").Table.from_batches(
        [next(file.iter_batches(SAMPLE_ROWS))] if file.metadata.num_rows else [], file.schema_arrow
    )
    return file.metadata.num_rows, head, (file.schema_arrow.metadata or {}).get(b"pandas"), file.read


@contextlib.contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as cause:
        raise ValueError(f"{name}: This Parquet file cannot be read: {cause}") from cause


def parquet_frame(path: Path, name: str) -> Frame:
    if not (find_spec("polars") or find_spec("pyarrow")):
        raise ValueError(f"{name}: Reading Parquet needs Polars or pyarrow. Install one of them.")
    with _refusing(name):
        rows, head, text, read = (_with_polars if find_spec("polars") else _with_pyarrow)(path)
        note = json.loads(text or "{}")
        # Parquet stores a period as a plain integer, which would look like a score.
        types = {column["field_name"]: column["numpy_type"] for column in note.get("columns", [])}
        periods = {column: kind[7:-1] for column, kind in types.items() if kind.startswith("period[")}

    def values_of(series: nw.Series[Any]) -> Values:
        if unit := periods.get(series.name):
            return [None if count is None else f"{count} periods of {unit}" for count in series.to_list()]
        return series

    def columns(table: Callable[[], Any]) -> Mapping[str, Values]:
        with _refusing(name):
            return {
                own.name: values_of(own) for own in nw.from_native(table(), eager_only=True).iter_columns()
            }

    return Frame(
        rows,
        columns(lambda: head),
        lambda names: columns(lambda: read(names)),
        "Parquet",
        note.get("index_columns", []),
    )
