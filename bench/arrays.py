"""Times `roc_explorer.report` beside its peers in one process, and prints the rows of the table as JSON."""

import json
import statistics
import sys
import time
import warnings
from collections.abc import Callable

import numpy as np
import polars as pl
import rapidstats
import scors
from roc_explorer import report
from sklearn.metrics import roc_auc_score

TURNS = 15
Work = Callable[[], float]


def race(work: str, ours: Work, peers: dict[str, Work]) -> list[tuple[str, float, str, float]]:
    """They take turns, so that a busy moment falls on all alike. The first turn is not counted."""
    turns = []
    for _ in range(TURNS + 1):
        times, aucs = [], []
        for run in [ours, *peers.values()]:
            start = time.perf_counter()
            aucs.append(run())
            times.append(time.perf_counter() - start)
        if np.ptp(aucs) > 1e-6:
            sys.exit(f"The results differ: {aucs}")
        turns.append(times)
    own, *others = map(statistics.median, zip(*turns[1:], strict=True))
    return [(work, own, name, theirs) for name, theirs in zip(peers, others, strict=True)]


def first_auc(*arguments: object, **options: object) -> float:
    return report(*arguments, **options).json["models"][0]["auc"]


def one_model(work: str, y: np.ndarray, scores: np.ndarray) -> list[tuple[str, float, str, float]]:
    # These two peers get the labels in the types that they need, outside their time.
    flags = y == y.max()
    peers = {
        "roc_auc_score": lambda: roc_auc_score(y, scores),
        "scors": lambda: scors.roc_auc(flags.view(np.uint8), scores),
        "rapidstats": lambda: rapidstats.metrics.roc_auc(flags, scores),
    }
    return race(work, lambda: first_auc(y, scores), peers)


def from_file(path: str) -> float:
    table = pl.read_csv(path)
    return [rapidstats.metrics.roc_auc(table["label"], table[model]) for model in "ab"][0]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    [path] = sys.argv[1:]
    y, a, b = (column.to_numpy() for column in pl.read_csv(path).select("label", "a", "b"))
    one = {"our one model": lambda: first_auc(y, a)}
    rows = [
        *one_model("One model, 1M rows", y, a),
        *race("Two models, with DeLong's test", lambda: first_auc(y, {"a": a, "b": b}), one),
        *one_model("One model in float32", y, a.astype(np.float32)),
        *one_model("One model with two decimals", y, a.round(2)),
        *one_model("One model, 1,000 rows", y[:1000], a[:1000]),
        *race(
            "Two models from a CSV file",
            lambda: first_auc(path),
            {"Polars + rapidstats": lambda: from_file(path)},
        ),
    ]
    print(json.dumps(rows))
