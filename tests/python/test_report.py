"""`report` needs no browser and no Node, and its result has the forms that a script needs."""

import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from given import ROOT, command, numbers
from roc_explorer import ReadingQuestion, ReportWarning, _parquet, explore, report
from sklearn import metrics

SPAM = ROOT / "www/samples/spam.csv"


def made(rows):
    random = np.random.default_rng(1)
    labels = random.integers(2, size=rows)
    a, b = (1 / (1 + np.exp(-random.normal(gap * (labels - 0.5)))) for gap in (1, 2))
    return pd.DataFrame({"label": labels, "a": a, "b": b, "site": random.choice(["north", "south"], rows)})


FRAME = made(400)
Y, MODELS = FRAME["label"].to_numpy(), {name: FRAME[name].to_numpy() for name in "ab"}
AUCS = [metrics.roc_auc_score(Y, scores) for scores in MODELS.values()]

GATE = """
import json, shutil, numpy as np, roc_explorer
from sklearn import datasets, ensemble, linear_model
assert shutil.which("node") is None
X, y = datasets.make_moons(600, noise=0.2, random_state=1)
forest = ensemble.RandomForestClassifier(20, random_state=1)
models = {"linear": linear_model.LogisticRegression(), "forest": forest}
scores = {name: model.fit(X[:300], y[:300]).predict_proba(X[300:]) for name, model in models.items()}
result = roc_explorer.report(y[300:], scores, baseline="linear", require="verdict=better")
assert result.passed
assert not roc_explorer.report(y[300:], scores, baseline="forest", require="verdict=better")
rows = np.c_[y[300:], scores["linear"][:, 1], scores["forest"][:, 1]]
np.savetxt("rows.csv", rows, "%.17g", ",", header="label,linear,forest", comments="")
print(json.dumps(result.json))
"""


def test_a_script_without_node_gates_on_the_verdict_and_equals_the_command(tmp_path):
    environment = {**os.environ, "PATH": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", GATE], cwd=tmp_path, env=environment)
    wanted = command(tmp_path / "rows.csv", "--baseline=linear", "--require=verdict=better", "--json")
    assert json.dumps(numbers(json.loads(printed))) == json.dumps(numbers(json.loads(wanted)))


def test_a_path_gives_the_whole_record_too():
    wanted = command(str(SPAM), "--goal", "min-tpr=0.9", "--at-fpr", "0.1,0.05", "--calibration", "--json")
    assert report(SPAM, goal="min-tpr=0.9", at_fpr=[0.1, 0.05], calibration=True).json == json.loads(wanted)


def test_the_typed_attributes_agree_with_scikit_learn():
    weights = np.linspace(0.5, 2, len(Y))
    model = report(Y, MODELS["a"], weight=weights, threshold=0.4).model
    matrix = metrics.confusion_matrix(Y, MODELS["a"] >= 0.4, sample_weight=weights).ravel()
    assert model.auc == pytest.approx(metrics.roc_auc_score(Y, MODELS["a"], sample_weight=weights))
    assert [model.point.tn, model.point.fp, model.point.fn, model.point.tp] == pytest.approx(matrix)
    assert model.auc_ci[0] < model.auc < model.auc_ci[1]
    assert files("roc_explorer").joinpath("py.typed").is_file()


def test_an_array_stands_for_a_column_in_an_option():
    of_arrays = report(Y, MODELS, group=FRAME["site"], costs={"fn": 5, "fp": 1})
    assert of_arrays.json["models"] == report(FRAME, group="site", costs="fn=5,fp=1").json["models"]


def test_a_gate_is_one_assert_and_names_what_failed():
    result = report(Y, MODELS, require=["auc>=0.85", "tpr>=0.1"])
    assert [(own.model, own.met) for own in result.requirements[:2]] == [("a", False), ("b", True)]
    with pytest.raises(AssertionError, match="NOT MET"):
        assert result.passed
    assert not result
    with pytest.raises(ValueError, match="could never fail"):
        assert report(Y, MODELS).passed


def test_the_repr_is_short():
    assert repr(
        report(Y, MODELS, baseline="a")
    ) == "<Report: b against a: better; a AUC {:.3f}; b AUC {:.3f}>".format(*AUCS)
    assert len(repr(report(Y, {f"model {at}": MODELS["a"] + at for at in range(30)}))) < 200


@pytest.mark.parametrize(
    ("output", "flags"),
    [
        (str, []),
        (lambda result: result.paragraph(), ["--paragraph"]),
        (lambda result: result.estimates("latex"), ["--estimates=latex"]),
        (lambda result: result.decision("html"), ["--decision=html"]),
        (lambda result: result.script("r"), ["--script=r"]),
    ],
)
def test_each_text_is_the_commands(output, flags):
    assert output(report(SPAM, baseline="old filter")) + "\n" == command(
        SPAM, "--baseline=old filter", *flags
    )


def test_figures_and_tables_are_the_commands(tmp_path):
    result = report(SPAM, figures=tmp_path / "own", tables=tmp_path / "own", html=tmp_path / "page.html")
    command(SPAM, "--figures", tmp_path / "its", "--tables", tmp_path / "its")
    own, its = (
        {file.name: file.read_bytes() for file in (tmp_path / name).iterdir()} for name in ("own", "its")
    )
    assert own == its
    assert report(SPAM).figure("roc").encode() == its["roc.svg"]
    assert {f"{name}.csv" for name in result.table_names} < set(its)
    assert (tmp_path / "page.html").stat().st_size > 1e6


def test_no_output_overwrites_an_input(tmp_path):
    FRAME.to_csv(tmp_path / "metrics.csv", index=False)
    for output in ({"tables": tmp_path}, {"html": tmp_path / "metrics.csv"}):
        with pytest.raises(ValueError, match="overwrite the input"):
            report(tmp_path / "metrics.csv", **output)
    assert len(pd.read_csv(tmp_path / "metrics.csv")) == len(FRAME)


@pytest.mark.parametrize("library", [pd, pl])
def test_a_table_is_a_frame_of_the_library_that_the_rows_came_in(library):
    result = report(library.DataFrame({"label": Y, "007": MODELS["a"]}))
    table = result.table("thresholds")
    fpr, tpr, thresholds = metrics.roc_curve(Y, MODELS["a"], drop_intermediate=False)
    assert isinstance(table, library.DataFrame)
    assert (list(table["fpr"]), list(table["tpr"])) == (pytest.approx(fpr), pytest.approx(tpr))
    assert (list(table["threshold"])[1:], table["model"][0]) == (list(thresholds[1:]), "007")


def test_names_stay_text_in_the_notebook_and_in_figures():
    result = report(Y, {"<script>x</script>": MODELS["a"], "b": MODELS["b"]}, require="auc>=0.99")
    assert "<script" not in result._repr_html_()
    assert "&lt;script" in result._repr_html_()
    assert ElementTree.fromstring(result.figure()).tag.endswith("svg")


def test_a_warning_is_raised_at_the_call():
    with pytest.warns(ReportWarning, match="1 row with no score") as raised:
        report([*Y, 1], [*MODELS["a"], None])
    assert (raised[0].message.code, raised[0].filename) == ("rows_dropped", __file__)


def test_a_question_has_answers_that_can_be_passed_on():
    frame = FRAME.assign(b=1 - FRAME["b"])[["label", "b"]]
    with pytest.raises(ReadingQuestion, match="reverse='b'") as raised:
        report(frame)
    aucs = [report(frame, **answer.options).model.auc for answer in raised.value.answers]
    assert sorted(aucs) == pytest.approx([1 - AUCS[1], AUCS[1], AUCS[1]])


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((FRAME,), {"treshold": 0.5}, "Did you mean threshold"),
        ((FRAME,), {"level": 95}, "^level must be"),
        ((FRAME,), {"calibration": "no"}, "True or False"),
        ((FRAME,), {"require": []}, "never fail"),
        ((FRAME,), {"require": "aux>=0.8"}, "aux"),
        ((FRAME,), {"group": FRAME["site"]}, "takes no array"),
        ((Y, MODELS), {"sample_weight": Y}, "Did you mean weight"),
        ((FRAME,), {"figures": SPAM / "figures"}, "could not be written"),
        ((FRAME,), {"sheet": "One"}, "has no sheets"),
        ((FRAME[:0],), {}, "no rows"),
        (("absent.csv",), {}, "no such file"),
        ((ROOT,), {}, "not a file"),
        ((None,), {}, "scores too"),
        ((Y, object()), {}, "one value for each case"),
        ((Y, {}), {}, "no columns"),
        ((Y, MODELS["a"] * 1j), {}, "number"),
        ((Y, MODELS), {"weight": -Y}, "negative"),
        ((Y, MODELS), {"cluster": [1, 2]}, "lengths differ"),
    ],
)
def test_bad_input_raises_the_cause(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        report(*arguments, **options)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """These rows are enough for several threads, and for a sample that leaves columns unread."""
    frame = pl.from_pandas(made(300_000)).with_row_index("row")
    frame = frame.with_columns(note=pl.format('a "note",\n{}', "row"), patient_id=pl.col("row") // 3).drop(
        "row"
    )
    folder = tmp_path_factory.mktemp("large")
    frame.write_csv(folder / "quoted.csv")
    frame.drop("note").write_csv(folder / "plain.csv")
    frame.write_parquet(folder / "rows.parquet")
    return frame, folder, numbers(json.loads(command(folder / "plain.csv", "--bootstrap=100", "--json")))


@pytest.mark.parametrize("form", ["plain.csv", "quoted.csv", "rows.parquet", "pandas", "polars", "pyarrow"])
def test_many_rows_give_the_commands_numbers_on_several_threads(form, large):
    frame, folder, wanted = large
    given = {"pandas": frame.to_pandas, "polars": frame.clone, "pyarrow": frame.to_arrow}.get(
        form, lambda: folder / form
    )
    assert numbers(report(given(), bootstrap=100).json) == wanted


def test_pyarrow_reads_parquet_where_polars_is_missing(large, monkeypatch):
    monkeypatch.setattr(_parquet, "find_spec", lambda name: name == "pyarrow")
    assert numbers(report(large[1] / "rows.parquet", bootstrap=100).json) == large[2]


def test_an_unused_column_is_never_converted():
    class Note:
        texts = 0

        def __str__(self):
            Note.texts += 1
            return f"note {id(self)}"

    report(made(30_000).assign(note=[Note() for _ in range(30_000)]))
    assert Note.texts <= 2_000


ODD_FRAMES = {
    "two names alike": pd.concat([FRAME, FRAME["site"]], axis=1),
    "a dictionary of Arrow": FRAME.assign(
        site=pd.arrays.ArrowExtensionArray(pa.array(FRAME["site"]).dictionary_encode())
    ),
    "128 bits": pl.from_pandas(FRAME).with_columns(pl.col("label").cast(pl.Int128)),
    "a far date": pl.from_pandas(FRAME).with_columns(seen=pl.lit(10_000_000).cast(pl.Date)),
    "an embedding": pl.from_pandas(FRAME).with_columns(embedding=pl.Series(np.ones((400, 300)) / 7)),
    "reversed": FRAME.iloc[::-1],
    "the label as the index": FRAME.set_index("label")[["a"]],
}


@pytest.mark.parametrize("form", ODD_FRAMES)
def test_a_frames_other_columns_change_nothing(form):
    assert report(ODD_FRAMES[form], "a", label="label").model.auc == pytest.approx(AUCS[0])


def test_lists_of_class_scores_may_start_with_missing_rows():
    lists = [None] * 150 + np.c_[1 - MODELS["a"], MODELS["a"]][150:].tolist()
    for library in (pd, pl):
        model = report(library.DataFrame({"label": Y, "probability": lists})).model
        assert (model.dropped, model.auc) == (
            150,
            pytest.approx(metrics.roc_auc_score(Y[150:], MODELS["a"][150:])),
        )


def test_options_take_their_natural_forms(tmp_path):
    def models(*arguments, **options):
        return report(*arguments, **options).json["models"]

    assert models(FRAME, where={"site": ["north", "south"]}, partial_fpr=(0.1, 0.2)) == models(
        FRAME, partial_fpr="0.1:0.2"
    )
    assert report(FRAME.set_axis(range(4), axis=1), [1], label=0).model.auc == pytest.approx(AUCS[0])
    FRAME[["label"]].to_csv(tmp_path / "truth.csv", index_label="id")
    FRAME[["a", "b"]].to_csv(tmp_path / "scores.csv", index_label="id")
    assert models([tmp_path / "truth.csv", tmp_path / "scores.csv"], "a") == models(FRAME, "a")
    widget = explore(Y, MODELS, threshold=0.3, prespecified=True)
    assert widget.report["models"][0]["point"]["origin"] == "prespecified"


def test_a_named_index_gives_the_clusters():
    assert (
        report(FRAME.set_axis(pd.Index(np.arange(400) // 4, name="patient_id"))).json["cluster"]
        == "patient_id"
    )


def test_a_report_keeps_its_own_copy_of_the_rows():
    scores = MODELS["a"].copy()
    result = report(Y, scores)
    scores[:] = 0
    assert result.explore().report["models"] == result.json["models"]


def test_a_report_may_move_between_threads_and_processes():
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda name: report(Y, MODELS[name]), "ab"))
    assert [result.table()["auc"][0] for result in results] == [result.model.auc for result in results]
    assert pickle.loads(pickle.dumps(results[0])).models == results[0].models


def auc_of_many_rows():
    return report(np.tile(Y, 1000), np.tile(MODELS["a"], 1000)).model.auc


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not fork.")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_can_still_use_threads():
    own = auc_of_many_rows()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(auc_of_many_rows).get(60) == own


def test_ctrl_c_stops_a_long_report():
    """The signal comes from another thread, which can run only if the report has released the GIL."""
    script = f"""
import signal, threading, numpy as np, roc_explorer
random = np.random.default_rng(1)
y, scores = random.integers(2, size=2_000_000), random.random(2_000_000)
threading.Timer(0.5, signal.raise_signal, [{int(signal.SIGINT)}]).start()
try:
    roc_explorer.report(y, scores, bootstrap=100_000)
except KeyboardInterrupt:
    print(roc_explorer.report([0, 1, 0], [0.1, 0.5, 0.9]).model.auc)
"""
    # The whole report would take more than ten minutes.
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60).strip() == b"0.5"
