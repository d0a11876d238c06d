"""The widget's model holds all the settings. Its views and its report follow them."""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ._errors import translated
from ._explore import checked_threshold
from ._native import WidgetSession
from ._results import json_report
from ._saved import front_end, saved_page

Json = dict[str, Any]


class _OnDemand(traitlets.TraitType[Json | None, None]):
    """A report can be observed like any trait, but it is made only when it is read."""

    read_only = True

    def get(self, obj: Any, cls: object = None) -> Json | None:  # noqa: ANN401
        return Explorer._current_report(obj)


class Explorer(anywidget.AnyWidget):
    """This is a live explorer, which `explore` makes.

    `threshold` is the selected model's threshold: set it, read it, or observe it.
    `report` is the JSON report for the current settings, as a dictionary: read it, or observe it.
    """

    _esm = front_end("widget.js")
    _files: traitlets.List[Any] = traitlets.List().tag(sync=True)
    _panels = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    # This is the `State` of www/state/state.ts. It has no settings while the view asks a question.
    _state = traitlets.Dict().tag(sync=True)

    threshold = traitlets.Any(None)
    report = _OnDemand()

    _is_report_observed = False
    _is_following = False
    _known: tuple[str, Json] | None = None

    def __init__(
        self, session: WidgetSession, files: list[tuple[str, bytes]], state: Json, panels: str | None
    ) -> None:
        self._session = session
        super().__init__(_files=[list(file) for file in files], _state=state, _panels=panels)

    def _numbers_depend_on(self) -> str | None:
        names = ("choices", "settings", "finished")
        return json.dumps({name: self._state[name] for name in names}) if "settings" in self._state else None

    def _ask(self, method: Callable[..., str], *arguments: object) -> Any:  # noqa: ANN401
        with translated():
            return json.loads(method(self._numbers_depend_on(), *arguments))

    def _current_report(self) -> Json | None:
        if (state := self._numbers_depend_on()) is None:
            return None
        if self._known is None or self._known[0] != state:
            made = self._ask(self._session.report)
            self._known = state, json_report(made["json"], made["stored"])
        return self._known[1]

    def observe(self, handler: Callable[..., Any], names: Any = traitlets.All, type: Any = "change") -> None:  # noqa: ANN401
        self._is_report_observed |= names is traitlets.All or "report" in (
            [names] if isinstance(names, str) else names
        )
        super().observe(handler, names, type)

    @traitlets.validate("threshold")
    def _set_threshold(self, proposal: Mapping[str, object]) -> float | None:
        """A threshold that is set changes the state, and the trait then reads as the state has it."""
        if self._is_following:
            return proposal["value"]  # type: ignore[return-value]
        if proposal["value"] is None:
            return self.threshold  # type: ignore[no-any-return]
        threshold = checked_threshold(proposal["value"])
        if "settings" not in self._state:
            self._state = {**self._state, "threshold": threshold}
        else:
            self._state = {**self._state, "settings": self._ask(self._session.with_threshold, threshold)}
        return self._shown_threshold()

    def _shown_threshold(self) -> float | None:
        if "settings" not in self._state:
            return self._state.get("threshold")
        threshold = (self._ask(self._session.point) or {}).get("threshold")
        return None if threshold is None else float(threshold)

    @traitlets.observe("_state")
    def _follow_state(self, _change: object) -> None:
        self._is_following = True
        try:
            self.threshold = self._shown_threshold()
        finally:
            self._is_following = False
        old = self._known and self._known[1]
        if self._is_report_observed and (new := self.report) != old:
            self.notify_change(traitlets.Bunch(name="report", old=old, new=new, owner=self, type="change"))

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Writes the working explorer, with its data and settings, as one page that needs no network."""
        stored = {name: value for name, value in self._state.items() if name != "settings"}
        if "settings" in self._state:
            stored |= self._ask(self._session.stored)
        Path(path).write_text(saved_page(self._files, stored), encoding="utf-8", newline="")

    def __repr__(self) -> str:
        return f"Explorer(threshold={self.threshold})"
