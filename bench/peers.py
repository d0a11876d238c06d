"""Times one peer on one file, once it is warm, and prints the seconds and the AUCs as JSON."""

import json
import sys
import time

import pandas as pd
import polars as pl
import rapidstats
from sklearn import metrics


def scikit_learn(path: str) -> list[float]:
    table = pd.read_csv(path)
    return [metrics.auc(*metrics.roc_curve(table["label"], table[model])[:2]) for model in "ab"]


def polars(path: str) -> list[float]:
    table = pl.read_csv(path)
    return [rapidstats.metrics.roc_auc(table["label"], table[model]) for model in "ab"]


def bootstrap(table: pl.DataFrame) -> list[float]:
    low, _, high = rapidstats.Bootstrap(iterations=2000, seed=1).roc_auc(table["label"], table["a"])
    return [low, high]


if __name__ == "__main__":
    name, path = sys.argv[1:]
    work = {"scikit-learn": scikit_learn, "polars": polars, "bootstrap": bootstrap}[name]
    given = pl.read_csv(path) if work is bootstrap else path
    if work is not bootstrap:
        # The first call pays for lazy imports and thread pools.
        work(given)
    start = time.perf_counter()
    values = work(given)
    print(json.dumps({"seconds": time.perf_counter() - start, "values": values}))
