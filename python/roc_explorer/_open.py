"""This module tells paths, frames and arrays apart, and loads them into a session of the core."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import narwhals as nw

from ._arrays import OF_CASES, arrays_of
from ._files import File, files_of, load_files
from ._frames import frame_of, load_columns, load_frame, named_columns, wrapped_frame
from ._native import Loader, Session
from ._options import MOST_VALUES, Flag, flags_of

# Keys and saved pages know rows that come from no file by this name.
NAME = "data"


@dataclass(frozen=True)
class Opened:
    session: Session
    typed: list[Flag]
    # Only arrays imply flags.
    implied: list[Flag] = field(default_factory=list)
    files: Sequence[File] = ()
    fingerprints: Sequence[Mapping[str, object]] = ()
    sheets: Mapping[str, str] = field(default_factory=dict)
    # The rows came in this library's objects.
    library: str | None = None
    orders: Sequence[tuple[str, Sequence[str]]] = ()
    of_matrices: Sequence[str] = ()

    def run(self) -> dict[str, Any]:
        run = dict(json.loads(self.session.run(self.implied, self.typed, self.orders)))
        # A matrix falls apart if the core does not find its classes, and each column is then a model.
        for column in self.of_matrices:
            if f"{NAME}:{column}" in run["stored"]["models"]:
                advice = "Two classes may count as one, as 5% and 0.05 do. Give them other names."
                raise ValueError(f"No class was found for {column!r}. {advice}")
        return run


def names_in(given: object) -> list[str] | None:
    """Returns None unless the argument is a name, or holds only names."""
    if given is None or isinstance(given, str):
        return [] if given is None else [given]
    if not isinstance(given, Iterable) or isinstance(given, Mapping) or getattr(given, "ndim", 1) != 1:
        return None
    if not isinstance(given, Sized) or not isinstance(next(iter(given), ""), str):
        return None
    names = list(islice(given, MOST_VALUES + 1))
    return list(map(str, names)) if all(isinstance(name, str) for name in names) else None


def _library_of(given: object) -> str | None:
    wrapped = nw.from_native(wrapped_frame(given), allow_series=True, pass_through=True)
    return wrapped.implementation.name.lower() if isinstance(wrapped, nw.DataFrame | nw.Series) else None


def _column_names(given: object, argument: str) -> list[str]:
    """A frame's columns may be numbered, and a number then names one."""
    entries = given if isinstance(given, list | tuple) else [given]
    if entries and all(type(entry) in (int, str) for entry in entries):
        return list(map(str, entries))
    if _library_of(given) or (names := names_in(given)) is None:
        raise ValueError(f"With a frame or a file, {argument} names its columns, and takes no array.")
    return names


def _starts_with_file(entries: Sequence[object]) -> bool:
    return any(isinstance(first, str | os.PathLike) and os.path.isfile(first) for first in entries[:1])


def _of_arrays(y: object, scores: object, options: Mapping[str, object]) -> Opened:
    arrays = arrays_of(y, scores, options)
    loader = Loader(typed := flags_of(arrays.options), [NAME], [])
    load_columns(loader, arrays.columns)
    return Opened(
        loader.finish([]),
        typed,
        arrays.implied,
        library=_library_of(y),
        orders=arrays.orders,
        of_matrices=arrays.of_matrices,
    )


def opened(y: object, scores: object, options: Mapping[str, object], included: Sequence[str] = ()) -> Opened:
    # Beside scores, a list of words holds labels, unless it starts with a file.
    is_labels = (
        isinstance(y, list | tuple) and scores is not None and not (_starts_with_file(y) and names_in(scores))
    )
    files = None if is_labels else files_of(y)
    table = None if files else named_columns(y)
    if table is not None and len(table) == 1 and scores is not None and names_in(scores) != list(table):
        [(name, y)] = table.items()
        table, options = None, {**options, "label": options.get("label") or name}
    if table is None and files is None:
        if scores is None:
            raise ValueError("Give the scores too, as in report(y, scores), or one frame that holds both.")
        if included:
            raise ValueError("include names columns of a frame, as in explore(frame, include=['site']).")
        return _of_arrays(y, scores, options)

    named = {name: _column_names(options[name], name) for name in ("label", *OF_CASES) if name in options}
    typed = flags_of({"score": _column_names(scores, "scores")}) + flags_of({**options, **named})
    loader = Loader(typed, [file.name for file in files] if files else [NAME], included)
    if table is not None:
        load_frame(loader, 0, frame_of(y, table))
        return Opened(loader.finish([]), typed, library=_library_of(y))
    sheets, fingerprints = load_files(loader, files or [])
    return Opened(loader.finish(list(sheets)), typed, [], files or [], fingerprints, sheets)
