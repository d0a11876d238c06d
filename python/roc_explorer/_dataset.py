"""This module checks the arguments of `explore`, so that a mistake is raised where it was made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ._classes import (
    as_one_model,
    by_class,
    class_key,
    class_name,
    explorer_order,
    has_default_names,
    may_be_for_classes,
)
from ._columns import Column, array_of, column_of, table_of
from ._leaving import leaving_columns
from ._pairing import paired

# These are the limits in src/input/limits.rs.
MOST_CLASSES = 1_000
MOST_COLUMNS = 2_000
MOST_SCORES = 40_000_000


@dataclass(frozen=True)
class Dataset:
    """The explorer infers the label and the scores where they are not named."""

    columns: Mapping[str, Column]
    label: str | None = None
    scores: list[str] = field(default_factory=list)
    positive: str | None = None
    from_arrays: bool = False

    def score_columns(self) -> list[str]:
        return [name for name in self.columns if name != self.label] if self.from_arrays else self.scores

    def choices(self) -> dict[str, object]:
        """Returns the `Choices` of src/input/choices.rs."""
        roles = [{"column": name, "role": "score"} for name in self.scores]
        if self.label is not None:
            roles.append({"column": self.label, "role": "label"})
        return {
            "roles": roles,
            "only": self.scores,
            "positive": self.positive,
            "from_arrays": self.from_arrays,
            # A saved file that left these two out would open with no clusters and no split.
            "independent": False,
            "all_splits": False,
        }


def _name_of(values: object, default: str) -> str:
    name = getattr(values, "name", None)
    return name if isinstance(name, str) and name else default


def _split(scores: object, y: object) -> Mapping[str, object]:
    """Returns the columns of an array, under the names that they would have in a frame."""
    try:
        array = array_of(scores)
    except ValueError:
        raise ValueError("The rows of scores differ in length.") from None
    if array.ndim != 2 or array.shape[1] == 1:
        return {_name_of(scores, "score"): scores}
    labels = column_of(y, "y")
    rows, classes = len(labels.numbers), labels.distinct()
    if array.shape != (rows, len(classes)):
        raise ValueError(
            f"scores has the shape {array.shape}, but y has {rows:,} cases of {len(classes):,} classes. "
            "Give one column for each class, or several models as a dictionary: {name: scores}."
        )
    return {f"column_{at}": array[:, at] for at in range(len(classes))}


def _of_arrays(y: object, scores: object, label: str | None) -> Dataset:
    if scores is None:
        raise ValueError("Give the scores too, as in explore(y, scores), or one frame that holds both.")
    table = table_of(scores)
    if table is None:
        table = _split(scores, y)
    if not table:
        raise ValueError("scores has no columns.")
    if len(table) == 1 and has_default_names(list(table)):
        table = {"score": next(iter(table.values()))}
    label = label or _name_of(y, "label")
    while label in table:
        label = f"true {label}"
    given = paired({label: y, **table})
    columns = {
        name: column_of(values, "y" if name == label else repr(name)) for name, values in given.items()
    }
    labels = columns.pop(label)
    classes = labels.distinct()
    # The explorer makes a model of each column that is named to it, so the classes' columns are not named.
    models = list(columns)
    if len(classes) > 1 and (of_class := by_class(columns, classes)):
        columns, models = as_one_model("score", of_class), []
    elif len(classes) > 1 and may_be_for_classes(columns, classes):
        models = []
    return Dataset({label: labels, **columns}, label, models, from_arrays=True)


def _as_names(scores: object) -> list[str] | None:
    if scores is None or isinstance(scores, str):
        return [] if scores is None else [scores]
    if isinstance(scores, Sequence) and all(isinstance(it, str) for it in scores):
        return list(scores)
    return None


def _of_table(
    table: Mapping[str, object], names: list[str], label: str | None, included: list[str]
) -> Dataset:
    for name in names + included + ([] if label is None else [label]):
        if name not in table:
            raise ValueError(f"No column is called {name!r}. The columns are: {', '.join(list(table)[:30])}.")
    if label in names:
        raise ValueError(f"{label!r} cannot be both the label and a score.")
    columns = leaving_columns(paired(table), label, names, included)
    if len(columns) < 2:
        raise ValueError(
            "The frame needs a column of labels and a column of scores. "
            "Name them, as in explore(frame, 'score', label='outcome')."
        )
    return Dataset(columns, label, names)


def _check_sizes(dataset: Dataset) -> None:
    (first, rows), *others = [(name, len(it.numbers)) for name, it in dataset.columns.items()]
    for name, length in others:
        if length != rows:
            raise ValueError(
                f"The lengths differ: {first!r} has {rows:,} values, and {name!r} has {length:,}."
            )
    if rows == 0:
        raise ValueError("There are no rows.")
    if len(dataset.columns) > MOST_COLUMNS:
        raise ValueError(f"There are more than {MOST_COLUMNS:,} columns, which is the limit.")
    if rows * max(len(dataset.score_columns()), 1) > MOST_SCORES:
        raise ValueError(f"There are more than {MOST_SCORES:,} scores, which is the limit.")


def _check_scores(dataset: Dataset) -> None:
    for name in dataset.score_columns():
        column = dataset.columns[name]
        if word := next((it for it in set(column.texts) if it and isinstance(class_key(it), str)), None):
            raise ValueError(f"The scores must be numbers, but {name!r} holds {word[:40]!r}.")
        if np.isnan(column.numbers).all() and not any(column.texts):
            raise ValueError(f"Every score in {name!r} is missing.")
    others = [it for name, it in dataset.columns.items() if name != dataset.label]
    if not any(not np.isnan(it.numbers).all() or any(it.texts) for it in others):
        raise ValueError("The frame has no scores: its columns are empty.")


def _check_labels(label: str, column: Column) -> None:
    classes = column.distinct()
    if len(classes) < 2:
        found = f"only {class_name(classes[0])!r}" if classes else "only missing values"
        raise ValueError(f"The labels need two classes or more, but {label!r} holds {found}.")
    fractions = (it for it in classes if isinstance(it, float) and not it.is_integer())
    if len(classes) > MOST_CLASSES or (len(classes) > 2 and any(fractions)):
        raise ValueError(
            f"{label!r} has {len(classes):,} distinct values, which look like scores and not like classes. "
            f"The labels come first, and have at most {MOST_CLASSES:,} classes."
        )


def _positive_class(dataset: Dataset, positive: object) -> str | None:
    """Returns the class as the labels spell it."""
    if dataset.label is None:
        return None if positive is None else class_name(positive)
    classes = dataset.columns[dataset.label].distinct()
    if positive is None:
        # A lone column of scores is for NumPy's later class, which the explorer may sort first.
        has_lone_columns = dataset.from_arrays and bool(dataset.scores) and len(classes) == 2
        return class_name(classes[1]) if has_lone_columns and explorer_order(classes) != classes else None
    for value in classes:
        if class_key(value) == class_key(positive):
            return class_name(value)
    names = ", ".join(map(class_name, classes[:30]))
    raise ValueError(f"No label is {positive!r}. The classes are: {names}.")


def dataset_of(y: object, scores: object, label: str | None, positive: object, include: object) -> Dataset:
    table, names, included = table_of(y), _as_names(scores), _as_names(include)
    if included is None or (included and (table is None or names is None)):
        raise ValueError("include names columns of the frame, as in explore(frame, include=['site']).")
    if table is None:
        dataset = _of_arrays(y, scores, label)
    elif names is not None:
        dataset = _of_table(table, names, label, included)
    elif len(table) == 1:
        [(name, labels)] = table.items()
        dataset = _of_arrays(labels, scores, label or name)
    else:
        raise ValueError("With a frame, scores names its columns, such as ['forest', 'linear'].")
    _check_sizes(dataset)
    if dataset.label is not None:
        _check_labels(dataset.label, dataset.columns[dataset.label])
    _check_scores(dataset)
    return replace(dataset, positive=_positive_class(dataset, positive))
