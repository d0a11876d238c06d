"""This module finds the class that each column of one model's scores is for."""

import contextlib
import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ._columns import Column

Classes = Sequence[float | str]


def class_name(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def class_key(value: object) -> float | str:
    """Returns what the explorer compares, so that True, 1 and "1.0" are one class."""
    text = str(value).strip().lower()
    with contextlib.suppress(ValueError):
        return float(text)
    return {"true": 1.0, "false": 0.0}.get(text, text)


def later_class(classes: Classes) -> str | None:
    """Returns the later of two classes, unless the core is sure to sort them as NumPy does."""
    first, later = classes
    # The core ignores letter case, sorts digits in a text by their value, and takes -1 for true.
    is_doubtful = re.search(r"\d", f"{first}{later}") or str(class_key(first)) > str(class_key(later))
    return class_name(later) if is_doubtful else None


def as_one_model(model: str, columns: Mapping[float | str, Column], classes: Classes) -> dict[str, Column]:
    """Numbers the columns in the order of the classes, which is a form that the core reads as one model."""
    if len(set(map(class_key, columns))) < len(columns):
        raise ValueError("Two classes differ only in letter case or spacing, so they would count as one.")
    if len(columns) == len(classes):
        return {f"{model}[{at}]": columns[value] for at, value in enumerate(classes)}
    # A class without cases is known only by its column's name, in which the core finds only plain words.
    if not all(re.fullmatch(r"-?\d+|[^\W\d_]([\w -]*\w)?", class_name(value)) for value in columns):
        raise ValueError(f"{model!r} has a column for a class that no case has. Leave that column out.")
    return {f"{model}[{class_name(value)}]": column for value, column in columns.items()}


def has_default_names(names: Sequence[str]) -> bool:
    """pandas and Polars give these names to the columns of an array."""
    return any(list(names) == [f"{stem}{at}" for at in range(len(names))] for stem in ("", "column_"))


def add_up_to_one(columns: Mapping[str, Column]) -> bool:
    def holds_for(rows: slice) -> NDArray[np.bool_]:
        sums = np.sum([column.of_rows()[rows] for column in columns.values()], axis=0)
        return np.asarray(np.isclose(sums[~np.isnan(sums)], 1, atol=0.01))

    # The first rows are enough to tell that several models are not one.
    return bool(holds_for(slice(100)).all() and (whole := holds_for(slice(None))).all() and whole.any())


def by_class(columns: Mapping[str, Column], classes: Classes) -> dict[float | str, Column] | None:
    """Returns each class's column, if the columns are named as the classes or only numbered."""
    known = {class_key(value): value for value in classes}
    named = set(map(class_key, columns))
    # A class that the model knows may have no case here.
    if named == set(known) or (named > set(known) and add_up_to_one(columns)):
        return {known.get(class_key(name), name): column for name, column in columns.items()}
    if len(columns) == len(classes) and has_default_names(list(columns)):
        return dict(zip(classes, columns.values(), strict=True))
    return None


def may_be_for_classes(columns: Mapping[str, Column], classes: Classes) -> bool:
    """Tells whether the columns add up to 1, or their names differ by the class, as in p_cat and p_dog."""
    if len(columns) < len(classes):
        return False
    words = [class_name(value).lower() for value in classes]
    stems = [{name.replace(word, "\0") for name in map(str.lower, columns) if word in name} for word in words]
    return len(set.intersection(*stems)) * len(classes) == len(columns) or add_up_to_one(columns)
