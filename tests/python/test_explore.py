"""These tests run on the installed wheel, with no browser. The command reads what the package wrote."""

from importlib.metadata import files
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import roc_explorer
from roc_explorer import explore
from saved import ROOT, report, saved_block

Y = [1, 0, 1, 0, 1, 0]
SCORES = [0.9, 0.7, 0.7, 0.1, 0.6, 0.3]
# Of the nine pairs, seven are in order and one is tied.
AUC = 7.5 / 9


def test_the_wheel_carries_the_notices_of_all_that_it_bundles():
    texts = {
        file.name: file.read_text("utf-8") for file in files("roc-explorer") if file.suffix in (".txt", ".js")
    }
    for name in ["THIRD-PARTY-NOTICES.txt", "widget.js", "one-page.txt"]:
        assert "\npreact " in texts[name]
        assert "\nplotters " in texts[name]


def test_the_package_is_the_installed_one():
    assert not Path(roc_explorer.__file__).is_relative_to(ROOT / "python")


WAYS_IN = {
    "lists": (Y, SCORES),
    "numpy": (np.array(Y, dtype=bool), np.array(SCORES, dtype=np.float32)),
    "column vectors": (np.c_[Y], np.c_[SCORES].astype(np.float16)),
    "predict_proba": (Y, np.c_[1 - np.array(SCORES), SCORES]),
    "pandas": (pd.Series(Y, dtype="category"), pd.Series(SCORES, dtype="Float64")),
    "polars": (pl.Series(["yes" if it else "no" for it in Y]), pl.Series(SCORES, dtype=pl.Float32)),
    "a pandas frame": (pd.DataFrame({"label": Y, "p": SCORES, "site": list("ééééüü")}),),
    "a polars frame": (pl.DataFrame({"p": SCORES, "label": Y}),),
    "a dictionary": (Y, {"forest": SCORES}),
    "missing labels": (pd.Series([*Y, None], dtype="Int64"), [*SCORES, 0.5]),
    "missing words": ([*("yes" if it else "no" for it in Y), float("nan")], [*SCORES, 0.5]),
    "missing scores": ([*Y, 1, 0], [*SCORES, None, float("nan")]),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_every_way_in_gives_the_same_numbers(way, tmp_path):
    [model] = report(explore(*WAYS_IN[way]), tmp_path, "--threshold", "0.7")["models"]
    assert model["auc"] == pytest.approx(AUC)
    assert [model["point"][it] for it in ("tp", "fn", "fp", "tn")] == [2, 1, 1, 2]


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((Y, SCORES[:5]), {}, "lengths differ.*6 values.*5"),
        (([], []), {}, "no rows"),
        ((Y,), {}, "scores too"),
        ((SCORES, Y), {}, "look like scores"),
        (([1] * 6, SCORES), {}, "only '1'"),
        ((Y, list("abcdef")), {}, "must be numbers"),
        ((Y, [None] * 6), {}, "is missing"),
        ((Y, np.zeros((6, 3))), {}, "one column for each class"),
        ((Y, np.zeros((6, 2, 2))), {}, "one value for each case"),
        ((Y, [[1], [1, 2]]), {}, "differ in length"),
        ((Y, SCORES), {"positive": "spam"}, "The classes are: 0, 1"),
        ((Y, SCORES), {"threshold": float("nan")}, "finite number"),
        ((Y, SCORES), {"threshold": "high"}, "finite number"),
        (({"y": Y, "p": SCORES},), {"label": "truth"}, "The columns are: y, p"),
        ((pl.LazyFrame({"y": Y, "p": SCORES}),), {}, "Collect it"),
    ],
)
def test_bad_input_raises_the_cause(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        explore(*arguments, **options)


def test_a_refused_threshold_leaves_the_last_one():
    widget = explore(Y, SCORES, threshold=np.float32(0.7))
    with pytest.raises(ValueError):
        widget.threshold = float("inf")
    assert (widget.threshold, widget.report) == (0.7, None)


def test_a_report_for_another_threshold_is_withheld():
    widget = explore(Y, SCORES, threshold=0.5)
    widget._answer = {"threshold": 0.5, "report": {"format": 1}}
    assert widget.report == {"format": 1}
    widget.threshold = 0.6
    assert widget.report is None


def test_a_name_cannot_end_the_saved_block(tmp_path):
    name = "</script><b>"
    block = saved_block(explore(Y, {name: SCORES}, threshold=0.25), tmp_path)
    assert (block["state"]["choices"]["only"], block["state"]["threshold"]) == ([name], 0.25)
