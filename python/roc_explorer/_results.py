"""These classes give the main fields of the JSON report their types. docs/report.md defines the fields."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from ._native import VERSION

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Interval = tuple[float, float]
Part = TypeVar("Part", bound="DataclassInstance")


@dataclass(frozen=True)
class Point:
    """The operating point holds a model's results at its threshold."""

    threshold: float | None
    origin: Literal["default", "manual", "prespecified", "goal", "linked"]
    tp: float
    fn: float
    fp: float
    tn: float
    tpr: float | None
    tpr_ci: Interval | None
    fpr: float | None
    fpr_ci: Interval | None
    specificity: float | None
    specificity_ci: Interval | None
    precision: float | None
    precision_ci: Interval | None
    npv: float | None
    npv_ci: Interval | None
    accuracy: float | None
    accuracy_ci: Interval | None
    f1: float | None
    mcc: float | None


@dataclass(frozen=True)
class Model:
    """With more than two classes, or several labels, the numbers are in `classes` or `labels`."""

    name: str
    positives: float | None
    negatives: float | None
    dropped: float | None
    auc: float | None
    auc_ci: Interval | None
    auc_ci_leading: Interval | None
    average_precision: float | None
    point: Point | None
    classes: dict[str, Any] | None
    labels: dict[str, Any] | None


@dataclass(frozen=True)
class Comparison:
    """The difference is the AUC of `a` minus that of `b`. Any test in `folds` leads."""

    a: str
    b: str
    paired: bool
    difference: float | None
    difference_ci: Interval | None
    p: float | None
    p_holm: float | None
    folds: dict[str, Any] | None


@dataclass(frozen=True)
class Verdict:
    baseline: str
    challenger: str
    measure: str
    gain: float | None
    gain_ci: Interval | None
    test: str | None
    verdict: Literal["better", "no_worse", "worse", "undecided"]


@dataclass(frozen=True)
class Requirement:
    text: str
    model: str
    value: float | str | None
    met: bool


def _number(digits: str) -> float:
    """The command writes a whole number without a fraction, so a count is an int here too."""
    return int(digits[:-2]) if digits.endswith(".0") else float(digits)


def json_report(text: str, stored: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the core's report as a dictionary, with a record that names no files."""
    record = {"version": VERSION, "seed": stored["view"]["plan"]["seed"], "settings": stored}
    return {**json.loads(text, parse_float=_number), "record": record}


def typed(kind: type[Part], given: Mapping[str, Any]) -> Part:
    def value_of(name: str) -> object:
        value = given.get(name)
        if value is None:
            return None
        if name == "point":
            return typed(Point, value)
        # JSON has no infinity, so such a threshold is a word there.
        return float(value) if name == "threshold" else tuple(value) if isinstance(value, list) else value

    return kind(**{field.name: value_of(field.name) for field in fields(kind)})
