"""Writes the rows of a score file in other shapes: `shapes.py SCORES.csv FOLDER`."""

import sys
from pathlib import Path

import numpy as np
import polars as pl

source, folder = pl.read_csv(sys.argv[1]), Path(sys.argv[2])
random, rows = np.random.default_rng(1), source.height

# Polars compresses with zstd, and pandas with Snappy.
source.write_parquet(folder / "zstd.parquet")
source.to_pandas().to_parquet(folder / "snappy.parquet")

unused = {f"x{at}": random.normal(size=rows) for at in range(30)}
unused |= {f"n{at}": random.integers(100_000, size=rows) for at in range(4)}
unused |= {f"c{at}": random.choice(["north", "east", "south", "west"], size=rows) for at in range(4)}
unused |= {f"t{at}": np.char.add("note ", random.integers(10**9, size=rows).astype(str)) for at in range(2)}
source.with_columns(**unused).write_parquet(folder / "wide.parquet")

with_ids = source.with_columns(id=np.char.add("case-", random.permutation(rows).astype(str)))
with_ids.select("id", "label", "a", "b").write_csv(folder / "ids.csv")
with_ids.select("id", "a", "b").write_csv(folder / "scores.csv")
with_ids.select("id", "label").sample(fraction=1, shuffle=True, seed=1).write_csv(folder / "truth.csv")

source.with_columns((pl.col("a", "b") * 100_000).cast(pl.Int64)).write_csv(folder / "whole.csv")

# A column named "note" has the same bytes to read, but gives no clusters.
numbers = random.integers(rows // 8, size=rows)
for order, values in {"sorted": np.sort(numbers), "shuffled": numbers}.items():
    for name in ["patient", "note"]:
        column = pl.Series(name, np.char.add("P", values.astype(str)))
        source.with_columns(column).write_csv(folder / f"scores-{name}-{order}.csv")

described = source.with_columns(
    site=np.char.add("s", random.integers(20, size=rows).astype(str)),
    ward=np.char.add("W", numbers.astype(str)),
    part=random.choice(["first", "second"], size=rows),
)
described.write_csv(folder / "described.csv")
source.head(100_000).with_columns(fold=np.arange(100_000) % 10_000).write_csv(folder / "folds.csv")
