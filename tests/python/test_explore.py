"""These tests run on the installed wheel, with no browser."""

import copy
import json
from importlib.metadata import files
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import roc_explorer
from given import ROOT, command, data_of, numbers, saved_block
from roc_explorer import explore, report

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
    "records": ([{"label": label, "p": score} for label, score in zip(Y, SCORES, strict=True)],),
    "names from an index": (pd.DataFrame({"label": Y, "p": SCORES}), pd.Index(["p"])),
    "a dictionary": (Y, {"forest": SCORES}),
    "missing labels": (pd.Series([*Y, None], dtype="Int64"), [*SCORES, 0.5]),
    "missing words": ([*("yes" if it else "no" for it in Y), float("nan")], [*SCORES, 0.5]),
    "missing scores": ([*Y, 1, 0], [*SCORES, None, float("nan")]),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_every_way_in_gives_the_same_numbers(way):
    [model] = explore(*WAYS_IN[way], threshold=0.7).report["models"]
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
        ((Y, list("abcdef")), {}, "order"),
        ((Y, [None] * 6), {}, "is missing"),
        ((Y, np.zeros((6, 3))), {}, "one column for each class"),
        ((Y, np.zeros((6, 2, 2))), {}, "one value for each case"),
        ((Y, [[1], [1, 2]]), {}, "differ in length"),
        ((Y, SCORES), {"positive": "spam"}, 'values are "0", "1"'),
        ((Y, SCORES), {"threshold": float("nan")}, "finite number"),
        ((Y, SCORES), {"threshold": "high"}, "finite number"),
        (({"y": Y, "p": SCORES},), {"label": "truth"}, 'columns are "y", "p"'),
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
    assert (widget.threshold, widget.report["models"][0]["point"]["threshold"]) == (0.7, 0.7)


def test_the_report_follows_the_threshold_at_once_and_can_be_observed():
    widget, seen = explore(Y, SCORES, threshold=0.5), []
    widget.observe(lambda change: seen.append(change.new["models"][0]["point"]["tp"]), "report")
    widget.observe(lambda change: seen.append(change.new), "threshold")
    widget.threshold = 0.8
    assert seen == [0.8, 1]
    assert numbers(widget.report) == numbers(report(Y, SCORES, threshold=0.8).json)


def from_a_view(widget, **changes):
    """A view sends the whole state after each change."""
    widget.set_state({"_state": {**copy.deepcopy(widget.get_state()["_state"]), **changes}})


def test_the_threshold_and_the_report_follow_a_view():
    widget = explore(Y, {"a": SCORES, "b": [50 + score for score in SCORES]})
    state = copy.deepcopy(widget.get_state()["_state"])
    from_a_view(widget, settings={**state["settings"], "selected": 1})
    assert [model["point"]["threshold"] for model in widget.report["models"]] == [0.5, 50.6]
    assert widget.threshold == 50.6
    from_a_view(widget, choices={**state["choices"], "positive": "0"})
    assert (widget.report["positive"], widget.report["models"][0]["auc"]) == ("0", pytest.approx(1 - AUC))


def test_the_report_has_every_model_and_does_not_cross_the_connection():
    random = np.random.default_rng(1)
    labels = random.integers(2, size=2000)
    frame = pd.DataFrame(
        {"label": labels, **{f"score_{name}": random.normal(labels) for name in "abcdefghijkl"}}
    )
    widget = explore(frame.assign(site=random.integers(90, size=2000)), group="site:each")
    state = widget.get_state()["_state"]
    assert sum(model["style"] is not None for model in state["settings"]["models"]) == 4
    assert [len(model["groups"]) for model in widget.report["models"]] == [90] * 12
    assert len(json.dumps(state)) < 10_000
    assert "report" not in widget.get_state()


def test_a_report_opens_with_its_settings():
    result = report(ROOT / "www/samples/spam.csv", baseline="old filter", goal="min-tpr=0.9", bootstrap=200)
    assert numbers(result.explore().report) == numbers(result.json)


def test_a_question_waits_in_the_widget():
    labels = np.arange(200) % 2
    widget = explore({"label": labels, "score": np.linspace(0.5, 1, 200) - labels / 2}, threshold=0.4)
    assert (widget.report, widget.threshold) == (None, 0.4)


def test_a_question_that_the_widget_could_not_ask_is_raised(tmp_path):
    """The short line does not go to the widget, so the widget would not ask about it."""
    (tmp_path / "cut.csv").write_text("label,a,b\n1,0.9,0.8\n0,0.7,0.3\n1,0.6,0.7\n0,0.1,0.2\n1,0.4\n")
    with pytest.raises(ValueError, match="skip_bad_rows=True"):
        explore(tmp_path / "cut.csv")
    assert explore(tmp_path / "cut.csv", skip_bad_rows=True).report["warnings"][0]["code"] == "rows_skipped"


def test_the_command_reads_the_saved_columns(tmp_path):
    widget = explore(Y, pd.Categorical(list("zxyxyx"), list("xyz"), ordered=True))
    (tmp_path / "data").write_bytes(data_of(saved_block(widget, tmp_path)))
    assert json.loads(command(tmp_path / "data", "--json"))["models"] == widget.report["models"]


def test_a_name_cannot_end_the_saved_block(tmp_path):
    name = "</script><b>"
    [model] = saved_block(explore(Y, {name: SCORES}, threshold=0.25), tmp_path)["state"]["view"]["models"]
    assert (model["name"], model["threshold"]) == (name, {"typed": "0.25"})
