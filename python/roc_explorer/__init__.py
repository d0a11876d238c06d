"""Evaluates classifiers: `report` gives the numbers, and `explore` shows them live in a notebook."""

from typing import TYPE_CHECKING

from ._errors import Answer, ReadingQuestion, ReportWarning
from ._explore import explore
from ._native import VERSION as __version__
from ._report import Report, report
from ._results import Comparison, Model, Point, Requirement, Verdict

if TYPE_CHECKING:
    from ._widget import Explorer

__all__ = [
    "Answer",
    "Comparison",
    "Explorer",
    "Model",
    "Point",
    "ReadingQuestion",
    "Report",
    "ReportWarning",
    "Requirement",
    "Verdict",
    "__version__",
    "explore",
    "report",
]

if not TYPE_CHECKING:
    # The widget's libraries take longer to import than a report takes to make.
    def __getattr__(name: str) -> object:
        if name != "Explorer":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._widget import Explorer

        return Explorer
