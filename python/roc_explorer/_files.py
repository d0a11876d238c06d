"""Files are named, read and fingerprinted as the command does it."""

import hashlib
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any

from ._frames import load_frame
from ._native import Loader
from ._parquet import is_parquet, parquet_frame


@dataclass(frozen=True)
class File:
    typed: str
    path: Path
    name: str


def files_of(given: object) -> list[File] | None:
    """Returns None unless the argument is a path, or a list of paths."""
    entries: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
    if not entries or not all(isinstance(entry, str | os.PathLike) for entry in entries):
        return None
    paths = [os.path.expanduser(os.fsdecode(entry)) for entry in entries]
    # A list of words that name no file is a list of labels.
    if entries is given and not os.path.exists(paths[0]) and "." not in paths[0]:
        return None

    def file_of(typed: str) -> File:
        path = Path(typed)
        if not path.is_file():
            raise ValueError(
                f"{typed}: {'This is not a file.' if path.exists() else 'There is no such file.'}"
            )
        if not os.access(path, os.R_OK):
            raise ValueError(f"{typed}: You do not have permission to read this file.")
        clashes = any(other != typed and Path(other).name == path.name for other in paths)
        is_partition = len(paths) > 1 and "=" in path.parent.name
        return File(typed, path.absolute(), typed if clashes or is_partition else path.name)

    return list(map(file_of, paths))


def _fingerprint(file: File, is_ended: Event) -> dict[str, object]:
    digest, size = hashlib.sha256(), 0
    with file.path.open("rb") as stream:
        while not is_ended.is_set() and (chunk := stream.read(1 << 20)):
            digest.update(chunk)
            size += len(chunk)
    return {"name": file.name, "bytes": size, "sha256": digest.hexdigest()}


def load_files(loader: Loader, files: Sequence[File]) -> tuple[dict[str, str], list[dict[str, object]]]:
    """Returns the sheet that was read from each workbook, and each file's fingerprint."""
    sheets, is_ended = {}, Event()
    with ThreadPoolExecutor(1) as hasher:
        fingerprints = [hasher.submit(_fingerprint, file, is_ended) for file in files]
        try:
            for at, file in enumerate(files):
                if is_parquet(file.path):
                    load_frame(loader, at, parquet_frame(file.path, file.name))
                elif (sheet := loader.read_file(at, file.path)) is not None:
                    sheets[file.name] = sheet
            return sheets, [fingerprint.result() for fingerprint in fingerprints]
        finally:
            is_ended.set()
