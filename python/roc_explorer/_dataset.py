"""This module checks the arguments of `explore`, so that a mistake is raised where it was made."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ._columns import Column, column_of, table_of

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


def class_name(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _key(value: object) -> float | str:
    text = str(value).strip().lower()
    with contextlib.suppress(ValueError):
        return float(text)
    return {"true": 1.0, "false": 0.0}.get(text, text)


def _name_of(values: object, default: str) -> str:
    name = getattr(values, "name", None)
    return name if isinstance(name, str) and name else default


def _score_columns(scores: object, labels: Column) -> Mapping[str, object]:
    if (table := table_of(scores)) is not None:
        return table
    try:
        shape = np.shape(np.asarray(scores))
    except ValueError:
        raise ValueError("The rows of scores differ in length.") from None
    if len(shape) != 2 or shape[1] == 1:
        return {_name_of(scores, "score"): scores}
    classes = labels.distinct()
    if shape != (len(labels.numbers), len(classes)):
        raise ValueError(
            f"scores has the shape {shape}, "
            f"but y has {len(labels.numbers):,} cases of {len(classes):,} classes. "
            "Give one column for each class, or several models as a dictionary: {name: scores}."
        )
    return {f"score_{class_name(it)}": np.asarray(scores)[:, at] for at, it in enumerate(classes)}


def _of_arrays(y: object, scores: object, label: str | None) -> Dataset:
    if scores is None:
        raise ValueError("Give the scores too, as in explore(y, scores), or one frame that holds both.")
    labels = column_of(y, "y")
    columns = {name: column_of(it, f"'{name}'") for name, it in _score_columns(scores, labels).items()}
    if not columns:
        raise ValueError("scores has no columns.")
    label = label or _name_of(y, "label")
    while label in columns:
        label = f"true {label}"
    return Dataset({label: labels, **columns}, label, list(columns))


def _as_names(scores: object) -> list[str] | None:
    if scores is None or isinstance(scores, str):
        return [] if scores is None else [scores]
    if isinstance(scores, Sequence) and all(isinstance(it, str) for it in scores):
        return list(scores)
    return None


def _of_table(table: Mapping[str, object], names: list[str], label: str | None) -> Dataset:
    for name in names + ([] if label is None else [label]):
        if name not in table:
            raise ValueError(f"No column is called {name!r}. The columns are: {', '.join(list(table)[:30])}.")
    if len(table) < 2:
        raise ValueError("The frame needs a column of labels and a column of scores.")
    if label in names:
        raise ValueError(f"{label!r} cannot be both the label and a score.")
    return Dataset({name: column_of(it, f"'{name}'") for name, it in table.items()}, label, names)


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
    if rows * max(len(dataset.scores), 1) > MOST_SCORES:
        raise ValueError(f"There are more than {MOST_SCORES:,} scores, which is the limit.")


def _check_scores(dataset: Dataset) -> None:
    for name in dataset.scores:
        column = dataset.columns[name]
        if word := next((it for it in set(column.texts) if it and isinstance(_key(it), str)), None):
            raise ValueError(f"The scores must be numbers, but {name!r} holds {word[:40]!r}.")
        if np.isnan(column.numbers).all() and not any(column.texts):
            raise ValueError(f"Every score in {name!r} is missing.")
    others = [it for name, it in dataset.columns.items() if name != dataset.label]
    if not any(not np.isnan(it.numbers).all() or any(it.texts) for it in others):
        raise ValueError("The frame has no scores: its columns are empty.")


def _check_labels(label: str, column: Column, positive: object) -> None:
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
    if positive is not None and _key(positive) not in map(_key, classes):
        names = ", ".join(map(class_name, classes[:30]))
        raise ValueError(f"No label is {positive!r}. The classes are: {names}.")


def dataset_of(y: object, scores: object, label: str | None, positive: object) -> Dataset:
    table, names = table_of(y), _as_names(scores)
    if table is None:
        dataset = _of_arrays(y, scores, label)
    elif names is not None:
        dataset = _of_table(table, names, label)
    elif len(table) == 1:
        [(name, labels)] = table.items()
        dataset = _of_arrays(labels, scores, label or name)
    else:
        raise ValueError("With a frame, scores names its columns, such as ['forest', 'linear'].")
    _check_sizes(dataset)
    if dataset.label is not None:
        _check_labels(dataset.label, dataset.columns[dataset.label], positive)
    _check_scores(dataset)
    return dataset
