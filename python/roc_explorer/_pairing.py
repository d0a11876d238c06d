"""This module pairs the rows of pandas objects by their index, as pandas does."""

from collections.abc import Mapping
from typing import Any

import narwhals as nw
import numpy as np

ADVICE = "Give them the same index, or use .to_numpy() to pair them by position."


def _series_of(values: object) -> nw.Series[Any] | None:
    """Returns the values as a series if they have an index. A Polars series has none."""
    series = nw.from_native(values, series_only=True, pass_through=True)
    return series if isinstance(series, nw.Series) and nw.maybe_get_index(series) is not None else None


def paired(columns: Mapping[str, object]) -> Mapping[str, object]:
    """Returns the columns with their rows in one order. A row that a column lacks is missing there."""
    indexed = {
        name: series.to_native()
        for name, values in columns.items()
        if (series := _series_of(values)) is not None
    }
    if not indexed:
        return columns
    first, index = next((name, series.index) for name, series in indexed.items())
    other = next((name for name, series in indexed.items() if not series.index.equals(index)), None)
    if other is None:
        return columns

    def refusal(reason: str) -> ValueError:
        return ValueError(f"The indexes of {first!r} and {other!r} differ, and {reason}. {ADVICE}")

    rows = index
    for name in columns:
        if name not in indexed:
            raise refusal(f"{name!r} has no index, so it could follow either")
        own = indexed[name].index
        if np.array_equal(own, np.arange(len(own))):
            raise refusal(f"that of {name!r} is just 0, 1, 2 and so on, which may not identify the cases")
        if not own.is_unique:
            raise refusal(f"that of {name!r} has repeated values")
        if own.nlevels != index.nlevels or (own.nlevels > 1 and own.names != index.names):
            raise refusal(f"that of {name!r} has other levels")
        if not own.isin(index).any():
            raise refusal(f"{name!r} shares no row with {first!r}")
        rows = rows.append(own[~own.isin(rows)])
    return {name: series.reindex(rows) for name, series in indexed.items()}
