"""The widget hands its columns to <roc-explorer>, which computes every number in the browser."""

import math
import os
from collections.abc import Mapping, Sequence
from importlib.resources import files
from numbers import Real
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from ._columns import encode
from ._dataset import dataset_of
from ._saved import saved_page


class Explorer(anywidget.AnyWidget):
    """A live explorer, which `explore` makes.

    `threshold` is the selected model's threshold: set it, read it, or observe it.
    `report` is the JSON report as a dictionary. It is None until the browser has made it
    for the current settings.
    """

    _esm = files("roc_explorer").joinpath("widget.js").read_text(encoding="utf-8")
    _data = traitlets.Bytes().tag(sync=True)
    _options = traitlets.Dict().tag(sync=True)
    _answer = traitlets.Dict().tag(sync=True)

    threshold = traitlets.Any(None).tag(sync=True)
    report = traitlets.Dict(None, allow_none=True, read_only=True)

    @traitlets.validate("threshold")
    def _check_threshold(self, proposal: Mapping[str, object]) -> float | None:
        value = proposal["value"]
        if value is None:
            return None
        if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
            raise ValueError(f"The threshold must be a finite number, but it is {value!r}.")
        # A short float means its shortest decimal, as it does among the scores.
        return float(str(value)) if isinstance(value, np.floating) else float(value)

    @traitlets.observe("threshold", "_answer")
    def _accept_report(self, _change: object) -> None:
        # A report may arrive after the threshold has been set again.
        is_current = self._answer.get("threshold") == self.threshold
        self.set_trait("report", self._answer.get("report") if is_current else None)

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Writes the working explorer, with its columns, as one page that opens with no network."""
        # The browser's last report holds what the user has chosen there.
        settings: dict[str, Any] = {"choices": self._options["choices"], **self._answer.get("settings", {})}
        if self.report is None and self.threshold is not None:
            settings["threshold"] = self.threshold
        Path(path).write_text(saved_page(self._data, settings), encoding="utf-8", newline="")

    def __repr__(self) -> str:
        return f"Explorer(threshold={self.threshold})"


def explore(
    y: object,
    scores: object = None,
    *,
    label: str | None = None,
    include: str | Sequence[str] | None = None,
    positive: object = None,
    threshold: float | None = None,
    panels: str | None = None,
) -> Explorer:
    """Shows what each threshold does to a classifier.

    Args:
        y: The true labels, or a frame that holds both the labels and the scores.
        scores: One model's scores, the result of `predict_proba`, or a dictionary or frame of models.
            When `y` is a frame, these are the names of its columns of scores, which are otherwise inferred.
        label: The name of the frame's column of labels, which is otherwise inferred.
        include: More columns of the frame, for groups and filters. The notebook stores them as they are.
            Other columns stay in Python, unless the analysis may need them.
        positive: The positive class.
        threshold: The threshold to start with.
        panels: What to show, such as "scores matrix roc". The default is the whole explorer.

    Raises:
        ValueError: The arguments cannot be labels and scores. The message gives the cause.
    """
    dataset = dataset_of(y, scores, label, positive, include)
    if not isinstance(panels, str | None):
        raise ValueError('panels must be one string, such as "scores matrix roc".')
    options = {"choices": dataset.choices(), "panels": panels}
    return Explorer(_data=encode(dataset.columns), _options=options, threshold=threshold)
