"""A frame's cells may be structs, whose fields are columns, or lists, which may be class scores."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import narwhals as nw
import numpy as np

from ._columns import Values, column_of, is_list, may_hold_lists
from ._native import Loader

BATCH_ROWS = 2_000
# Longer lists are not class scores.
MOST_ENTRIES = 1_001


def of_records(records: Sequence[object]) -> dict[str, list[Any]]:
    rows = [record if isinstance(record, Mapping) else {} for record in records]
    names = dict.fromkeys(name for row in rows for name in row)
    return {str(name): [row.get(name) for row in rows] for name in names}


def _listed(values: Values) -> list[Any]:
    return values.to_list() if isinstance(values, nw.Series) else list(values)


def _first_object(values: Values) -> object:
    """Returns the first of the cells that hold a list or a dictionary."""
    if not may_hold_lists(values):
        return None
    head = _listed((values.drop_nulls() if isinstance(values, nw.Series) else values)[:BATCH_ROWS])
    return next((cell for cell in head if (is_list(cell) or isinstance(cell, Mapping)) and len(cell)), None)


def _dense(vector: Mapping[str, Any] | None) -> object:
    """Spark stores a vector as a struct, which may list only the entries that are not 0."""
    if not vector or vector["indices"] is None:
        return vector and vector["values"]
    known = dict(zip(vector["indices"], vector["values"], strict=True))
    return [known.get(at, 0.0) for at in range(min(vector["size"], MOST_ENTRIES))]


def fields_of(name: str, values: Values) -> Iterable[tuple[str, Values]]:
    """Each field of a struct is a column of its own."""
    parts: Mapping[str, Values]
    if isinstance(values, nw.Series) and isinstance(values.dtype, nw.Struct):
        parts = {part.name: values.struct.field(part.name) for part in values.dtype.fields}
    elif isinstance(_first_object(values), Mapping):
        parts = of_records(_listed(values))
    else:
        return [(name, values)]
    if list(parts) == ["type", "size", "indices", "values"]:
        return [(name, list(map(_dense, _listed(values))))]
    return [found for part, own in parts.items() for found in fields_of(f"{name}.{part}", own)]


def type_of_lists(values: Values) -> type[np.floating] | None:
    """Returns the type of the entries, if the cells are lists of numbers. They may be class scores."""
    first = _first_object(values)
    if not isinstance(first, list | tuple | np.ndarray) or not isinstance(first[0], Real):
        return None
    is_float32 = getattr(getattr(values, "dtype", None), "inner", None) == nw.Float32
    return np.float32 if is_float32 or isinstance(first[0], np.float32) else np.float64


def push_lists(loader: Loader, field: int, values: Values, name: str) -> None:
    for start in range(0, len(values), BATCH_ROWS):
        cells = _listed(values[start : start + BATCH_ROWS])
        lists = [cell if isinstance(cell, list | tuple | np.ndarray) else () for cell in cells]
        entries = column_of([entry for cell in lists for entry in cell], name).numbers.astype(float)
        if not loader.push_lists(field, entries, list(map(len, lists))):
            rest = len(values) - start - len(cells)
            loader.push_lists(field, np.zeros(rest), [1] * rest)
            return
