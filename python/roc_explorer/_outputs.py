"""This module gives the core's figures and tables the forms that Python's users expect."""

import base64
import codecs
import contextlib
import html
import io
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ._files import File
from ._native import FONT

# These columns hold the user's own words, which stay text even if they look like numbers.
NAMES = ("model", "group", "label", "true class", "label_column", "positive_class", "filter", "cluster")


class Svg(str):
    """This text is an SVG document. A notebook shows it as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def with_font(svg: str) -> Svg:
    """A figure carries its font, so that it looks the same on a computer that lacks it."""
    source = f"url(data:font/woff2;base64,{base64.b64encode(FONT).decode()})"
    style = f"<style>@font-face{{font-family:BundledInter;font-weight:400 700;src:{source}}}</style>"
    return Svg(re.sub("<svg[^>]*>", lambda start: f"{start[0]}\n{style}", svg, count=1))


def frame_of_csv(csv: bytes, library: str | None) -> Any:  # noqa: ANN401
    library = next(
        (name for name in (library, "pandas", "polars") if name in ("pandas", "polars") and find_spec(name)),
        None,
    )
    if library is None:
        raise ModuleNotFoundError("A table needs pandas or Polars. Install one of them.")
    # A spreadsheet needs a header for each model, a word for no threshold, and a space before -Infinity.
    header, _, rows = csv.partition(b"\n")
    stream = io.BytesIO(
        header + b"\n" + rows.replace(b"\n" + header + b"\n", b"\n").replace(b'" -Infinity"', b"-Infinity")
    )
    columns = header.decode().strip().split(",")
    names = [name for name in NAMES if name in columns]
    if library == "pandas":
        missing = {name: ["", "none"] if name == "threshold" else [""] for name in columns}
        pandas = import_module("pandas")
        # Before version 3.1, pandas' usual parser may change a threshold's last digit.
        is_exact = tuple(map(int, pandas.__version__.split(".")[:2])) >= (3, 1)
        exact = {} if is_exact else {"float_precision": "round_trip"}
        return pandas.read_csv(
            stream, dtype=dict.fromkeys(names, str), keep_default_na=False, na_values=missing, **exact
        )
    polars = import_module("polars")
    types, missing_words = (
        dict.fromkeys(names, polars.String),
        {"threshold": "none"} if "threshold" in columns else None,
    )
    return polars.read_csv(
        stream, schema_overrides=types, null_values=missing_words, infer_schema_length=None
    )


def as_preformatted(text: str) -> str:
    return f'<pre style="white-space:pre">{html.escape(text)}</pre>'


def notebook_html(lines: Iterable[str], body: str, figure: str | None) -> str:
    paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    parts = f'<div style="flex:1 1 24em;max-width:44em;overflow-x:auto">{body}</div>'
    if figure:
        # In an <img>, the figure's styles stay away from the notebook's.
        source = f"data:image/svg+xml;base64,{base64.b64encode(figure.encode()).decode()}"
        parts += f'<img alt="The first figure of the report" style="max-width:100%" src="{source}">'
    row = f'<div style="display:flex;flex-wrap:wrap;gap:1em 2em;align-items:flex-start">{parts}</div>'
    # These classes keep MathJax from reading a name with dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{paragraphs}{row}</div>'


@contextlib.contextmanager
def writing(paths: Sequence[Path], inputs: Sequence[File]) -> Iterator[None]:
    """Refuses to overwrite an input, makes the folders, and turns a failure to write into a refusal."""
    for path, file in itertools.product(paths, inputs):
        if path.exists() and file.path.exists() and path.samefile(file.path):
            raise ValueError(f"{path}: This would overwrite the input {file.typed}. Choose another path.")
    try:
        for path in paths:
            path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as cause:
        raise ValueError(f"{cause.filename}: This could not be written ({cause.strerror}).") from cause


def write_folder(folder: str, contents: Mapping[str, bytes], inputs: Sequence[File]) -> None:
    if not folder:
        raise ValueError("An output folder needs a name.")
    with writing([Path(folder, name) for name in contents], inputs):
        for name, content in contents.items():
            # Without this mark, Excel reads a UTF-8 file in the local encoding.
            Path(folder, name).write_bytes(codecs.BOM_UTF8 + content if name.endswith(".csv") else content)
