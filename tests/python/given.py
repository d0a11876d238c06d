"""These functions run the command, and read the page that a widget saves."""

import base64
import gzip
import json
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def command(*arguments):
    words = ["node", ROOT / "bin/roc-explorer.js", "report", *arguments]
    result = subprocess.run(words, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout


def command_on_each(calls):
    """Each call is a folder and the arguments. Each result has a report or a refusal."""
    script = ["node", Path(__file__).with_name("command.js")]
    printed = subprocess.check_output(script, input=json.dumps(calls, default=str), encoding="utf-8")
    return json.loads(printed)


def numbers(report):
    """Only the record names the files and the way in."""
    return {name: value for name, value in report.items() if name != "record"}


def saved_block(widget, folder):
    widget.save_html(folder / "saved.html")
    page = (folder / "saved.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="saved">(.*?)</script>', page)[1])


def data_of(block):
    [file] = block["files"]
    return gzip.decompress(base64.b64decode(file["gzip"]))
