"""This module tells paths, frames and arrays apart, and loads them into a session of the core."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import narwhals as nw

from ._arrays import arrays_of
from ._files import File, files_of, load_files
from ._frames import frame_of, load_columns, load_frame, named_columns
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

    def run(self) -> dict[str, Any]:
        return dict(json.loads(self.session.run(self.implied, self.typed, bool(self.implied))))


def names_in(given: object) -> list[str] | None:
    """Returns None unless the argument is a name, or holds only names."""
    if given is None or isinstance(given, str):
        return [] if given is None else [given]
    if not isinstance(given, Iterable) or isinstance(given, Mapping) or getattr(given, "ndim", 1) != 1:
        return None
    names = list(islice(given, MOST_VALUES + 1))
    return list(map(str, names)) if all(isinstance(name, str) for name in names) else None


def _library_of(given: object) -> str | None:
    wrapped = nw.from_native(given, allow_series=True, pass_through=True)
    return wrapped.implementation.name.lower() if isinstance(wrapped, nw.DataFrame | nw.Series) else None


def opened(y: object, scores: object, options: Mapping[str, object], included: Sequence[str] = ()) -> Opened:
    # Beside scores, a list of words holds labels and not paths.
    files = files_of(y) if scores is None or not isinstance(y, list | tuple) else None
    table = None if files else named_columns(y)
    if table is not None and len(table) == 1 and scores is not None:
        [(name, y)] = table.items()
        table, options = None, {**options, "label": options.get("label") or name}
    if table is None and files is None:
        if scores is None:
            raise ValueError("Give the scores too, as in report(y, scores), or one frame that holds both.")
        if included:
            raise ValueError("include names columns of a frame, as in explore(frame, include=['site']).")
        arrays = arrays_of(y, scores, options)
        loader = Loader(typed := flags_of(arrays.options), [NAME], [])
        load_columns(loader, arrays.columns)
        return Opened(loader.finish([]), typed, arrays.implied, library=_library_of(y))

    if (names := names_in(scores)) is None:
        raise ValueError("With a frame or a file, scores names its columns, such as ['forest', 'linear'].")
    typed = flags_of({"score": names}) + flags_of(options)
    loader = Loader(typed, [file.name for file in files] if files else [NAME], included)
    if table is not None:
        load_frame(loader, 0, frame_of(y, table))
        return Opened(loader.finish([]), typed, library=_library_of(y))
    sheets, fingerprints = load_files(loader, files or [])
    return Opened(loader.finish(list(sheets)), typed, [], files or [], fingerprints, sheets)
