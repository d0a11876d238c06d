"""`report` runs the core, and `Report` holds its result."""

import shlex
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ._errors import ReportWarning, respelled, translated
from ._explore import widget_of
from ._native import HELP
from ._open import Opened, opened
from ._options import Flag, words_of
from ._outputs import Svg, as_preformatted, frame_of_csv, notebook_html, with_font, write_folder, writing
from ._results import Comparison, Model, Requirement, Verdict, json_report, typed

if TYPE_CHECKING:
    from ._widget import Explorer

PRINTED = ("all-metrics", "paragraph", "estimates", "decision", "script")
MOST_SHOWN = 6


class Report:
    """This is the result of `report`. `print` shows it as the command does.

    Attributes:
        json: The command's JSON report, as a dictionary. It has every number.
        models: The models by their names, in order.
        comparisons: The test of each pair of models.
        verdicts: Each challenger's verdict by its name, with `baseline`.
        requirements: Each model's result for each entry of `require`.
        warnings: The doubts about the result, the most urgent first.
    """

    def __init__(self, source: Opened, run: Mapping[str, Any]) -> None:
        self._source: Opened | None = source
        self._text: str = run["report"]["text"]
        self._unmet = [line["text"] for line in run["requirements"] if not line["is_met"]]
        self.json = json_report(run["report"]["json"], {**run["stored"], "sheets": dict(source.sheets)})
        if source.files:
            self.json["record"] |= _record_of_files(source)
        self.models = {model["name"]: typed(Model, model) for model in self.json["models"]}
        self.comparisons = [typed(Comparison, pair) for pair in self.json["comparisons"]]
        self.verdicts = {own["challenger"]: typed(Verdict, own) for own in self.json.get("verdicts", [])}
        self.requirements = [typed(Requirement, own) for own in self.json.get("requirements", [])]
        self.warnings = [
            ReportWarning(respelled(own["message"]), own["code"], own["model"])
            for own in self.json["warnings"]
        ]

    @property
    def model(self) -> Model:
        """This is the only model."""
        if len(self.models) > 1:
            raise ValueError(
                f"There are {len(self.models)} models. Pick one, as in .models[{next(iter(self.models))!r}]."
            )
        return next(iter(self.models.values()))

    @property
    def passed(self) -> bool:
        """This tells whether every entry of `require` is met."""
        if not self.requirements:
            raise ValueError(
                "Nothing was required, so this gate could never fail. Add require='auc>=0.8', for example."
            )
        return not self._unmet

    def __bool__(self) -> bool:
        # `assert report(...)` must fail where the command's status is 1.
        return not self._unmet

    def paragraph(self) -> str:
        """Returns Methods and Results for a paper."""
        return self._printed(("paragraph", None))

    def estimates(self, markup: Literal["html", "markdown", "latex"] = "markdown") -> str:
        """Returns the table of estimates and intervals for a paper."""
        return self._printed(("estimates", markup))

    def decision(self, markup: Literal["html", "markdown"] = "markdown") -> str:
        """Returns the decision report on the verdict. It needs `baseline`."""
        return self._printed(("decision", markup))

    def script(self, language: Literal["python", "r"] = "python") -> str:
        """Returns a script that recomputes the main numbers with scikit-learn or pROC."""
        return self._printed(("script", language))

    @property
    def figure_names(self) -> list[str]:
        with translated():
            return [name for name, _ in self._opened.session.figures([])]

    @property
    def table_names(self) -> list[str]:
        return [name.removesuffix(".csv") for name, _ in self._opened.session.tables([])]

    def figure(self, name: str = "roc") -> Svg:
        """Returns one of `figure_names` as SVG."""
        with translated():
            svg = dict(self._opened.session.figures([name])).get(name)
        if svg is None:
            raise ValueError(f"There is no figure {name!r}. The figures are: {', '.join(self.figure_names)}.")
        return with_font(svg)

    def table(self, name: str = "metrics", library: Literal["pandas", "polars"] | None = None) -> Any:  # noqa: ANN401
        """Returns one of `table_names` as a pandas frame, or a Polars one if the rows came in that."""
        if library not in (None, "pandas", "polars"):
            raise ValueError(f"library must be 'pandas' or 'polars', not {library!r}.")
        csv = dict(self._opened.session.tables([f"{name}.csv"])).get(f"{name}.csv")
        if csv is None:
            raise ValueError(f"There is no table {name!r}. The tables are: {', '.join(self.table_names)}.")
        return frame_of_csv(csv, library or self._opened.library)

    def explore(self, *, include: str | Sequence[str] | None = None, panels: str | None = None) -> "Explorer":
        """Returns a live explorer with this report's settings. The arguments are those of `explore`."""
        return widget_of(self._opened, include, panels)

    @property
    def _opened(self) -> Opened:
        if self._source is None:
            raise ValueError("This report is a copy, which has the numbers but not the rows.")
        return self._source

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_source": None}

    def _printed(self, output: Flag) -> str:
        source = self._opened
        paths = [(file.name, file.typed) for file in source.files]
        with translated():
            return source.session.printed(output, paths, dict(source.typed).get("figures"))

    def _write(self) -> None:
        """Follows the options that write files."""
        source = self._opened
        given, session = dict(source.typed), source.session
        if (folder := given.get("figures")) is not None:
            figures = session.figures(self.figure_names)
            write_folder(
                folder, {f"{name}.svg": with_font(svg or "").encode() for name, svg in figures}, source.files
            )
        if (folder := given.get("tables")) is not None:
            tables = session.tables([f"{name}.csv" for name in self.table_names])
            write_folder(folder, {name: csv or b"" for name, csv in tables}, source.files)
        if (page := given.get("html")) is not None:
            with writing([Path(page)], source.files):
                self.explore().save_html(page)

    def __str__(self) -> str:
        asked = [flag for flag in (self._source.typed if self._source else []) if flag[0] in PRINTED]
        return self._printed(asked[0]) if asked else self._text

    def _headlines(self) -> list[str]:
        verdicts = [
            f"{own.challenger} against {own.baseline}: {own.verdict.replace('_', ' ')}"
            for own in self.verdicts.values()
        ]
        return [*self._unmet, *verdicts]

    def __repr__(self) -> str:
        parts = [*self._headlines(), *map(_summary, self.models.values())]
        more = [f"{len(parts) - MOST_SHOWN} more"] if len(parts) > MOST_SHOWN else []
        count = [f"{len(self.warnings)} warning{'s' * (len(self.warnings) > 1)}"] if self.warnings else []
        return f"<Report: {'; '.join(part.rstrip('.') for part in parts[:MOST_SHOWN] + more + count)}>"

    def _repr_html_(self) -> str:
        if self._source is None:
            return as_preformatted(self._text)
        has_table = self.json["selected"] is not None
        body = self.estimates("html") if has_table else as_preformatted(self._text)
        names = self.figure_names
        figure = self.figure("roc" if "roc" in names else names[0]) if names else None
        return notebook_html(
            [*self._headlines(), *(f"Warning: {own}" for own in self.warnings)], body, figure
        )


def _summary(model: Model) -> str:
    name, value = "AUC", model.auc
    if model.classes:
        name, value = "accuracy", model.classes["accuracy"]
    elif model.labels:
        name, value = "macro AUC", model.labels["macro_auc"]
    return f"{model.name} {name} {'undefined' if value is None else f'{value:.3f}'}"


def _record_of_files(source: Opened) -> dict[str, object]:
    flags = [flag for flag in source.typed if flag[0] not in (*PRINTED, "json")]
    paths = [f"./{file.typed}" if file.typed.startswith("-") else file.typed for file in source.files]
    arguments = ["report", *paths, *words_of(flags), "--json"]
    return {
        "files": list(source.fingerprints),
        "arguments": arguments,
        "command": shlex.join(["roc-explorer", *arguments]),
    }


def report(y: object, scores: object = None, **options: object) -> Report:
    """Evaluates classifiers, as the command `roc-explorer report` does.

    Args:
        y: The true labels. It may also hold the scores, as a frame, records, a path or a list of paths.
        scores: One model's scores, the result of `predict_proba`, or a dictionary or frame of models.
            For a frame or a file, these are the names of its columns of scores, which are otherwise inferred.
        **options: The command's options, with underscores. A switch takes True, and a repeated one a list.
            With arrays, `weight`, `group`, `cluster` and the like take an array too.

    Raises:
        ValueError: The data or an option cannot be used. The message gives the cause.
        ReadingQuestion: The data can be read in several ways. This is a ValueError that lists the answers.
    """
    with translated():
        source = opened(y, scores, options)
        result = Report(source, source.run())
        result._write()
    for warning in result.warnings:
        warnings.warn(warning, stacklevel=2)
    return result


report.__doc__ = f"{report.__doc__}\n    The command lists the options in this way.\n\n{HELP}"
