"""Times one peer on one file, once it is warm, and prints the seconds and the AUCs as JSON."""

import json
import sys
import time

import numpy as np
import pandas as pd
import polars as pl
import rapidstats
from fairlearn import metrics as fair
from scipy.special import logit
from sklearn import isotonic, linear_model, metrics


def scikit_learn(path: str) -> list[float]:
    table = pd.read_csv(path)
    return [metrics.auc(*metrics.roc_curve(table["label"], table[model])[:2]) for model in "ab"]


def polars(path: str) -> list[float]:
    table = pl.read_csv(path)
    return [rapidstats.metrics.roc_auc(table["label"], table[model]) for model in "ab"]


def ranks(path: str) -> list[float]:
    table = pl.read_csv(path)
    is_positive = table["label"].to_numpy() == 1

    def auc(scores: np.ndarray) -> float:
        order = np.argsort(scores)
        firsts = np.flatnonzero(np.diff(scores[order], prepend=np.nan) != 0)
        sizes = np.diff(firsts, append=len(scores))
        midranks = np.repeat(firsts + (sizes + 1) / 2, sizes)
        positives = int(is_positive.sum())
        pairs = midranks[is_positive[order]].sum() - positives * (positives + 1) / 2
        return pairs / (positives * (len(scores) - positives))

    return [auc(table[model].to_numpy()) for model in "ab"]


def searches(path: str) -> list[float]:
    """Sorts each class alone, which is quicker than ranking all the rows."""
    table = pl.read_csv(path)
    is_positive = table["label"].to_numpy() == 1

    def auc(scores: np.ndarray) -> float:
        positives, negatives = np.sort(scores[is_positive]), np.sort(scores[~is_positive])
        pairs = sum(np.searchsorted(negatives, positives, side).sum() for side in ("left", "right"))
        return pairs / (2 * len(positives) * len(negatives))

    return [auc(table[model].to_numpy()) for model in "ab"]


def bootstrap(table: pl.DataFrame) -> list[float]:
    low, _, high = rapidstats.Bootstrap(iterations=2000, seed=1).roc_auc(table["label"], table["a"])
    return [low, high]


def fairlearn(table: pl.DataFrame) -> list[float]:
    rates = {
        "tpr": fair.true_positive_rate,
        "fpr": fair.false_positive_rate,
        "precision": metrics.precision_score,
        "selection": fair.selection_rate,
    }
    label, score, site = (table[name].to_numpy() for name in ("label", "a", "site"))
    frame = fair.MetricFrame(metrics=rates, y_true=label, y_pred=score >= 0.5, sensitive_features=site)
    return list(frame.by_group["tpr"])


def calibration(table: pl.DataFrame) -> list[float]:
    label, score = table["label"].to_numpy(), table["a"].to_numpy()
    isotonic.IsotonicRegression().fit(score, label)
    line = linear_model.LogisticRegression(C=float("inf"), tol=1e-8).fit(logit(score)[:, None], label)
    return [line.coef_[0, 0], metrics.brier_score_loss(label, score)]


if __name__ == "__main__":
    name, path = sys.argv[1:]
    from_file = {"scikit-learn": scikit_learn, "polars": polars, "ranks": ranks, "searches": searches}
    work = (from_file | {"bootstrap": bootstrap, "fairlearn": fairlearn, "calibration": calibration})[name]
    given = path if name in from_file else pl.read_csv(path)
    if name in from_file:
        # The first call pays for lazy imports and thread pools.
        work(given)
    start = time.perf_counter()
    values = work(given)
    print(json.dumps({"seconds": time.perf_counter() - start, "values": values}))
