"""Writes tests/fixtures/verdicts.json: gains by scikit-learn and SciPy, for the files in tests/cases/verdict.

It also writes the two files there that hold weights and clusters, and the probabilities of three classes.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "tests/cases/verdict"
CLASSES = ["bird", "cat", "dog"]
MODELS = ["old", "new"]

Measure = Callable[[pd.DataFrame, str], float]


def write_files() -> None:
    random = np.random.default_rng(5)
    patient = random.integers(0, 150, 400)
    label = (random.random(150) < 0.4)[patient].astype(int)
    shared = random.normal(size=150)[patient]
    frame = pd.DataFrame({"label": label})
    for name, separation in zip(MODELS, [1.0, 1.7], strict=True):
        z = separation * (label - 0.5) + 0.7 * shared + 0.7 * random.normal(size=400)
        frame[f"prob_{name}"] = (1 / (1 + np.exp(-z))).round(2).clip(0.01, 0.99)
    frame["visit_of"] = [f"p{number}" for number in patient]
    frame["share"] = random.lognormal(0, 0.5, 400).round(2)
    frame["amount"] = random.integers(1, 30, 400)
    frame["ward"] = random.choice(["east", "west"], 400)
    frame.to_csv(FOLDER / "weighted.csv", index=False)

    truth = random.choice(3, 300, p=[0.2, 0.3, 0.5])
    frame = pd.DataFrame({"label": np.array(CLASSES)[truth], "fold": np.arange(300) % 5 + 1})
    for name, separation in zip(MODELS, [1.0, 1.6], strict=True):
        odds = np.exp(separation * np.eye(3)[truth] + random.normal(size=(300, 3)))
        shares = (odds / odds.sum(axis=1, keepdims=True)).round(9)
        for at, kind in enumerate(CLASSES):
            frame[f"{name}_{kind}"] = shares[:, at]
    frame.to_csv(FOLDER / "class-scores.csv", index=False)


def of_scores(function: Callable[..., float], **options: object) -> Measure:
    return lambda rows, model: function(rows.label, rows[f"prob_{model}"], sample_weight=rows.w, **options)


def at_half(function: Callable[..., float], **options: object) -> Measure:
    def measure(rows: pd.DataFrame, model: str) -> float:
        return function(
            rows.label, (rows[f"prob_{model}"] >= 0.5).astype(int), sample_weight=rows.w, **options
        )

    return measure


def curve(rows: pd.DataFrame, model: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return metrics.roc_curve(rows.label, rows[f"prob_{model}"], sample_weight=rows.w, drop_intermediate=False)


def ks(rows: pd.DataFrame, model: str) -> float:
    fpr, tpr, _ = curve(rows, model)
    return np.abs(tpr - fpr).max()


def tpr_at_fpr(rows: pd.DataFrame, model: str) -> float:
    fpr, tpr, _ = curve(rows, model)
    return tpr[fpr <= 0.1].max()


def lowest_cost(rows: pd.DataFrame, model: str) -> float:
    predicted = rows[f"prob_{model}"].to_numpy() >= np.arange(0, 102)[:, None] / 100 - 1e-9
    is_positive = rows.label.to_numpy() == 1
    costs = np.where(is_positive, ~predicted * rows.amount.to_numpy(), predicted * 10)
    return np.average(costs, axis=1, weights=rows.w).min()


# Each measure has its options, its function, and -1 if less is better.
BINARY: list[tuple[dict[str, str], Measure, int]] = [
    ({"measure": "auc"}, of_scores(metrics.roc_auc_score), 1),
    ({"measure": "gini"}, lambda rows, model: 2 * of_scores(metrics.roc_auc_score)(rows, model) - 1, 1),
    ({"measure": "ks"}, ks, 1),
    ({"measure": "average_precision"}, of_scores(metrics.average_precision_score), 1),
    ({"measure": "partial_auc", "partial-fpr": "0.2"}, of_scores(metrics.roc_auc_score, max_fpr=0.2), 1),
    ({"measure": "tpr-at-fpr=0.1"}, tpr_at_fpr, 1),
    ({"measure": "brier"}, of_scores(metrics.brier_score_loss), -1),
    ({"measure": "log_loss"}, of_scores(metrics.log_loss), -1),
    ({"measure": "accuracy"}, at_half(metrics.accuracy_score), 1),
    ({"measure": "recall"}, at_half(metrics.recall_score), 1),
    ({"measure": "fpr"}, lambda rows, model: 1 - at_half(metrics.recall_score, pos_label=0)(rows, model), -1),
    ({"measure": "f1"}, at_half(metrics.f1_score), 1),
    ({"measure": "mcc"}, at_half(metrics.matthews_corrcoef), 1),
    ({"measure": "cost", "costs": "fn=amount,fp=10", "goal": "cost"}, lowest_cost, -1),
]


def shares(rows: pd.DataFrame, model: str) -> np.ndarray:
    return rows[[f"{model}_{kind}" for kind in CLASSES]].to_numpy()


def of_classes(function: Callable[..., float], **options: object) -> Measure:
    return lambda rows, model: function(
        rows.label, np.array(CLASSES)[shares(rows, model).argmax(axis=1)], **options
    )


def of_shares(function: Callable[..., float], **options: object) -> Measure:
    return lambda rows, model: function(rows.label, shares(rows, model), **options)


MANY: list[tuple[str, Measure, int]] = [
    ("accuracy", of_classes(metrics.accuracy_score), 1),
    ("macro_f1", of_classes(metrics.f1_score, average="macro"), 1),
    ("macro_precision", of_classes(metrics.precision_score, average="macro"), 1),
    ("macro_recall", of_classes(metrics.recall_score, average="macro"), 1),
    ("macro_auc", of_shares(metrics.roc_auc_score, multi_class="ovr"), 1),
    ("hand_till_auc", of_shares(metrics.roc_auc_score, multi_class="ovo"), 1),
    ("log_loss", of_shares(metrics.log_loss), -1),
]


def gain(rows: pd.DataFrame, measure: Measure, sign: int) -> float:
    return float(sign * (measure(rows, "new") - measure(rows, "old")))


def bootstrap_error(rows: pd.DataFrame, units: pd.Series, measure: Measure, sign: int) -> float:
    random = np.random.default_rng(1)
    members = list(rows.groupby(units.to_numpy()).indices.values())
    draws = (random.integers(0, len(members), len(members)) for _ in range(600))
    samples = (rows.iloc[np.concatenate([members[unit] for unit in draw])] for draw in draws)
    return float(np.std([gain(sample, measure, sign) for sample in samples], ddof=1))


def binary_cases() -> list[dict[str, Any]]:
    rows, cases = pd.read_csv(FOLDER / "weighted.csv"), []
    designs = [
        ({}, 1.0, rows.index.to_series()),
        ({"weight": "share", "cluster": "visit_of"}, rows.share, rows.visit_of),
    ]
    for design, weights, units in designs:
        rows["w"] = weights
        for options, measure, sign in BINARY:
            wanted: dict[str, Any] = {
                "gain": gain(rows, measure, sign),
                "baseline_value": measure(rows, "old"),
            }
            # A goal chooses on all rows, so a group's own lowest cost is not its cost.
            if "goal" not in options:
                wanted["groups"] = [{"gain": gain(own, measure, sign)} for _, own in rows.groupby("ward")]
            options = {"baseline": "prob_old", "group": "ward", **(design or {"independent": ""}), **options}
            error = bootstrap_error(rows, units, measure, sign)
            cases.append(
                {"file": "weighted", "options": options, "wanted": {"verdicts": [wanted]}, "error": error}
            )
    positive, negative = (rows.prob_old[rows.label == label] for label in [1, 0])
    model = {"ks": stats.ks_2samp(positive, negative).statistic}
    model["gini"] = stats.somersd(rows.label, rows.prob_old).statistic
    return [*cases, {"file": "weighted", "options": {"score": "prob_old"}, "wanted": {"models": [model]}}]


def class_cases() -> list[dict[str, Any]]:
    rows, cases = pd.read_csv(FOLDER / "class-scores.csv"), []
    folds = [own for _, own in rows.groupby("fold")]
    for name, measure, sign in MANY:
        options = {"baseline": "old", "measure": name}
        pooled = {"verdicts": [{"gain": gain(rows, measure, sign)}]}
        error = bootstrap_error(rows, rows.index.to_series(), measure, sign)
        cases.append(
            {"file": "classes", "options": {**options, "ignore": "fold"}, "wanted": pooled, "error": error}
        )
        gains = np.array([gain(own, measure, sign) for own in folds])
        ends = stats.t.interval(0.95, 4, gains.mean(), np.sqrt((1 / 5 + 1 / 4) * gains.var(ddof=1)))
        verdict = {"gain": gains.mean(), "gain_ci": list(ends), "test": "corrected_t"}
        cases.append({"file": "classes", "options": options, "wanted": {"verdicts": [verdict]}})

    def table(model: str) -> dict[str, Any]:
        accuracy = MANY[0][1]
        of_folds = [accuracy(own, model) for own in folds]
        interval = stats.binomtest(round(300 * accuracy(rows, model)), 300).proportion_ci(method="wilson")
        spread = {"mean": np.mean(of_folds), "sd": np.std(of_folds, ddof=1)}
        return {
            "classes": {"accuracy_ci": list(interval), "log_loss": MANY[-1][1](rows, model), "folds": spread}
        }

    return [
        *cases,
        {"file": "classes", "options": {}, "wanted": {"models": [table(model) for model in MODELS]}},
    ]


if __name__ == "__main__":
    write_files()
    lines = ",\n".join(json.dumps(case) for case in binary_cases() + class_cases())
    (ROOT / "tests/fixtures/verdicts.json").write_text(f'{{"cases": [\n{lines}\n]}}\n')
