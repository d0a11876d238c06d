"""One column of any library becomes the cells that src/input/parse/typed.rs reads."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import narwhals as nw
import numpy as np
from numpy.typing import NDArray

from ._native import cells_of

Values = nw.Series[Any] | NDArray[Any] | list[Any]

# A larger integer is not exact as a double, so it crosses as text.
LARGEST_EXACT = 2**53
# Longer binary values are images and the like.
MOST_BYTES = 256
# So few words are found faster by one comparison for each than row by row.
FEW_WORDS = 6


@dataclass(frozen=True)
class Column:
    """Each NaN stands for the next text. A text ends with a null character, and an empty one is missing."""

    numbers: NDArray[np.floating]
    texts: str = ""
    # With codes, the numbers and the texts are a dictionary, and each row has its place there.
    codes: NDArray[np.uint8] | None = None
    # The words have this order, lowest first.
    levels: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.numbers if self.codes is None else self.codes)

    def of_rows(self) -> NDArray[np.floating]:
        return self.numbers if self.codes is None else self.numbers[self.codes]

    def distinct(self) -> list[float | str]:
        """Returns the values in the order of scikit-learn's `classes_`."""
        numbers = self.numbers
        if self.codes is not None and not self.texts and len(numbers) > 2:
            numbers = numbers[np.bincount(self.codes, minlength=len(numbers)) > 0]
        known = np.unique(numbers)
        return [*known[~np.isnan(known)].tolist(), *sorted(set(self.texts.split("\0")) - {""})]


def _simplified(value: object) -> object:
    if isinstance(value, bool | np.bool_):
        return str(value)
    if isinstance(value, bytes):
        return value.decode(errors="replace") if len(value) <= MOST_BYTES else "(binary)"
    if value is np.ma.masked or type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        # A short float means its shortest decimal. The core applies the same rule to float32.
        return float(str(value) if isinstance(value, np.floating) else value)
    if getattr(value, "ndim", None) == 0 and not isinstance(value, np.generic):
        return _simplified(np.asarray(_detached(value))[()])
    if isinstance(value, list | tuple | np.ndarray):
        # A list with one word may be a label.
        return f"[{value[0]}]" if len(value) == 1 else "[…]"
    return "{…}" if isinstance(value, Mapping) else str(value)


def _detached(values: Any) -> object:  # noqa: ANN401
    """NumPy takes no tensor that needs a gradient, stands on a GPU, or holds bfloat16."""
    if not (hasattr(values, "detach") and hasattr(values, "cpu")):
        return values
    tensor = values.detach().cpu()
    return tensor.float() if "bfloat16" in str(tensor.dtype) else tensor


def is_list(cell: object) -> bool:
    return isinstance(cell, list | tuple) or bool(getattr(cell, "ndim", 0))


def may_hold_lists(values: Values) -> bool:
    if isinstance(values, nw.Series):
        # Narwhals takes a column of pandas' objects for text if its first rows are missing.
        is_object = values.dtype == nw.Object or str(getattr(values.to_native(), "dtype", "")) == "object"
        return is_object or values.dtype.is_nested()
    return isinstance(values, list) or values.ndim > 1 or values.dtype == object


def values_of(given: object, name: str) -> Values:
    """Returns the rows in a form that can be counted and sliced by position. It copies no array."""
    if hasattr(given, "categories") and hasattr(given, "ordered"):
        # NumPy would drop the order of pandas' categories.
        given = sys.modules["pandas"].Series(given)
    series = nw.from_native(given, series_only=True, pass_through=True)
    if isinstance(series, nw.Series):
        return series
    if isinstance(given, list | tuple | range):
        return given if isinstance(given, list) else list(given)
    array = given if isinstance(given, np.ma.MaskedArray) else np.asarray(_detached(given))
    if array.ndim == 0:
        raise ValueError(f"{name} must have one value for each case, but it is a {type(given).__name__}.")
    return array


def stacked(values: Values, name: str) -> Values:
    """Turns rows that are themselves lists into a matrix. It keeps their masks, as `np.asarray` would not."""
    if not may_hold_lists(values) or getattr(values, "ndim", 1) > 1:
        return values
    cells = values.to_list() if isinstance(values, nw.Series) else values
    first = next((cell for cell in cells if cell is not None), None)
    if first is None or not is_list(first):
        return values
    missing = np.full(np.asarray(_detached(first)).shape, np.nan, np.float32)
    rows = [missing if row is None else _detached(row) for row in cells]
    has_mask = any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, rows)))
    try:
        return np.ma.asarray(rows) if has_mask else np.asarray(rows)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length.") from None


def _of_few_words(values: nw.Series[Any] | NDArray[Any]) -> Column | None:
    step = len(values) // 1000 + 1
    entries = (
        values.gather_every(step).to_list() if isinstance(values, nw.Series) else values[::step].tolist()
    )
    if not entries or not all(isinstance(entry, str) for entry in entries) or len(set(entries)) > FEW_WORDS:
        return None
    words, codes, found = list(set(entries)), np.zeros(len(values), np.uint8), 0
    for code, word in enumerate(words):
        try:
            is_word = np.asarray(values == word, dtype=bool)
        except (TypeError, ValueError):
            # Some objects, such as pandas' NA, are neither equal nor unequal to a word.
            return None
        codes += is_word.view(np.uint8) * np.uint8(code)
        found += int(np.count_nonzero(is_word))
    return Column(*cells_of(words, _simplified), codes) if found == len(values) else None


def _of_integers(array: NDArray[np.integer]) -> Column:
    low, high = int(array.min()), int(array.max())
    if max(-low, high) >= LARGEST_EXACT:
        return Column(*cells_of(array.tolist(), _simplified))
    if high - low > 255:
        return Column(array.astype(float))
    codes = array.astype(np.uint8)
    codes -= np.uint8(low % 256)
    return Column(np.arange(low, high + 1, dtype=float), "", codes)


def _of_array(array: NDArray[Any]) -> Column:
    if isinstance(array, np.ma.MaskedArray):
        array = array.filled(np.nan) if array.dtype.kind == "f" else np.array(array.tolist(), dtype=object)
    kind = array.dtype.kind
    if len(array) == 0:
        return Column(np.zeros(0))
    if kind == "f":
        wide = array.astype(str) if array.itemsize == 2 else array
        return Column(np.require(wide, np.float32 if array.itemsize == 4 else np.float64, "A"))
    if kind in "iu":
        return _of_integers(array)
    if kind == "b" and array.any() != array.all():
        return Column(np.full(2, np.nan), "False\0True", array.astype(np.uint8))
    if kind in "mM":
        is_missing = np.isnat(array)
        # A CSV file would have no more digits of the time than some row needs.
        units = (array.astype(f"M8[{unit}]") for unit in ("Ds" if kind == "M" else ""))
        array = next((short for short in units if np.all((short == array) | is_missing)), array)
        array = np.where(is_missing, "", array.astype(str))
    return _of_few_words(array) or Column(*cells_of(array.tolist(), _simplified))


def _of_series(series: nw.Series[Any]) -> Column:
    dtype, is_whole = series.dtype, series.null_count() == 0
    if isinstance(dtype, nw.Datetime) and dtype.time_zone:
        series = series.dt.replace_time_zone(None)
    if dtype == nw.Boolean and not series.implementation.is_pandas_like():
        # Polars and Arrow write true and false in their files, but pandas writes True and False.
        series, dtype = series.cast(nw.String), nw.String()
    is_plain = is_whole and (dtype.is_integer() or dtype == nw.Boolean)
    if is_plain or dtype.is_float() or dtype == nw.Datetime:
        return _of_array(series.to_numpy())
    column = _of_few_words(series) if is_whole and dtype in (nw.String, nw.Categorical, nw.Enum) else None
    column = column or Column(*cells_of(series.to_list(), _simplified))
    if dtype in (nw.Categorical, nw.Enum) and nw.is_ordered_categorical(series):
        levels = dtype.categories if isinstance(dtype, nw.Enum) else series.cat.get_categories().to_list()
        return replace(column, levels=list(map(str, levels)))
    return column


def _of_texts(series: nw.Series[Any], name: str) -> Column:
    try:
        return Column(*cells_of(series.cast(nw.String).to_list(), _simplified))
    except Exception as cause:
        raise ValueError(f"{name} has the type {series.dtype}, which cannot be read.") from cause


def column_of(values: Values, name: str) -> Column:
    if isinstance(values, nw.Series):
        try:
            return _of_series(values)
        except Exception:
            # Some types have no form in NumPy or Python, such as a date after the year 9999.
            return _of_texts(values, name)
    if isinstance(values, list):
        return Column(*cells_of(values, _simplified))
    if values.ndim > 1 and values.shape[1:] != (1,):
        raise ValueError(f"{name} must have one value for each case, but it has the shape {values.shape}.")
    return _of_array(values if values.ndim == 1 else values[:, 0])
