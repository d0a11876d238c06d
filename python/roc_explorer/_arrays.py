"""Labels and scores that come as arrays mean what they mean to scikit-learn."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ._classes import (
    Classes,
    add_up_to_one,
    as_one_model,
    by_class,
    class_name,
    has_default_names,
    later_class,
    may_be_for_classes,
)
from ._columns import Column, Values, column_of, is_list, stacked, values_of
from ._frames import named_columns, row_count
from ._options import Flag, flags_of
from ._pairing import paired

# With arrays, these options take an array in place of a column's name.
OF_CASES = ("weight", "count", "fold", "id", "cluster", "group", "per", "predicted")


@dataclass(frozen=True)
class Arrays:
    columns: Mapping[str, Column]
    # These flags give the columns their roles.
    implied: list[Flag]
    # The label has here the classes of any numbered columns.
    orders: list[tuple[str, list[str]]]
    # Each of these columns is one class's part of a model.
    of_matrices: list[str]
    # These are the caller's options, with a column's name in place of each array.
    options: Mapping[str, object]


def _name_of(values: object, default: str) -> str:
    name = getattr(values, "name", None)
    return name if isinstance(name, str) and name else default


def _classes_of(label: str, column: Column) -> Classes:
    classes = column.distinct()
    if len(classes) < 2:
        found = f"only {class_name(classes[0])!r}" if classes else "only missing values"
        raise ValueError(f"The labels need two classes or more, but {label!r} holds {found}.")
    if len(classes) > 2 and any(isinstance(value, float) and not value.is_integer() for value in classes):
        raise ValueError(
            f"{label!r} has {len(classes):,} distinct values, which look like scores and not like classes. "
            "The labels come first."
        )
    return classes


def _of_matrix(model: str, matrix: np.ndarray, classes: Classes) -> dict[str, Column]:
    if matrix.shape[1] != len(classes):
        raise ValueError(
            f"{model!r} has the shape {matrix.shape}, but y has {len(classes):,} classes. "
            "Give one column for each class, or several models as a dictionary: {name: scores}."
        )
    return as_one_model(
        model, {value: column_of(matrix[:, at], model) for at, value in enumerate(classes)}, classes
    )


def _of_table(model: str, columns: Mapping[str, Column], classes: Classes) -> dict[str, Column]:
    """Takes the columns of a frame that is one of several models."""
    if len(columns) == 1:
        return {model: next(iter(columns.values()))}
    if not (of_class := by_class(columns, classes)):
        raise ValueError(f"The columns of {model!r} must be named as the classes, or only numbered.")
    return as_one_model(model, of_class, classes)


def _holds_classes(name: str, column: Column, classes: Classes) -> bool:
    """A score may be 0 or 1, but it cannot tell more than two classes apart."""
    if len(classes) == 2 and not np.isnan(column.numbers[:100]).all():
        return False
    if not (values := column.distinct()):
        raise ValueError(f"Every score in {name!r} is missing.")
    return set(values) <= set(classes) and (len(classes) > 2 or isinstance(values[0], str))


def _described(options: Mapping[str, object]) -> tuple[dict[str, object], dict[str, object]]:
    """Returns the arrays among the options by their names, and the options with those names."""
    arrays: dict[str, object] = {}
    renamed = dict(options)
    for option in OF_CASES:
        if (given := options.get(option)) is not None and not isinstance(given, str):
            own = named_columns(given) or {_name_of(given, option): given}
            if isinstance(given, list | tuple) and given and all(map(is_list, given)):
                own = {_name_of(values, f"{option} {at + 1}"): values for at, values in enumerate(given)}
            if any(arrays.get(name, values) is not values for name, values in own.items()):
                own = {f"{option} {name}": values for name, values in own.items()}
            arrays |= own
            renamed[option] = list(own)
    return arrays, renamed


def _roles(
    columns: Mapping[str, Column], lone: list[str], classes: Classes, options: Mapping[str, object]
) -> list[Flag]:
    """A model may have any name, such as "weight" or "control", so its name must decide nothing."""
    flags: list[Flag] = []
    for name, column in columns.items():
        is_predicted = name in lone and _holds_classes(name, column, classes)
        flags.append(("predicted", name) if is_predicted else ("role", f"score={name}"))
    picked = [name for _, name in flags_of({option: options.get(option) for option in ("score", "lower")})]
    flags += [("higher", name) for name in lone if name in picked or not picked]
    # A lone column of scores is for NumPy's later class.
    if lone and len(classes) == 2 and (positive := later_class(classes)):
        flags.append(("positive", positive))
    return flags


def arrays_of(y: object, scores: object, options: Mapping[str, object]) -> Arrays:
    models = named_columns(scores)
    if models is None or (len(models) == 1 and has_default_names(list(models))):
        models = {_name_of(scores, "score"): scores if models is None else next(iter(models.values()))}
    if not models:
        raise ValueError("scores has no columns.")
    if any(not name.strip() for name in models):
        raise ValueError("Each model needs a name.")
    described, options = _described(options)
    if clash := next((name for name in described if name in models), None):
        raise ValueError(f"{clash!r} names both a model and another array. Rename one of them.")
    label = str(options.pop("label", None) or _name_of(y, "label"))
    while label in models or label in described:
        label = f"true {label}"

    # A model may be a frame, whose rows are paired by their index like those of any other column.
    tables = {name: table for name, values in models.items() if (table := named_columns(values))}
    given = {label: y, **{name: own for name, own in models.items() if name not in tables}, **described}
    given |= {f"{name}.{part}": own for name, table in tables.items() for part, own in table.items()}
    values: dict[str, Values] = {}
    for name, own in paired(given).items():
        values[name] = stacked(values_of(own, "y" if name == label else repr(name)), repr(name))
    row_count(values)
    labels = column_of(values[label], "y")
    classes = _classes_of(label, labels)

    columns: dict[str, Column] = {}
    lone = []
    for name in models:
        if name in tables:
            own = {part: column_of(values[f"{name}.{part}"], repr(name)) for part in tables[name]}
            columns |= _of_table(name, own, classes)
        elif isinstance(matrix := values[name], np.ndarray) and matrix.ndim == 2 and matrix.shape[1] > 1:
            columns |= _of_matrix(name, matrix, classes)
        else:
            columns[name] = column_of(values[name], repr(name))
        if name in columns:
            lone.append(name)
    # A dictionary names models, while a frame's columns may also be one model's scores for each class.
    may_be_one = len(lone) == len(columns) > 1 and (not isinstance(scores, Mapping) or add_up_to_one(columns))
    if may_be_one and (of_class := by_class(columns, classes)):
        columns, lone, may_be_one = as_one_model("score", of_class, classes), [], False
    implied: list[Flag] = [("label", label)]
    # The core knows by their names which class each of such columns is for.
    if not (may_be_one and may_be_for_classes(columns, classes)):
        implied += _roles(columns, lone, classes, options)
    of_matrices = [name for name in columns if name not in lone]
    orders = [(label, list(map(class_name, classes)))] if of_matrices else []
    others = {name: column_of(values[name], repr(name)) for name in described}
    return Arrays({label: labels, **columns, **others}, implied, orders, of_matrices, options)
