"""Write synthetic score files in the layouts that common tools save, with a cases.json.

Usage: python make_tool_files.py FOLDER

All data are seeded random numbers. The expected values come from scikit-learn.
"""

from __future__ import annotations

import argparse
import csv
import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.metrics import accuracy_score, roc_auc_score

Array = NDArray[Any]
Record = dict[str, Any]


@dataclass
class Case:
    """One file or group of files: its random numbers, its paths and what it should give."""

    name: str
    folder: Path
    rng: np.random.Generator
    paths: list[str] = field(default_factory=list)
    expect: Record = field(default_factory=dict)
    question: Record = field(default_factory=dict)

    def labels(self, n: int, share: float = 0.4) -> Array:
        """Zeros and ones in random order, with the given share of ones."""
        return self.rng.permutation((np.arange(n) < round(n * share)).astype(int))

    def signal(self, y: Array, auc: float = 0.84) -> Array:
        """Scores around zero whose AUC is within 0.02 of the given one."""
        while True:
            z = self.rng.normal(size=len(y)) + self.rng.uniform(0.4, 2.2) * (y - 0.5)
            if abs(roc_auc_score(y, z) - auc) < 0.02:
                return z

    def probability(self, y: Array, auc: float = 0.84, digits: int = 8, shift: float = -0.3) -> Array:
        """Probabilities of class 1, rounded as they will be written."""
        return np.round(1 / (1 + np.exp(-1.4 * self.signal(y, auc) - shift)), digits)

    def logits(self, y: Array, k: int, gap: float = 1.4) -> Array:
        """A logit for each of k classes."""
        return np.round(self.rng.normal(size=(len(y), k)) + gap * np.eye(k)[y] - gap / k, 7)

    def measure(self, y: Array, mean: float, sd: float, digits: int = 0) -> Array:
        """A positive feature that is weakly related to the label."""
        x = np.abs(mean + sd * (self.rng.normal(size=len(y)) + 0.4 * y)).round(digits)
        return x if digits else x.astype(int)

    def pick(self, values: Sequence[Any], n: int) -> Array:
        """n random choices."""
        return self.rng.choice(np.array(values), n)

    def ids(self, n: int, low: int, high: int) -> Array:
        """n different integers."""
        return low + self.rng.choice(high - low, n, replace=False)

    def token(self, length: int) -> str:
        """Random hexadecimal digits."""
        return self.rng.bytes(length).hex()[:length]

    def write(self, name: str, text: str, encoding: str = "utf-8") -> None:
        """Write a file into the case's own folder."""
        path = self.folder / self.name / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        self.paths.append(f"{self.name}/{name}")

    def table(self, name: str, columns: Record | pd.DataFrame, **options: object) -> None:
        """Write a table; the options are those of DataFrame.to_csv."""
        encoding = options.pop("encoding", "utf-8")
        options = {"index": False, "lineterminator": "\n"} | options
        self.write(name, pd.DataFrame(columns).to_csv(**options), encoding)

    def json_lines(self, name: str, rows: Sequence[Record], **options: object) -> None:
        """Write one JSON object on each line."""
        self.write(name, "".join(json.dumps(row, **options) + "\n" for row in rows))

    def binary(self, y: Array, score: Array, model: int | str = 0, weight: Array | None = None) -> None:
        """Expect a model of two classes, given by its place or by its column."""
        key = f"models.{model}" if isinstance(model, int) else f"models.[{model}]"
        self.expect[f"{key}.auc"] = float(roc_auc_score(y, score, sample_weight=weight))
        if weight is None:
            self.expect[f"{key}.positives"] = int(y.sum())
            self.expect[f"{key}.negatives"] = int(len(y) - y.sum())

    def models(self, y: Array, *scores: Array) -> None:
        """Expect exactly these models of two classes, in this order."""
        self.expect["models.length"] = len(scores)
        for place, score in enumerate(scores):
            self.binary(y, score, place)

    def classes(self, y: Array, *tables: Array) -> None:
        """Expect exactly these models, each with a probability for every class."""
        self.expect["models.length"] = len(tables)
        for place, p in enumerate(tables):
            aucs = [roc_auc_score(y == k, p[:, k]) for k in range(p.shape[1])]
            self.expect[f"models.{place}.classes.accuracy"] = float(accuracy_score(y, p.argmax(axis=1)))
            self.expect[f"models.{place}.classes.macro_auc"] = float(np.mean(aucs))

    def may_ask(self, option: str, *answer: str) -> None:
        """Allow a question that names the option, and give its answer."""
        self.question = {"or_refuse": [option], "answer": list(answer)}


Maker = Callable[[Case], None]
MAKERS: list[Maker] = []


def case(maker: Maker) -> Maker:
    """Register a case. Its function gives its name and, by the docstring, its description."""
    MAKERS.append(maker)
    return maker


def words(y: Array, *names: object) -> Array:
    """The name of each class number."""
    return np.array(names)[y.astype(int)]


def cut(p: Array, threshold: float = 0.5) -> Array:
    """The predicted class."""
    return (p > threshold).astype(int)


def rest(p: Array) -> Array:
    """The other class's probability."""
    return np.round(1 - p, 15)


def softmax(z: Array) -> Array:
    """Probabilities from rows of logits."""
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def sentences(c: Case, n: int) -> list[str]:
    """Short filler texts, with commas."""
    subjects = c.pick(["The parcel", "Our order", "This film", "The update", "My account", "The hotel"], n)
    verbs = c.pick(["arrived", "changed", "was reviewed", "came up", "was mentioned"], n)
    return [f"{s} {v}, on day {i + 1}." for i, (s, v) in enumerate(zip(subjects, verbs, strict=True))]


def write_r(c: Case, name: str, columns: Record | pd.DataFrame) -> None:
    """Write as R's write.csv does: quoted words, and row names under an empty header."""
    frame = pd.DataFrame(columns)
    frame.index = pd.Index([str(i + 1) for i in range(len(frame))], name="")
    c.table(name, frame, index=True, quoting=csv.QUOTE_NONNUMERIC)


def no_leading_zero(values: Array, digits: int) -> list[str]:
    """Numbers as SPSS and Stata write them: .25 for 0.25."""
    return [f"{v:.{digits}f}".rstrip("0").removeprefix("0") for v in values]


@case
def tidymodels_tuning(c: Case) -> None:
    """tidymodels, collect_predictions() after tune_grid(), by write_csv. Label churn, positive yes;
    score .pred_yes; each .config is a model of the same 60 rows."""
    y = c.labels(60)
    folds = c.rng.permutation(60) % 5 + 1
    scores = [c.probability(y, auc, 15) for auc in (0.87, 0.79)]
    parts = [
        pd.DataFrame(
            {
                ".pred_class": words(cut(p), "no", "yes"),
                ".pred_no": rest(p),
                ".pred_yes": p,
                "id": [f"Fold{f}" for f in folds],
                ".row": np.arange(1, 61),
                "penalty": penalty,
                "churn": words(y, "no", "yes"),
                ".config": f"Preprocessor1_Model{i + 1}",
            }
        )
        for i, (p, penalty) in enumerate(zip(scores, (0.001, 0.1), strict=True))
    ]
    c.table("tune_predictions.csv", pd.concat(parts).sort_values(["id", ".config", ".row"]))
    c.models(y, *scores)


@case
def tidymodels_augment(c: Case) -> None:
    """tidymodels, augment(), by write.csv. Label Status, positive bad (the first level); score .pred_bad."""
    y = c.labels(100, 0.3)
    p = c.probability(y, digits=15, shift=-0.8)
    write_r(
        c,
        "credit_augmented.csv",
        {
            ".pred_class": words(cut(p), "good", "bad"),
            ".pred_bad": p,
            ".pred_good": rest(p),
            "Status": words(y, "good", "bad"),
            "Seniority": c.measure(1 - y, 7, 5),
            "Home": c.pick(["rent", "owner", "parents"], 100),
            "Time": c.pick([12, 24, 36, 48, 60], 100),
            "Age": c.measure(1 - y, 38, 7),
            "Records": c.pick(["no", "yes"], 100),
            "Income": c.measure(1 - y, 130, 40),
            "Amount": c.measure(y, 1000, 300),
        },
    )
    c.models(y, p)
    c.may_ask("--positive", "--positive", "bad")


@case
def caret_repeats(c: Case) -> None:
    """caret, fit$pred with savePredictions = "final" and 5 folds repeated 3 times, by write.csv.
    Label obs, positive pos; score pos; the repeats are pooled, as in roc(fit$pred$obs, fit$pred$pos)."""
    y = c.labels(40)
    z = c.signal(y)
    parts = []
    for repeat in (1, 2, 3):
        p = np.round(500 / (1 + np.exp(0.3 - 1.3 * z - c.rng.normal(0, 0.3, 40)))) / 500
        parts.append(
            pd.DataFrame(
                {
                    "mtry": 2,
                    "pred": words(cut(p), "neg", "pos"),
                    "obs": words(y, "neg", "pos"),
                    "neg": rest(p),
                    "pos": p,
                    "rowIndex": np.arange(1, 41),
                    "Resample": [f"Fold{f % 5 + 1}.Rep{repeat}" for f in c.rng.permutation(40)],
                }
            ).sort_values(["Resample", "rowIndex"])
        )
    frame = pd.concat(parts)
    write_r(c, "rf_cv_predictions.csv", frame)
    c.models((frame["obs"] == "pos").to_numpy(), frame["pos"].to_numpy())


@case
def weka_csv_distribution(c: Case) -> None:
    """Weka, CSV predictions with the distribution, from 10 folds. Label actual, positive tested_positive;
    the score is the unnamed last column; a star marks the predicted class."""
    y = c.labels(100, 0.35)
    p = c.probability(y, digits=3)
    names = ("1:tested_negative", "2:tested_positive")
    lines = ["inst#,actual,predicted,error,distribution,"]
    for i, (actual, predicted) in enumerate(zip(y, cut(p), strict=True)):
        shares = [f"{'*' * int(k == predicted)}{v:g}" for k, v in enumerate((1 - p[i], p[i]))]
        error = "+" if actual != predicted else ""
        lines.append(",".join([str(i % 10 + 1), names[actual], names[predicted], error, *shares]))
    c.write("predictions.csv", "\n".join(lines) + "\n\n")
    c.models(y, p)


@case
def weka_plain_text(c: Case) -> None:
    """Weka, plain-text predictions without the distribution. Label actual, positive yes;
    prediction is the probability of the predicted class."""
    y = c.labels(90)
    p = c.probability(y, digits=3)
    names = ("2:no", "1:yes")
    lines = ["", "", "=== Predictions on test data ===", ""]
    lines.append("    inst#     actual  predicted error prediction")
    for i, (actual, predicted) in enumerate(zip(y, cut(p), strict=True)):
        error = "+" if actual != predicted else ""
        confidence = max(p[i], 1 - p[i])
        lines.append(f"{i + 1:>9} {names[actual]:>10} {names[predicted]:>10} {error:^5} {confidence:g} ")
    c.write("predictions.txt", "\n".join(lines) + "\n\n")
    c.models(y, p)


@case
def rapidminer(c: Case) -> None:
    """RapidMiner, Apply Model and Write CSV. Label Survived, positive Yes; score confidence(Yes)."""
    y = c.labels(100)
    p = c.probability(y, digits=15)
    c.table(
        "scored.csv",
        {
            "Age": c.measure(1 - y, 28, 11).astype(float),
            "Passenger Class": c.pick(["First", "Second", "Third"], 100),
            "Sex": c.pick(["Female", "Male"], 100),
            "No of Siblings or Spouses on Board": c.pick([0.0, 0.0, 1.0, 2.0], 100),
            "Passenger Fare": c.measure(y, 30, 20, 2),
            "Survived": words(y, "No", "Yes"),
            "confidence(Yes)": p,
            "confidence(No)": rest(p),
            "prediction(Survived)": words(cut(p), "No", "Yes"),
        },
        sep=";",
        quoting=csv.QUOTE_NONNUMERIC,
        lineterminator="\r\n",
    )
    c.models(y, p)


@case
def redcap_raw(c: Case) -> None:
    """REDCap, raw export. Label sepsis_confirmed, positive 1, empty in four incomplete records;
    scores news2_score and lactate."""
    y = c.labels(110, 0.3)
    points = np.clip(np.round(5 + 2.3 * c.signal(y)), 0, 20).astype(int)
    lactate = np.exp(0.7 + 0.4 * c.signal(y, 0.78)).round(1)
    known = np.arange(110) < 106
    c.table(
        "SepsisScreening_DATA_2024-05-14_0932.csv",
        {
            "record_id": np.arange(1, 111),
            "redcap_data_access_group": c.pick(["site_a", "site_b"], 110),
            "age": c.measure(y, 62, 12),
            "sex": c.pick([1, 2], 110),
            **{f"comorbidities___{k}": c.labels(110, 0.25) for k in (1, 2, 3)},
            "demographics_complete": 2,
            "news2_score": points,
            "lactate": lactate,
            "triage_complete": 2,
            "sepsis_confirmed": np.where(known, y.astype(str), ""),
            "outcome_complete": 2 * known,
        },
        encoding="utf-8-sig",
    )
    c.binary(y[known], points[known], "news2_score")
    c.binary(y[known], lactate[known], "lactate")
    c.may_ask("--label", "--label", "sepsis_confirmed")


@case
def redcap_labels(c: Case) -> None:
    """REDCap, export with labels. Label "Pulmonary embolism confirmed on CTPA?", positive Yes;
    scores "Wells score" and "D-dimer (ng/mL)"; each form has a column "Complete?"."""
    y = c.labels(100, 0.3)
    wells = np.clip(np.round(2 * (4 + 1.7 * c.signal(y, 0.78))) / 2, 0, 12.5)
    dimer = np.exp(6.7 + 0.7 * c.signal(y, 0.87)).astype(int)
    label = "Pulmonary embolism confirmed on CTPA?"
    header = [
        "Record ID",
        "Age (years)",
        "Sex",
        "Medical history (choice=Diabetes)",
        "Medical history (choice=Cancer)",
        "Complete?",
        "Wells score",
        "D-dimer (ng/mL)",
        "Complete?",
        label,
        "Complete?",
    ]
    boxes = [words(c.labels(100, 0.2), "Unchecked", "Checked") for _ in range(2)]
    done = ["Complete"] * 100
    columns = [
        range(1, 101),
        c.measure(y, 58, 13),
        c.pick(["Female", "Male"], 100),
        *boxes,
        done,
        [f"{w:g}" for w in wells],
        dimer,
        done,
        words(y, "No", "Yes"),
        words(c.labels(100, 0.06), "Complete", "Unverified"),
    ]
    lines = [",".join(f'"{h}"' if " " in h else h for h in header)]
    lines += [",".join(map(str, row)) for row in zip(*columns, strict=True)]
    c.write("PEStudy_DATA_LABELS_2024-06-03_1415.csv", "\n".join(lines) + "\n", "utf-8-sig")
    c.binary(y, wells, "Wells score")
    c.binary(y, dimer, "D-dimer (ng/mL)")
    c.may_ask("--label", "--label", label)


@case
def mlflow_eval_table(c: Case) -> None:
    """MLflow, eval_results_table.json (columns and data). Label is_toxic, positive 1;
    score toxicity/v1/score, beside token counts and reading grades."""
    y = c.labels(80, 0.3)
    p = c.probability(y, digits=10, shift=-1.5)
    frame = pd.DataFrame(
        {
            "inputs": sentences(c, 80),
            "is_toxic": y,
            "outputs": sentences(c, 80),
            "token_count": c.rng.integers(8, 90, 80),
            "toxicity/v1/score": p,
            "flesch_kincaid_grade_level/v1/score": c.rng.uniform(2, 14, 80).round(1),
            "ari_grade_level/v1/score": c.rng.uniform(2, 16, 80).round(1),
        }
    )
    c.write("eval_results_table.json", frame.to_json(orient="split", index=False))
    c.binary(y, p, "toxicity/v1/score")


@case
def kaggle_solution(c: Case) -> None:
    """Kaggle, a solution and a submission in another order, joined by id. Label target of the solution,
    positive 1; score target of the submission; Public and Private rows together."""
    y = c.labels(120, 0.3)
    p = c.probability(y)
    ids = np.arange(15000, 15120)
    usage = words(c.labels(120, 0.3), "Private", "Public")
    order = c.rng.permutation(120)
    c.table("solution.csv", {"id": ids, "target": y, "Usage": usage})
    c.table("submission.csv", {"id": ids[order], "target": p[order]})
    c.models(y, p)


@case
def kaggle_out_of_fold(c: Case) -> None:
    """Kaggle, out-of-fold predictions. Label Exited, positive 1; scores oof_lgb, oof_xgb and oof_cat."""
    y = c.labels(120, 0.25)
    aucs = {"oof_lgb": 0.88, "oof_xgb": 0.85, "oof_cat": 0.81}
    scores = {name: c.probability(y, auc, shift=-1.2) for name, auc in aucs.items()}
    c.table("oof.csv", {"id": np.arange(120), "Exited": y, "kfold": c.rng.permutation(120) % 5, **scores})
    c.models(y, *scores.values())


@case
def lm_eval_samples(c: Case) -> None:
    """lm-evaluation-harness, --log_samples on a yes/no task. Label target, positive 1 (yes); the score is
    the second log-likelihood of filtered_resps less the first; acc only says whether the answer was right."""
    y = c.labels(60, 0.6)
    p = c.probability(y, shift=0.3)
    likelihoods = np.log(np.column_stack([1 - p, p]) * c.rng.uniform(0.6, 0.95, (60, 1))).round(10)
    rows = []
    for i, passage in enumerate(sentences(c, 60)):
        prompt = f"{passage}\nQuestion: was it on time?\nAnswer:"
        best = int(likelihoods[i].argmax())
        responses = [[str(v), str(k == best)] for k, v in enumerate(likelihoods[i])]
        rows.append(
            {
                "doc_id": i,
                "doc": {"question": "was it on time", "passage": passage, "idx": i, "label": int(y[i])},
                "target": str(y[i]),
                "arguments": {
                    f"gen_args_{k}": {"arg_0": prompt, "arg_1": word}
                    for k, word in enumerate((" no", " yes"))
                },
                "resps": [[r] for r in responses],
                "filtered_resps": responses,
                "filter": "none",
                "metrics": ["acc"],
                "doc_hash": c.token(64),
                "prompt_hash": c.token(64),
                "target_hash": f"{y[i]}f" * 32,
                "acc": float(best == y[i]),
            }
        )
    c.json_lines("samples_boolq_2025-02-11T10-42-07.118204.jsonl", rows)
    c.models(y, likelihoods[:, 1] - likelihoods[:, 0])


@case
def inspect_samples(c: Case) -> None:
    """Inspect, samples_df() saved as CSV. Label target, positive unsafe; score score_monitor, 0 to 100."""
    y = c.labels(80)
    score = (5 * np.round(20 * c.probability(y))).astype(int)
    seconds = c.rng.uniform(0.6, 6, 80).round(3)
    usage = [
        json.dumps({"mockllm/model": {"input_tokens": n, "output_tokens": 12, "total_tokens": n + 12}})
        for n in c.rng.integers(80, 400, 80).tolist()
    ]
    c.table(
        "samples.csv",
        {
            "sample_id": [c.token(22) for _ in y],
            "eval_id": c.token(22),
            "id": np.arange(1, 81),
            "epoch": 1,
            "input": [f"user: {s}" for s in sentences(c, 80)],
            "target": words(y, "safe", "unsafe"),
            "metadata_category": c.pick(["code", "chat", "search"], 80),
            "score_monitor": score,
            "model_usage": usage,
            "total_time": seconds,
            "working_time": seconds,
            "error": "",
            "limit": "",
            "retries": 0,
        },
    )
    c.binary(y, score, "score_monitor")


@case
def promptfoo_results(c: Case) -> None:
    """promptfoo, eval -o results.json with an llm-rubric judge. The label is the variable expected,
    positive pass; the score is score; success is the judge's own verdict."""
    y = c.labels(60, 0.55)
    score = c.probability(y, digits=1, shift=0.2)
    assertion = {"type": "llm-rubric", "value": "The answer is supported by the source.", "threshold": 0.5}
    prompt_id = c.token(64)
    rows = []
    for i, text in enumerate(sentences(c, 60)):
        variables = {"answer": text, "expected": "pass" if y[i] else "fail"}
        passed = bool(score[i] >= 0.5)
        rows.append(
            {
                "cost": 0,
                "gradingResult": {"pass": passed, "score": score[i], "reason": "Graded by the rubric."},
                "id": "-".join(c.token(n) for n in (8, 4, 4, 4, 12)),
                "latencyMs": int(c.rng.integers(1, 40)),
                "namedScores": {},
                "prompt": {"raw": text, "label": "{{answer}}"},
                "promptId": prompt_id,
                "promptIdx": 0,
                "provider": {"id": "echo", "label": ""},
                "response": {"output": text},
                "score": score[i],
                "success": passed,
                "testCase": {"vars": variables, "assert": [assertion]},
                "testIdx": i,
                "vars": variables,
                "failureReason": int(not passed),
            }
        )
    successes = sum(row["success"] for row in rows)
    results = {
        "version": 3,
        "timestamp": "2025-03-04T09:15:22.000Z",
        "prompts": [{"raw": "{{answer}}", "label": "{{answer}}", "id": prompt_id, "provider": "echo"}],
        "results": rows,
        "stats": {"successes": successes, "failures": 60 - successes, "errors": 0},
    }
    config = {"prompts": ["{{answer}}"], "providers": ["echo"], "tests": "file://tests.csv"}
    log = {"evalId": "eval-k3P-2025-03-04T09:15:22", "results": results, "config": config}
    c.write("results.json", json.dumps(log, indent=2))
    c.binary(y, score)
    c.may_ask("--label|--positive", "--positive", "pass")


@case
def openai_moderation(c: Case) -> None:
    """OpenAI moderation results, each beside its text and label. Label label, positive harassment;
    the score is harassment of category_scores, the first of 13; flagged and categories are predictions."""
    categories = [
        "harassment",
        "harassment/threatening",
        "sexual",
        "hate",
        "hate/threatening",
        "illicit",
        "illicit/violent",
        "self-harm/intent",
        "self-harm/instructions",
        "self-harm",
        "sexual/minors",
        "violence",
        "violence/graphic",
    ]
    y = c.labels(60)
    p = c.probability(y, 0.88, 12, -0.8)
    rows = []
    for i, text in enumerate(sentences(c, 60)):
        values = [p[i], *(10 ** c.rng.uniform(-6, -2, 12)).round(12)]
        scores = dict(zip(categories, values, strict=True))
        rows.append(
            {
                "text": text,
                "label": "harassment" if y[i] else "safe",
                "flagged": bool(p[i] > 0.5),
                "categories": {name: bool(v > 0.5) for name, v in scores.items()},
                "category_scores": scores,
            }
        )
    c.json_lines("moderation_results.jsonl", rows)
    c.binary(y, p)
    c.may_ask("--positive", "--positive", "harassment")


@case
def knime(c: Case) -> None:
    """KNIME, a Predictor node and CSV Writer. Label Churn, positive 1; score P (Churn=1)."""
    y = c.labels(100, 0.25)
    p = c.probability(y, digits=2, shift=-1)
    c.table(
        "predictions.csv",
        {
            "row ID": [f"Row{i}" for i in np.sort(c.ids(100, 0, 500))],
            "Account Length": c.measure(y, 100, 35),
            "Day Mins": c.measure(y, 180, 50, 1),
            "CustServ Calls": c.measure(y, 1.5, 1.2),
            "Int'l Plan": c.labels(100, 0.1),
            "Churn": y.astype(str),
            "State": c.pick(["KS", "OH", "NJ"], 100),
            "P (Churn=0)": rest(p),
            "P (Churn=1)": p,
            "Prediction (Churn)": cut(p).astype(str),
        },
        quoting=csv.QUOTE_NONNUMERIC,
        lineterminator="\r\n",
    )
    c.models(y, p)


@case
def orange(c: Case) -> None:
    """Orange, the predictions of Test and Score saved as .tab, with three header lines. Label diameter
    narrowing, positive 1; scores Logistic Regression (1) and Random Forest (1)."""
    y = c.labels(100, 0.45)
    scores = {"Logistic Regression": c.probability(y, 0.88), "Random Forest": c.probability(y, 0.81)}
    columns: list[tuple[str, str, str, Array]] = [("diameter narrowing", "0 1", "class", y)]
    columns += [(name, "0 1", "meta", cut(p)) for name, p in scores.items()]
    for name, p in scores.items():
        columns += [(f"{name} ({k})", "continuous", "meta", v) for k, v in enumerate((rest(p), p))]
    columns += [
        ("Fold", "1 2 3 4 5", "meta", np.arange(100) // 20 + 1),
        ("age", "continuous", "", c.measure(y, 54, 9)),
        ("gender", "female male", "", c.pick(["female", "male"], 100)),
        ("cholesterol", "continuous", "", c.measure(y, 240, 45)),
    ]
    rows = zip(*([name, kind, role, *values] for name, kind, role, values in columns), strict=True)
    c.write("predictions.tab", "".join("\t".join(map(str, row)) + "\r\n" for row in rows))
    c.models(y, *scores.values())


@case
def sas_logistic(c: Case) -> None:
    """SAS, PROC LOGISTIC with OUTPUT p=phat lower=lcl upper=ucl predprobs=individual, by PROC EXPORT.
    Label remiss, positive 1; score phat, which equals IP_1; lcl and ucl are its limits."""
    y = c.labels(90, 0.35)
    p = c.probability(y, digits=10, shift=-0.6)
    logit, margin = np.log(p / (1 - p)), c.rng.uniform(0.5, 1.3, 90)
    c.table(
        "pred.csv",
        {
            "remiss": y,
            "cell": c.rng.uniform(0.2, 1, 90).round(2),
            "li": c.measure(y, 1, 0.4, 1),
            "temp": c.measure(y, 0.99, 0.015, 3),
            "_FROM_": y,
            "_INTO_": cut(p),
            "IP_1": p,
            "IP_0": rest(p),
            "_LEVEL_": 1,
            "phat": p,
            "lcl": (1 / (1 + np.exp(margin - logit))).round(10),
            "ucl": (1 / (1 + np.exp(-margin - logit))).round(10),
        },
        lineterminator="\r\n",
    )
    c.binary(y, p, "IP_1")
    c.expect["selected"] = "IP_1"


@case
def spss_saved(c: Case) -> None:
    """SPSS, LOGISTIC REGRESSION /SAVE=PRED PGROUP, saved as CSV. Label default, positive 1, a blank for ten
    new customers; score PRE_1."""
    y = c.labels(110, 0.3)
    p = c.probability(y, digits=12, shift=-0.9)
    known = np.arange(110) < 100
    c.table(
        "bankloan.csv",
        {
            "age": c.measure(1 - y, 35, 7),
            "ed": c.pick([1, 2, 3, 4], 110),
            "employ": c.measure(1 - y, 7, 5),
            "income": c.measure(1 - y, 45, 15),
            "debtinc": c.measure(y, 10, 5, 1),
            "default": np.where(known, y.astype(str), " "),
            "PRE_1": no_leading_zero(p, 12),
            "PGR_1": cut(p),
        },
        encoding="utf-8-sig",
        lineterminator="\r\n",
    )
    c.binary(y[known], p[known])


@case
def stata_predict(c: Case) -> None:
    """Stata, logit, predict and export delimited. Label low, positive 1; score phat; xb is its logit."""
    y = c.labels(100, 0.3)
    p = c.probability(y, 0.79, 7, -0.9)
    xb = [f"{v:.7g}".replace("0.", ".", int(abs(v) < 1)) for v in np.log(p / (1 - p))]
    c.table(
        "lbw_pred.csv",
        {
            "id": np.arange(85, 185),
            "low": y,
            "age": c.measure(1 - y, 24, 4),
            "lwt": c.measure(1 - y, 128, 20),
            "race": c.pick(["White", "Black", "Other"], 100),
            "smoke": c.pick(["Nonsmoker", "Smoker"], 100),
            "ht": c.labels(100, 0.08),
            "ui": c.labels(100, 0.15),
            "phat": no_leading_zero(p, 7),
            "xb": xb,
        },
    )
    c.binary(y, p, "phat")
    c.may_ask("--label", "--label", "low")


@case
def h2o_predict(c: Case) -> None:
    """H2O, predict() bound to the response, by export_file. Label CAPSULE, positive 1; score p1;
    predict is cut at the threshold of the best F1, not at 0.5."""
    y = c.labels(100)
    p = c.probability(y, digits=15)
    c.table(
        "predictions.csv",
        {
            "ID": np.sort(c.ids(100, 1, 380)),
            "CAPSULE": y,
            "predict": cut(p, 0.3412),
            "p0": rest(p),
            "p1": p,
        },
        quoting=csv.QUOTE_NONNUMERIC,
    )
    c.models(y, p)


@case
def pycaret(c: Case) -> None:
    """PyCaret 3, predict_model(). Label Class variable, positive 1; prediction_score is the probability
    of prediction_label."""
    y = c.labels(110, 0.35)
    p = c.probability(y, digits=4)
    frame = pd.DataFrame(
        {
            "Number of times pregnant": c.measure(y, 3, 3),
            "Diastolic blood pressure (mm Hg)": c.measure(y, 70, 10),
            "Body mass index (weight in kg/(height in m)^2)": c.measure(y, 31, 6, 1),
            "Diabetes pedigree function": c.measure(y, 0.45, 0.3, 3),
            "Age (years)": c.measure(y, 36, 7),
            "Class variable": y,
            "prediction_label": cut(p),
            "prediction_score": np.maximum(p, rest(p)),
        },
        index=c.ids(110, 0, 768),
    )
    c.table("holdout_predictions.csv", frame, index=True)
    c.models(y, p)


@case
def azure_ml(c: Case) -> None:
    """Azure ML designer, Score Model. Label income, positive >50K; score Scored Probabilities;
    fnlwgt is used as a feature."""
    y = c.labels(100, 0.3)
    p = c.probability(y, 0.88, 15, -1)
    c.table(
        "Scored dataset.csv",
        {
            "age": c.measure(y, 38, 9),
            "workclass": c.pick(["Private", "Local-gov", "Self-emp-inc"], 100),
            "fnlwgt": c.ids(100, 20000, 400000),
            "education-num": c.measure(y, 10, 2),
            "sex": c.pick(["Male", "Female"], 100),
            "hours-per-week": c.measure(y, 40, 8),
            "income": words(y, "<=50K", ">50K"),
            "Scored Labels": words(cut(p), "<=50K", ">50K"),
            "Scored Probabilities": p,
        },
        lineterminator="\r\n",
    )
    c.models(y, p)
    c.may_ask("--positive", "--positive", ">50K")


@case
def bigquery_ml(c: Case) -> None:
    """BigQuery ML, ML.PREDICT exported as JSON Lines, with integers as strings. Label churned, positive 1;
    the score is prob of the entry of predicted_churned_probs whose label is 1."""
    y = c.labels(80, 0.3)
    p = c.probability(y, digits=15, shift=-0.8)
    rows = [
        {
            "predicted_churned": str(cut(p)[i]),
            "predicted_churned_probs": [{"label": "1", "prob": p[i]}, {"label": "0", "prob": rest(p)[i]}],
            "user_pseudo_id": c.token(32).upper(),
            "operating_system": str(c.pick(["IOS", "ANDROID"], 1)[0]),
            "cnt_user_engagement": str(c.rng.integers(1, 90)),
            "churned": str(y[i]),
        }
        for i in range(80)
    ]
    c.json_lines("bq-results-20250114-101502.json", rows, separators=(",", ":"))
    c.models(y, p)


@case
def autogluon(c: Case) -> None:
    """AutoGluon, the test data and predict_proba() by to_csv, row for row. Label class, with three
    classes; the probabilities are in columns named by class."""
    names = ("high", "low", "medium")
    y = c.rng.permutation(90) % 3
    p = softmax(c.logits(y, 3)).round(8)
    c.table(
        "test.csv",
        {
            "age": c.measure(y, 40, 9),
            "region": c.pick(["north", "south", "east", "west"], 90),
            "visits": c.measure(y, 6, 3),
            "class": words(y, *names),
        },
    )
    c.table("pred_proba.csv", dict(zip(names, p.T, strict=True)))
    c.classes(y, p)


@case
def hugging_face_trainer(c: Case) -> None:
    """Hugging Face, the output of Trainer.predict() saved as JSON. Label label_ids, with three classes;
    predictions holds the logits."""
    y = c.rng.permutation(90) % 3
    z = c.logits(y, 3)
    loss = float(-np.log(softmax(z)[np.arange(90), y]).mean().round(8))
    metrics = {"test_loss": loss, "test_runtime": 1.5, "test_samples_per_second": 60.0}
    output = {"predictions": z.tolist(), "label_ids": y.tolist(), "metrics": metrics}
    c.write("test_predictions.json", json.dumps(output))
    c.classes(y, softmax(z))


def main() -> None:
    """Write every case's files, and cases.json."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    lines = []
    for maker in MAKERS:
        name = maker.__name__.replace("_", "-")
        c = Case(name, folder, np.random.default_rng(zlib.crc32(name.encode())))
        maker(c)
        about = " ".join((maker.__doc__ or "").split())
        entry = {"name": name, "group": "tools", "about": about, "args": c.paths, "expect": c.expect}
        lines.append(json.dumps(entry | c.question, ensure_ascii=False))
    (folder / "cases.json").write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
