"""A frame goes to the core one column at a time. A sample shows first which columns are needed."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import narwhals as nw
import numpy as np

from ._columns import Column, Values, column_of, values_of
from ._native import Loader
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


def named_columns(table: object) -> Mapping[str, object] | None:
    """Returns the columns of a frame, a dictionary or a list of records by name, and None for anything else."""
    if isinstance(table, Mapping):
        return {str(name): values for name, values in table.items()}
    if isinstance(table, np.ndarray) and table.dtype.names:
        return {name: table[name] for name in table.dtype.names}
    if isinstance(table, list | tuple) and table and isinstance(table[0], Mapping):
        return _of_records(table)
    frame = nw.from_native(table, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        raise ValueError("The frame is lazy. Collect it first.")
    if isinstance(frame, nw.DataFrame):
        return {str(series.name): series for series in frame.iter_columns()}
    return None


def _of_records(records: Sequence[object]) -> dict[str, list[Any]]:
    rows = [record if isinstance(record, Mapping) else {} for record in records]
    names = dict.fromkeys(name for row in rows for name in row)
    return {str(name): [row.get(name) for row in rows] for name in names}


def row_count(columns: Mapping[str, Values] | Mapping[str, Column]) -> int:
    if not columns:
        raise ValueError("There are no columns.")
    (first, rows), *others = [(name, len(values)) for name, values in columns.items()]
    for name, length in others:
        if length != rows:
            raise ValueError(f"The lengths differ: {first!r} has {rows:,} values, and {name!r} has {length:,}.")
    if rows == 0:
        raise ValueError("There are no rows.")
    return rows


def frame_of(table: object, given: Mapping[str, object]) -> Frame:
    index = nw.maybe_get_index(nw.from_native(table, pass_through=True))
    # A named index is a column in the frame's CSV file too, and it may be the ID that gives the clusters.
    levels = {} if index is None else {name: index.get_level_values(name) for name in index.names if name}
    named = {str(name): level.to_series() for name, level in levels.items() if str(name) not in given}
    columns = {name: values_of(values, repr(name)) for name, values in {**named, **paired(given)}.items()}
    return Frame(row_count(columns), columns, lambda names: {name: columns[name] for name in names})


def _listed(values: Values) -> list[Any]:
    return values.to_list() if isinstance(values, nw.Series) else list(values)


def _first_object(values: Values) -> object:
    """Returns the first of the cells that hold a list or a dictionary."""
    if isinstance(values, nw.Series) and (values.dtype.is_numeric() or values.dtype == nw.String):
        return None
    cells = (cell for cell in _listed(values[:100]) if isinstance(cell, list | tuple | np.ndarray | Mapping))
    return next((cell for cell in cells if np.ndim(cell) > 0 or isinstance(cell, Mapping) if len(cell)), None)


def _fields(name: str, values: Values) -> Iterable[tuple[str, Values]]:
    """Each field of a struct is a column of its own."""
    parts: Mapping[str, Values]
    if isinstance(values, nw.Series) and isinstance(values.dtype, nw.Struct):
        parts = {part.name: values.struct.field(part.name) for part in values.dtype.fields}
    elif isinstance(_first_object(values), Mapping):
        parts = _of_records(_listed(values))
    else:
        return [(name, values)]
    return [found for part, own in parts.items() for found in _fields(f"{name}.{part}", own)]


def _type_of_lists(values: Values) -> np.dtype[Any] | None:
    """Returns the type of the entries, if the cells are lists of numbers. They may be class scores."""
    first = _first_object(values)
    if not isinstance(first, list | tuple | np.ndarray) or not isinstance(first[0], Real):
        return None
    is_float32 = getattr(getattr(values, "dtype", None), "inner", None) == nw.Float32
    return np.dtype(np.float32) if is_float32 else np.asarray(first[0]).dtype


def _push_lists(loader: Loader, field: int, values: Values, name: str) -> None:
    for start in range(0, len(values), SAMPLE_ROWS):
        cells = _listed(values[start : start + SAMPLE_ROWS])
        lists = [cell if isinstance(cell, list | tuple | np.ndarray) else () for cell in cells]
        entries = column_of([entry for cell in lists for entry in cell], name).numbers.astype(float)
        if not loader.push_lists(field, entries, list(map(len, lists))):
            rest = len(values) - start - len(cells)
            loader.push_lists(field, np.zeros(rest), [1] * rest)
            return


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


def load_frame(loader: Loader, file: int, frame: Frame) -> None:
    heads = [(top, *found) for top, values in frame.head.items() for found in _fields(top, values[:SAMPLE_ROWS])]
    lists = [_type_of_lists(head) for _, _, head in heads]
    samples = [
        column_of(head if kind is None else np.full(len(head), np.nan, kind if kind == np.float32 else float), name)
        if getattr(head, "ndim", 1) == 1 or kind is not None
        else column_of(list(head), name)
        for (_, name, head), kind in zip(heads, lists, strict=True)
    ]
    fields = [_described(name, sample, top in frame.indexes) for (top, name, _), sample in zip(heads, samples, strict=True)]
    loader.begin(file, frame.format, json.dumps(fields), frame.rows)
    unread = []
    if frame.rows > FEW_ROWS and len(fields) > FEW_FIELDS:
        for field, sample in enumerate(samples):
            _push(loader, field, sample)
        unread = loader.end_sample()
    needed = [(field, top, name) for field, (top, name, _) in enumerate(heads) if field not in unread]
    tops = frame.read(list(dict.fromkeys(top for _, top, _ in needed)))
    whole = {top: dict(_fields(top, values)) for top, values in tops.items()}
    for field, top, name in needed:
        values = whole[top][name]
        if lists[field] is not None:
            _push_lists(loader, field, values, repr(name))
        else:
            _push(loader, field, column_of(values if getattr(values, "ndim", 1) == 1 else list(values), repr(name)))
    loader.end()
