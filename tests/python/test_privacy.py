"""A column leaves Python only if the analysis needs it, or the caller names it."""

import base64
import json

import nbformat
import numpy as np
import pandas as pd
import polars as pl
import pytest
from given import data_of, saved_block
from nbclient import NotebookClient
from roc_explorer import ReadingQuestion, explore, report

ROWS = 120
random = np.random.default_rng(1)
LABELS = random.integers(2, size=ROWS)
SCORES = 1 / (1 + np.exp(-random.normal(2 * LABELS - 1)))
PLAIN = pd.DataFrame({"label": LABELS, "score": SCORES})
PEOPLE = PLAIN.assign(
    name=[f"Secret Person {at // 2}" for at in range(ROWS)],
    email=[f"secret{at}@example.org" for at in range(ROWS)],
    phone=[f"0555{at:06}" for at in range(ROWS)],
    born=pd.date_range("1970-01-01", periods=ROWS),
    salary=random.normal(5e4, 1e4, ROWS),
    smoker=random.integers(2, size=ROWS),
    site=random.choice(["north", "south", "east"], ROWS),
    patient_id=[f"secret-{at // 3}" for at in range(ROWS)],
    part=random.choice(["train", "test"], ROWS),
    fold=np.arange(ROWS) % 5,
).set_axis([f"secret row {at}" for at in range(ROWS)])
NEEDED = {"label", "score", "patient_id", "part", "fold"}


def columns_in(data):
    """Reads the file of columns as docs/embedding.md describes it."""
    header, rest = data.removeprefix(b"ROCCOLS1").split(b"\n", 1)
    header, columns = json.loads(header), {}
    for field in header["fields"]:
        numbers = np.frombuffer(rest, field["type"], header["rows"])
        end = numbers.nbytes + field["text_bytes"]
        texts = iter(rest[numbers.nbytes : end].decode().split("\0"))
        columns[field["name"]] = [next(texts, "") if np.isnan(number) else number for number in numbers]
        rest = rest[end:]
    assert rest == b""
    return columns


@pytest.fixture
def leaving(tmp_path):
    return lambda *arguments, **options: columns_in(
        data_of(saved_block(explore(*arguments, **options), tmp_path))
    )


@pytest.mark.parametrize(
    ("options", "more"),
    [
        ({"scores": "score", "label": "label"}, set()),
        ({"scores": "score"}, set()),
        ({"scores": "score", "include": ["site", "born"]}, {"site", "born"}),
        ({"scores": "score", "include": "site"}, {"site"}),
        ({"label": "label"}, set()),
        ({}, set()),
    ],
    ids=str,
)
@pytest.mark.parametrize("kind", [pd.DataFrame, dict, lambda frame: pl.DataFrame(frame.to_dict("list"))])
def test_only_these_columns_leave(options, more, kind, leaving):
    columns = leaving(kind(PEOPLE), **options)
    assert set(columns) == NEEDED | more
    assert "secret" not in str(columns).lower()


def test_the_columns_that_leave_give_the_design():
    got = explore(PEOPLE, "score", label="label").report
    [model] = got["models"]
    assert got["cluster"] == "patient_id"
    assert model["positives"] + model["negatives"] == (PEOPLE["part"] == "test").sum()


def test_an_executed_notebook_stores_no_private_column(tmp_path):
    PEOPLE.to_csv(tmp_path / "people.csv")
    source = """import pandas, roc_explorer
roc_explorer.explore(pandas.read_csv("people.csv"), "score", label="label")"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    NotebookClient(notebook).execute(cwd=tmp_path)
    [widgets] = notebook.metadata.widgets.values()
    buffers = [buffer for model in widgets["state"].values() for buffer in model.get("buffers", [])]
    [data] = [base64.b64decode(buffer["data"]) for buffer in buffers]
    assert set(columns_in(data)) == NEEDED
    assert b"secret" not in data.lower()
    assert not any(text in json.dumps(notebook) for text in ("secret1", "Secret Person", "secret-1"))


def test_a_name_alone_does_not_let_free_text_leave(leaving):
    frame = PEOPLE.assign(**dict.fromkeys(["target", "reference", "model", "split", "pred"], PEOPLE.email))
    assert set(leaving(frame, "score")) == NEEDED


def test_the_truth_leaves_beside_a_prediction_that_is_called_label(leaving):
    words = np.array(["art", "sport"])
    frame = PEOPLE.assign(label=words[(SCORES > 0.5).astype(int)], true_topic=words[LABELS])
    assert set(leaving(frame, "score")) == NEEDED | {"true_topic"}
    with pytest.raises(ReadingQuestion, match="label='topic'"):
        explore(frame.rename(columns={"true_topic": "topic"}), "score")


def test_many_classes_leave_if_the_scores_are_named_after_them(leaving):
    trees = [f"tree{at}" for at in range(30)]
    frame = pd.DataFrame(random.dirichlet([1] * 30, ROWS), columns=trees).add_prefix("p_")
    assert "species" in leaving(frame.assign(species=trees * 4))


def test_a_small_frame_keeps_its_names_too(leaving):
    assert set(leaving(PEOPLE[["label", "score", "email"]][:6])) == {"label", "score"}


@pytest.mark.parametrize("name", ["id", "PatientID", "user_id", "customer id", "MRN"])
@pytest.mark.parametrize("ids", [[907, 55, 907, None, 31, 55], ["x", "b", "x", None, "a", "b"]], ids=str)
def test_codes_keep_only_which_rows_share_an_id(name, ids, leaving):
    assert leaving(PLAIN[:6].assign(**{name: ids}))[name] == ["id0", "id1", "id0", "", "id4", "id1"]


def test_an_included_id_leaves_as_it_is(leaving):
    assert leaving(PEOPLE, "score", include="patient_id")["patient_id"] == list(PEOPLE.patient_id)


IS_HIGH = SCORES > 0.5
ANALYSES = {
    "clusters": PLAIN.assign(patient_id=PEOPLE.patient_id.to_numpy()),
    "weights": PLAIN.assign(sample_weight=random.random(ROWS), age=random.normal(50, 9, ROWS)),
    "a plain weight": PLAIN.assign(weight=random.random(ROWS)),
    "counts": PLAIN.assign(score=SCORES.round(1), count=random.integers(1, 90, ROWS)).drop_duplicates(
        ["label", "score"]
    ),
    "folds": PLAIN.assign(round=[f"Fold{at % 4}" for at in range(ROWS)]),
    "stacked models": pd.concat([PLAIN.assign(model="a"), PLAIN.assign(model="b", score=SCORES.round(1))]),
    "a confidence": PLAIN.assign(score=np.maximum(SCORES, 1 - SCORES), predicted=IS_HIGH.astype(int)),
    "a label with another name": PLAIN.rename(columns={"label": "relapse"}),
    "scores as text": PLAIN.assign(score=[f"{score:.4f}" for score in SCORES]),
}


@pytest.mark.parametrize("analysis", ANALYSES)
@pytest.mark.parametrize("scores", ["score", None])
def test_what_stays_behind_changes_no_number(analysis, scores):
    frame = ANALYSES[analysis]
    assert explore(frame, scores).report["models"] == report(frame, scores).json["models"]


def test_a_weight_among_measurements_stays(leaving):
    assert set(leaving(PEOPLE.assign(weight=random.normal(70, 9, ROWS)), "score")) == NEEDED


def test_a_file_and_a_report_send_no_more_than_a_frame(leaving, tmp_path):
    PEOPLE.to_csv(tmp_path / "people.csv", index=False)
    assert set(leaving(tmp_path / "people.csv")) == NEEDED
    [(_, data)] = report(PEOPLE, group="site").explore().get_state()["_files"]
    assert set(columns_in(data)) == NEEDED | {"site"}


def test_the_search_for_slices_sends_no_free_text(leaving):
    columns = leaving(PEOPLE, "score", label="label", slices=True)
    assert {"site", "salary"} < set(columns)
    assert "secret" not in str(columns).lower()


def test_a_frame_without_scores_sends_no_free_text(leaving):
    assert set(leaving(PEOPLE[["label", "email"]])) == {"label"}


def test_an_unused_column_may_be_of_any_type(leaving):
    frame = pl.DataFrame({"label": [1, 0], "score": [0.9, 0.1], "place": [{"x": 1, "y": 2}] * 2})
    assert set(leaving(frame, "score")) == {"label", "score"}


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((PEOPLE.rename(columns={"label": "relapse"}), "score"), {}, "label='relapse'"),
        ((PEOPLE, "score"), {"include": ["town"]}, 'no column "town"'),
        ((PEOPLE, "score"), {"include": True}, "include names columns"),
        ((LABELS, SCORES), {"include": "site"}, "include names columns"),
    ],
)
def test_bad_input_raises_the_cause(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        explore(*arguments, **options)
