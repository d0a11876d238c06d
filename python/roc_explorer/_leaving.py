"""This module chooses the columns of a frame that leave Python, because a notebook stores all that leaves.

The explorer gives the columns their roles. The names here only tell which ones it may need.
"""

import contextlib
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ._classes import class_key
from ._columns import Column, column_of

MOST_FEW_VALUES = 20
SAMPLED_TEXTS = 2_000

# Each of these must match a whole name, in snake case.
TRUTH = "true|truth|actual|gold|gt|ground_?truth|obs|observed|reference"
NOUN = f"y|labels?|targets?|class|outcome|{TRUTH}"
LABEL = rf"({NOUN})(_?(true|test|val|valid|id))?|({TRUTH})_.*|.*_(label|true|truth)"
OUTPUT = r"(.*_)?(y?pred|preds|predict|predicted|predictions?|y_?hat)(_.*)?|label"
STAGE = "train|training|test|val|valid|validation|holdout|oot"
SPLIT = (
    rf"((data|dataset)_)?(split|set|subset|partition)|i[sn]_({STAGE})|({STAGE})_(flag|set)|train|hold_?out"
)
FOLD = r"(k_?|cv_?)?folds?(_(id|idx|index|number))?|resample|rep|repeats?|repetition"
MODEL = r"model(_name|_id)?|config|wflow_id|classifier|algorithm|learner|estimator|epoch|seed|param_.*"
WEIGHT = r"(sample|sampling|survey|case)_weights?|weights?|counts?|cnt|n|freq|frequency"
PERSON = "patient|subject|participant|person|user|customer|speaker"
OF_PERSON = rf"({PERSON})(id|_no|_nr|_num|_number|_code|_key|_name|_idx|_hash)?|(pat|pt|u?subj)id"
ID = rf"(.*_)?id|id_.*|u?uid|key|mrn|filename|{OF_PERSON}|(case|sample|record|row)id|row(_index)?"

# Each of these must match a whole cell.
PART = r"(train|val|dev|test|hold_?out|calib|tun|eval|external|oot|oos|fold|rep|resample|bootstrap)"
PART += r"[a-z]{0,8}([ _]?(set|\d+))?([._]rep\d+)?"
NUMBER = r"[<>]?[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?%?|\[[-+\d.,e\s]+\]"


@dataclass(frozen=True)
class _Profile:
    name: str
    column: Column

    def is_named(self, pattern: str) -> bool:
        words = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", "_", self.name).lower())
        return re.fullmatch(pattern, "_".join(words)) is not None

    @cached_property
    def values(self) -> set[float | str]:
        numbers = self.column.numbers
        return {*np.unique(numbers[~np.isnan(numbers)]).tolist(), *self.column.texts} - {""}

    @property
    def repeats(self) -> bool:
        return 2 * len(self.values) <= len(self.column.numbers)

    @property
    def is_few_valued(self) -> bool:
        """The names of ten people in ten rows are few, but they are no categories."""
        return len(self.values) <= MOST_FEW_VALUES and self.repeats

    @property
    def is_numeric(self) -> bool:
        texts = [text for text in self.column.texts if text]
        sample = texts[:: len(texts) // SAMPLED_TEXTS + 1]
        written = [text for text in sample if re.fullmatch(NUMBER, text.strip(), re.IGNORECASE)]
        # Digits alone that were stored as text are a code, such as a telephone number.
        if 2 * len(written) > len(sample) and any(re.search("[.,%]", text) for text in written):
            return True
        return int(np.count_nonzero(~np.isnan(self.column.numbers))) > len(texts)

    @property
    def is_flag(self) -> bool:
        return all(class_key(value) in (0, 1, "yes", "no") for value in self.values)

    @property
    def is_label(self) -> bool:
        return self.is_named(LABEL) and (self.repeats or self.is_flag)

    @property
    def is_id(self) -> bool:
        if not self.is_named(ID) or self.is_named(f"({NOUN})_id|{FOLD}|{MODEL}") or self.divides_rows:
            return False
        # A column such as "patient" may say who is ill, and one such as "id_score" may be a score.
        return not self.is_flag and not np.any(np.nan_to_num(self.column.numbers) % 1)

    @property
    def divides_rows(self) -> bool:
        """Tells whether the column holds splits, folds or the names of stacked models."""
        has_words = any(self.column.texts)
        if self.is_named(f"{SPLIT}|{FOLD}|{MODEL}"):
            return not has_words or self.repeats
        return has_words and all(re.fullmatch(PART, str(value), re.IGNORECASE) for value in self.values)


def _as_codes(column: Column) -> Column:
    """Replaces each ID with the position of its first row. A code is text, so that it cannot be a score."""
    texts = iter(column.texts)
    ids = [number if number == number else next(texts, "") for number in column.numbers.tolist()]
    codes: dict[float | str, str] = {"": ""}
    return Column(np.full(len(ids), np.nan), [codes.setdefault(key, f"id{at}") for at, key in enumerate(ids)])


def _named_labels(profiles: Sequence[_Profile], names: Sequence[str]) -> list[str]:
    """Returns the columns that their name, or the names of the scores, show to be labels."""
    labels = [profile for profile in profiles if profile.is_label]
    all_names = "\0".join(names).lower()

    def holds_classes(profile: _Profile) -> bool:
        if not any(profile.column.texts) or profile.is_flag or not profile.repeats:
            return False
        # Some libraries call the prediction "label", and the truth is then another column with its words.
        if any(profile.values == label.values for label in labels):
            return True
        return len(profile.values) > 2 and all(f"_{value}".lower() in all_names for value in profile.values)

    return [profile.name for profile in profiles if profile.is_label or holds_classes(profile)]


def _only_label(profiles: Sequence[_Profile]) -> str:
    """Without a name that shows the label, the explorer must not get every column that could be it."""
    free = [profile for profile in profiles if not (profile.is_id or profile.divides_rows)]
    few = [profile for profile in free if profile.is_few_valued and not profile.is_named(OUTPUT)]
    found = (
        [profile for profile in few if profile.is_named("status|diagnosis")]
        or [profile for profile in few if len(profile.values) == 2]
        or few
    )
    if len(found) != 1:
        example = found[0].name if found else "outcome"
        raise ValueError(f"Name the column of true labels, as in label={example!r}.")
    return found[0].name


def _weights(profiles: Sequence[_Profile]) -> list[str]:
    """A plain "weight" that varies freely beside other measurements may be a person's weight."""
    weights = [profile for profile in profiles if profile.is_named(WEIGHT) and profile.is_numeric]
    names = [profile.name for profile in weights]
    for weight in weights:
        others = (other for other in profiles if other is not weight and not other.is_id)
        is_doubtful = weight.is_named("weight") and not weight.is_few_valued
        if is_doubtful and any(not other.is_few_valued and other.is_numeric for other in others):
            names.remove(weight.name)
            advice = f"If it holds the rows' weights, add include=[{weight.name!r}]."
            warnings.warn(f"{weight.name!r} may be a measurement, so it is not used. {advice}", stacklevel=6)
    return names


def leaving_columns(
    table: Mapping[str, object], label: str | None, scores: Sequence[str], included: Sequence[str]
) -> dict[str, Column]:
    named = {*scores, *included} | ({label} if label is not None else set())
    columns = {name: column_of(table[name], repr(name)) for name in named}
    others = []
    for name in (name for name in table if name not in named):
        # A column that has no single value for each row can have no role.
        with contextlib.suppress(ValueError):
            others.append(_Profile(name, column_of(table[name], repr(name))))

    needed = set(_weights(others) if scores else [])
    if label is None:
        # A column that the caller included may be the label too.
        candidates = others + [_Profile(name, columns[name]) for name in included if name not in scores]
        labels = _named_labels(candidates, list(table))
        needed.update([_only_label(candidates)] if scores and not labels else labels)
    for profile in others:
        if profile.is_id:
            columns[profile.name] = _as_codes(profile.column)
        elif (
            profile.name in needed
            or profile.divides_rows
            # A confidence is a score only together with its predicted class.
            or (profile.is_named(OUTPUT) and profile.repeats)
            or (not scores and (profile.is_numeric or profile.is_few_valued))
        ):
            columns[profile.name] = profile.column
    return {name: columns[name] for name in table if name in columns}
