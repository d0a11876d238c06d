"""Columns of any library become one binary file. docs/embedding.md describes its format."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real

import narwhals as nw
import numpy as np
from numpy.typing import NDArray

# A larger integer is not exact as a double, so it crosses as text.
LARGEST_EXACT = 2**53


@dataclass(frozen=True)
class Column:
    """Each NaN stands for the next text, and an empty or absent text is a missing value."""

    numbers: NDArray[np.float64]
    texts: list[str]
    is_float32: bool = False

    def distinct(self) -> list[float | str]:
        """Returns the values in the order of scikit-learn's `classes_`."""
        numbers = np.unique(self.numbers[~np.isnan(self.numbers)]).tolist()
        return [*numbers, *sorted(set(self.texts) - {""})]


def _of_objects(values: list[object]) -> Column:
    numbers, texts = np.full(len(values), np.nan), []
    for at, value in enumerate(values):
        if isinstance(value, str):
            texts.append(value)
        elif isinstance(value, bytes):
            texts.append(value.decode(errors="replace"))
        elif value is None or value is np.ma.masked or (isinstance(value, Real) and value != value):
            texts.append("")
        elif isinstance(value, bool) or (isinstance(value, int) and abs(value) > LARGEST_EXACT):
            texts.append(str(value))
        elif isinstance(value, Real):
            numbers[at] = float(value)
        else:
            texts.append(str(value))
    return Column(numbers, texts)


def array_of(values: object) -> NDArray[np.generic]:
    """Keeps the mask of an array, and the masks of a list of rows, which `np.asarray` would drop."""
    parts = values if isinstance(values, list | tuple) else [values]
    has_mask = any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, parts)))
    return np.ma.asarray(values) if has_mask else np.asarray(values)


def column_of(values: object, name: str) -> Column:
    series = nw.from_native(values, series_only=True, pass_through=True)
    if isinstance(series, nw.Series):
        if series.null_count() > 0 and not series.dtype.is_float():
            pairs = zip(series.to_list(), series.is_null().to_list(), strict=True)
            return _of_objects([None if is_null else value for value, is_null in pairs])
        values = series.to_numpy()
    array = array_of(values)
    if isinstance(array, np.ma.MaskedArray):
        array = array.filled(np.nan) if array.dtype.kind == "f" else np.array(array.tolist(), dtype=object)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    elif array.dtype.kind == "U" and isinstance(values, list | tuple) and array.ndim == 1:
        # NumPy would turn a NaN among words into the word "nan".
        return _of_objects(list(values))
    if array.ndim != 1:
        found = f"has the shape {array.shape}" if array.ndim else f"is a {type(values).__name__}"
        raise ValueError(f"{name} must have one value for each case, but it {found}.")
    is_exact = array.dtype.kind in "iu" and np.abs(array.astype(float)).max(initial=0) < LARGEST_EXACT
    if array.dtype == np.float16:
        # A short float means its shortest decimal. The core applies the same rule to float32.
        array = array.astype(str).astype(float)
    if array.dtype.kind == "f" or is_exact:
        return Column(array.astype(np.float64), [], array.dtype == np.float32)
    if array.dtype.kind in "mM":
        return _of_objects(np.where(np.isnat(array), "", array.astype(str)).tolist())
    return _of_objects(array.tolist())


def table_of(table: object) -> Mapping[str, object] | None:
    """Returns the columns of a frame or a dictionary by name, and None for anything else."""
    if isinstance(table, Mapping):
        return {str(name): values for name, values in table.items()}
    frame = nw.from_native(table, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        raise ValueError("The frame is lazy. Collect it first.")
    if isinstance(frame, nw.DataFrame):
        return {str(series.name): series for series in frame.iter_columns()}
    return None


def _type_of(column: Column) -> str:
    """Returns the smallest type that loses nothing, because a notebook's connection is slow."""
    if np.array_equal(column.numbers, column.numbers.clip(0, 255).round()):
        return "uint8"
    return "float32" if column.is_float32 else "float64"


def encode(columns: Mapping[str, Column]) -> bytes:
    fields, parts = [], []
    for name, column in columns.items():
        joined = "\0".join([text.replace("\0", " ") for text in column.texts])
        texts = re.sub("[\x01-\x1f\x7f-\x9f]", " ", joined).encode(errors="replace")
        kind = _type_of(column)
        fields.append({"name": name, "type": kind, "text_bytes": len(texts)})
        parts += [column.numbers.astype(np.dtype(kind).newbyteorder("<")).tobytes(), texts]
    header = json.dumps({"rows": len(next(iter(columns.values())).numbers), "fields": fields})
    return b"".join([b"ROCCOLS1", header.encode(), b"\n", *parts])
