"""These functions read the page that a widget saves."""

import base64
import gzip
import json
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def saved_block(widget, folder):
    widget.save_html(folder / "saved.html")
    page = (folder / "saved.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="saved">(.*?)</script>', page)[1])


def data_of(block):
    [file] = block["files"]
    return gzip.decompress(base64.b64decode(file["gzip"]))


def report(widget, folder, *options):
    """Runs the command on the saved data, with the saved choices as its options."""
    block = saved_block(widget, folder)
    (folder / "data").write_bytes(data_of(block))
    choices = block["state"]["choices"]
    chosen = [f"--{role['role']}={role['column']}" for role in choices["roles"]]
    if choices["positive"] is not None:
        chosen.append(f"--positive={choices['positive']}")
    command = ["node", ROOT / "bin/roc-explorer.js", "report", folder / "data", "--json", *chosen, *options]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
