"""This module writes the saved file of format 1, which www/io/saved.ts reads."""

import base64
import gzip
import json
from collections.abc import Mapping
from importlib.resources import files

OPENING = '<script type="application/json" id="saved">'
MOST_BYTES = 1_000_000_000
MOST_PACKED_BYTES = 300_000_000


def saved_page(data: bytes, settings: Mapping[str, object]) -> str:
    # Scores hardly compress, so a higher level would only take longer.
    if len(data) > MOST_BYTES or len(packed := gzip.compress(data, 1, mtime=0)) > MOST_PACKED_BYTES:
        raise ValueError("One file holds at most 1 GB of data, and 300 MB after compression.")
    state: dict[str, object] = {
        "example": None,
        "files": ["data"],
        "models": [],
        "sheets": {},
        "view": {},
        "layout": {},
    }
    block = {
        "format": 1,
        "start": "",
        "state": {**state, **settings},
        "files": [{"name": "data", "gzip": base64.b64encode(packed).decode()}],
    }
    # Every "<" is escaped, so that no name can close the script element.
    text = json.dumps(block, separators=(",", ":")).replace("<", "\\u003c")
    page = files("roc_explorer").joinpath("one-page.txt").read_text(encoding="utf-8")
    return page.replace(OPENING, OPENING + text, 1)
