"""Keyword arguments become the command's flags here. src/api/options.rs reads and checks them."""

import difflib
import os
from collections.abc import Iterable, Mapping

import numpy as np

from ._native import option_table

Flag = tuple[str, str | None]

# Each option has its placeholder, which is empty for a switch, and whether it may be repeated.
OPTIONS = {name.replace("-", "_"): (placeholder, repeats) for name, placeholder, repeats in option_table()}
MOST_VALUES = 10_000


def _text_of(name: str, value: object) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, str | int | float | np.generic):
        return str(value)
    if isinstance(value, list | tuple):
        texts = [_text_of(name, part) for part in value]
        return ("|" if name != "order" or any("," in text for text in texts) else ",").join(texts)
    raise ValueError(f"{name} takes text or numbers, but it has a {type(value).__name__}.")


def _flags_of(name: str, value: object) -> list[Flag]:
    if name not in OPTIONS:
        meant = difflib.get_close_matches(name.removeprefix("sample_"), OPTIONS, 1, 0.5)
        advice = [f"Did you mean {near}?" for near in meant]
        raise ValueError(" ".join([f"There is no option {name}.", *advice]))
    flag, (placeholder, repeats) = name.replace("_", "-"), OPTIONS[name]
    if value is None:
        return []
    if not placeholder:
        if not isinstance(value, bool | np.bool_):
            raise ValueError(f"{name} must be True or False, not {value!r}.")
        return [(flag, None)] if value else []
    if isinstance(value, Mapping):
        texts = [f"{key}={_text_of(name, own)}" for key, own in value.items()]
    elif isinstance(value, Iterable) and not isinstance(value, str | bytes | set | frozenset):
        if getattr(value, "ndim", 1) == 0:
            return _flags_of(name, value.item())  # type: ignore[attr-defined]
        texts = [_text_of(name, own) for own, _ in zip(value, range(MOST_VALUES + 1), strict=False)]
    else:
        texts = [_text_of(name, value)]
    if len(texts) > MOST_VALUES:
        raise ValueError(f"{name} has more than {MOST_VALUES:,} values. For a column, give its name.")
    if not texts and name == "require":
        raise ValueError("require is empty, so the gate could never fail.")
    # Some options take one list between commas. The core refuses a second value of any other.
    if texts and not repeats and (isinstance(value, Mapping) or "," in placeholder):
        texts = [",".join(texts)]
    elif isinstance(value, tuple) and "A:B" in placeholder:
        texts = [":".join(texts)]
    return [(flag, text) for text in texts]


def flags_of(options: Mapping[str, object]) -> list[Flag]:
    return [flag for name, value in options.items() for flag in _flags_of(name, value)]


def options_of(flags: Iterable[Flag]) -> dict[str, object]:
    """Returns the keyword arguments that give these flags."""
    lists: dict[str, list[object]] = {}
    for name, value in flags:
        lists.setdefault(name.replace("-", "_"), []).append(True if value is None else value)
    return {name: values if len(values) > 1 else values[0] for name, values in lists.items()}


def words_of(flags: Iterable[Flag]) -> list[str]:
    """Returns the flags as they are typed after the command."""
    words = []
    for name, value in flags:
        if value is None or value.startswith("-"):
            words.append(f"--{name}" if value is None else f"--{name}={value}")
        else:
            words += [f"--{name}", value]
    return words
