"""A frame goes to the core one column at a time. A sample shows first which columns are needed."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import narwhals as nw
import numpy as np

from ._columns import Column, Values, column_of, values_of
from ._native import Loader
from ._nested import fields_of, of_records, push_lists, type_of_lists
from ._pairing import paired

# These are the sizes in www/io/readers/parquet.ts, so a frame is read as its Parquet file is.
SAMPLE_ROWS, FEW_ROWS, FEW_FIELDS = 2_000, 20_000, 4


@dataclass(frozen=True)
class Frame:
    rows: int
    # These are the first rows of each column, or all of them.
    head: Mapping[str, Values]
    read: Callable[[list[str]], Mapping[str, Values]]
    format: str = "Arrays"
    indexes: Sequence[str] = ()


def wrapped_frame(table: Any) -> object:  # noqa: ANN401
    """pandas allows two columns of one name. The later ones are numbered, as they are in a file."""
    if nw.dependencies.is_pandas_dataframe(table) and table.columns.has_duplicates:
        names = list(map(str, table.columns))
        copies = [(name, names[: at + 1].count(name)) for at, name in enumerate(names)]
        table = table.set_axis([f"{name} ({copy})" if copy > 1 else name for name, copy in copies], axis=1)
    return nw.from_native(table, pass_through=True)


def named_columns(table: object) -> Mapping[str, object] | None:
    """Returns the columns of a frame, a dictionary or a list of records, and None for anything else."""
    if isinstance(table, Mapping):
        return {str(name): values for name, values in table.items()}
    if isinstance(table, np.ndarray) and table.dtype.names:
        return {name: table[name] for name in table.dtype.names}
    if isinstance(table, list | tuple) and table and isinstance(table[0], Mapping):
        return of_records(table)
    frame = wrapped_frame(table)
    if isinstance(frame, nw.LazyFrame):
        raise ValueError("The frame is lazy. Collect it first.")
    if isinstance(frame, nw.DataFrame):
        return {str(series.name): series for series in frame.iter_columns()}
    return None


def row_count(columns: Mapping[str, Values] | Mapping[str, Column]) -> int:
    if not columns:
        raise ValueError("There are no columns.")
    (first, rows), *others = [(name, len(values)) for name, values in columns.items()]
    for name, length in others:
        if length != rows:
            raise ValueError(
                f"The lengths differ: {first!r} has {rows:,} values, and {name!r} has {length:,}."
            )
    if rows == 0:
        raise ValueError("There are no rows.")
    return rows


def frame_of(table: object, given: Mapping[str, object]) -> Frame:
    frame = wrapped_frame(table)
    index = nw.maybe_get_index(frame) if isinstance(frame, nw.DataFrame) else None
    # A named index is a column in the frame's CSV file too, and it may be the ID that gives the clusters.
    levels = {} if index is None else {name: index.get_level_values(name) for name in index.names if name}
    named = {str(name): level.to_series() for name, level in levels.items() if str(name) not in given}
    columns = {name: values_of(values, repr(name)) for name, values in {**named, **paired(given)}.items()}
    return Frame(row_count(columns), columns, lambda names: {name: columns[name] for name in names})


def _push(loader: Loader, field: int, column: Column) -> None:
    loader.push_cells(field, column.numbers, column.texts, column.codes)


def _described(name: str, column: Column, is_index: bool = False) -> dict[str, object]:
    is_float32 = column.numbers.dtype == np.float32
    return {"name": name, "is_index": is_index, "is_float32": is_float32, "levels": column.levels}


def load_columns(loader: Loader, columns: Mapping[str, Column]) -> None:
    fields = [_described(name, column) for name, column in columns.items()]
    loader.begin(0, "Arrays", json.dumps(fields), row_count(columns))
    for field, column in enumerate(columns.values()):
        _push(loader, field, column)
    loader.end()


def _flat(name: str, values: Values) -> Column:
    """A column may be a matrix, whose rows then count as cells."""
    return column_of(values if getattr(values, "ndim", 1) == 1 else list(values), repr(name))


class _Field:
    """This is a column of the frame, or a field of one that holds structs."""

    def __init__(self, column: str, name: str, head: Values) -> None:
        self.column, self.name, self.entry_type = column, name, type_of_lists(head)
        # Lists take no part in the sample.
        self.sample = _flat(name, np.full(len(head), np.nan, self.entry_type) if self.entry_type else head)


def load_frame(loader: Loader, file: int, frame: Frame) -> None:
    fields = [
        _Field(column, name, head)
        for column, values in frame.head.items()
        for name, head in fields_of(column, values[:SAMPLE_ROWS])
    ]
    described = [_described(field.name, field.sample, field.column in frame.indexes) for field in fields]
    loader.begin(file, frame.format, json.dumps(described), frame.rows)
    needed = dict(enumerate(fields))
    if frame.rows > FEW_ROWS and len(fields) > FEW_FIELDS:
        for at, field in needed.items():
            _push(loader, at, field.sample)
        for at in loader.end_sample():
            del needed[at]
    columns = frame.read(list(dict.fromkeys(field.column for field in needed.values())))
    whole = {column: dict(fields_of(column, values)) for column, values in columns.items()}
    for at, field in needed.items():
        values = whole[field.column][field.name]
        if field.entry_type:
            push_lists(loader, at, values, repr(field.name))
        else:
            _push(loader, at, _flat(field.name, values))
    loader.end()
