"""`explore` reads the data in Python, so that only the columns in use go to the browser."""

import json
import math
from collections.abc import Sequence
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from ._errors import ReadingQuestion, translated
from ._open import Opened, names_in, opened

if TYPE_CHECKING:
    from ._widget import Explorer


def checked_threshold(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"The threshold must be a finite number, but it is {value!r}.")
    # A short float means its shortest decimal, as it does among the scores.
    return float(str(value)) if isinstance(value, np.floating) else float(value)


def _included(include: object) -> list[str]:
    if (names := names_in(include)) is None:
        raise ValueError("include names columns of a frame, as in explore(frame, include=['site']).")
    return names


def widget_of(source: Opened, include: object, panels: object, in_doubt: Sequence[str] = ()) -> "Explorer":
    from ._widget import Explorer

    if not isinstance(panels, str | None):
        raise ValueError('panels must be one string, such as "scores matrix roc".')
    with translated():
        session, files, state = source.session.for_widget(_included(include), in_doubt)
    return Explorer(session, files, json.loads(state), panels)


def _may_ask(question: ReadingQuestion, source: Opened, included: Sequence[str]) -> bool:
    """A widget can put a question to its user, but it can hold no settings until that is answered."""
    given = {name for name, _ in source.typed}
    if source.implied or given - {"label", "score", "positive"}:
        return False
    if "positive" in given and any("positive" in answer.options for answer in question.answers):
        return False
    # Whoever names the scores does not want other columns to leave for the sake of a question.
    named = [*included, *(value for _, value in source.typed)]
    return "score" not in given or all(name.split(":", 1)[-1] in named for name in question.columns)


def explore(
    y: object,
    scores: object = None,
    *,
    include: str | Sequence[str] | None = None,
    threshold: float | None = None,
    panels: str | None = None,
    **options: object,
) -> "Explorer":
    """Shows what each threshold does to a classifier.

    Args:
        y: The true labels, or a frame or a file with both labels and scores, as for `report`.
        scores: The scores, or the names of their columns, as for `report`.
        include: More columns of the frame, for groups and filters. The notebook stores them as they are.
            Other columns stay in Python, unless the analysis uses them.
        threshold: The threshold to start with.
        panels: What to show, such as "scores matrix roc". The default is the whole explorer.
        **options: The options of `report`, such as `label` and `positive`.

    Raises:
        ValueError: The data or an option cannot be used. The message gives the cause.
    """
    if written := next((name for name in ("html", "figures", "tables") if name in options), None):
        raise ValueError(f"{written} is an option of report. A widget has save_html.")
    if threshold is not None:
        checked_threshold(threshold)
        # Other options, such as `prespecified`, may depend on the threshold.
        if set(options) - {"label", "positive"}:
            options, threshold = {**options, "threshold": threshold}, None
    included = _included(include)
    with translated():
        source = opened(y, scores, options, included)
    in_doubt: list[str] = []
    try:
        with translated():
            source.run()
    except ReadingQuestion as question:
        if not _may_ask(question, source, included):
            raise
        in_doubt = question.columns
    widget = widget_of(source, included, panels, in_doubt)
    if threshold is not None:
        widget.threshold = threshold
    return widget
