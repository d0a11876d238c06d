"""This module writes the saved file of format 1, which www/io/saved.ts reads."""

import base64
import gzip
import json
from collections.abc import Mapping, Sequence
from importlib.resources import files

OPENING = '<script type="application/json" id="saved">'
MOST_BYTES = 1_000_000_000
MOST_PACKED_BYTES = 300_000_000


def front_end(name: str) -> str:
    file = files("roc_explorer").joinpath("static").joinpath(name)
    if not file.is_file():
        raise RuntimeError(
            "This installation has no explorer, because it was built without Node. "
            "Install a wheel, or install again with Node on the PATH."
        )
    return file.read_text(encoding="utf-8")


def saved_page(data: Sequence[tuple[str, bytes]], stored: Mapping[str, object]) -> str:
    too_large = ValueError("One file holds at most 1 GB of data, and 300 MB after compression.")
    if sum(len(content) for _, content in data) > MOST_BYTES:
        raise too_large
    # Scores hardly compress, so a higher level would only take longer.
    packed = [(name, gzip.compress(content, 1, mtime=0)) for name, content in data]
    if sum(len(content) for _, content in packed) > MOST_PACKED_BYTES:
        raise too_large
    empty: dict[str, object] = {"example": None, "models": [], "sheets": {}, "view": {}, "layout": {}}
    block = {
        "format": 1,
        "start": "",
        "state": {**empty, **stored, "files": [name for name, _ in data]},
        "files": [{"name": name, "gzip": base64.b64encode(content).decode()} for name, content in packed],
    }
    # Every "<" is escaped, so that no name can close the script element.
    text = json.dumps(block, separators=(",", ":")).replace("<", "\\u003c")
    return front_end("one-page.txt").replace(OPENING, OPENING + text, 1)
