"""Runs the two recipes of docs/speed.md as they stand there, and checks the count tables that they write."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
from pyspark.sql import SparkSession

ROOT = Path(__file__).resolve().parent.parent
ROWS = 100_000_000
THRESHOLDS = ["0.03125", "0.5", "0.87654"]
CELLS = {
    "tp": "label = 1 AND score >= {0}",
    "fn": "label = 1 AND score < {0}",
    "fp": "label = 0 AND score >= {0}",
    "tn": "label = 0 AND score < {0}",
}


def recipe(language: str) -> str:
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs/speed.md").read_text(), re.DOTALL)[0]


def make_rows() -> None:
    """2% are positive. A row's numbers come from hashes of its place, so that threads cannot change them."""
    duckdb.sql("CREATE MACRO uniform(row, k) AS (hash(3 * row + k)::DOUBLE + 1) / 2 ** 64")
    duckdb.sql("CREATE MACRO normal(row) AS sqrt(-2 * ln(uniform(row, 1))) * cos(2 * pi() * uniform(row, 2))")
    duckdb.sql(f"""
        COPY (
            SELECT (uniform(range, 0) < 0.02)::INT AS label,
                1 / (1 + exp(3 - 1.8 * label - normal(range))) AS score
            FROM range({ROWS})
        ) TO 'unfinished.parquet'""")
    Path("unfinished.parquet").rename("scores.parquet")


def report(files: list[Path], *options: str) -> dict[str, Any]:
    command = ["node", ROOT / "bin/roc-explorer.js", "report", *files, *options, "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["models"][0]


def check(engine: str, group: Callable[[], list[Path]], first_row: Callable[[str], Any]) -> None:
    start = time.perf_counter()
    files = group()
    grouped = time.perf_counter()
    report(files)
    opened = time.perf_counter()
    for threshold in THRESHOLDS:
        cells = ", ".join(f"count_if({test.format(threshold)})" for test in CELLS.values())
        point = report(files, "--threshold", threshold)["point"]
        own, ours = list(first_row(f"SELECT {cells} FROM scores")), [point[cell] for cell in CELLS]
        if own != ours or sum(ours) != ROWS:
            sys.exit(f"At {threshold}, {engine} counts {own}, and its count table gives {ours}.")
    lines = sum(len(file.read_text().splitlines()) - 1 for file in files)
    print(f"{engine}: {lines:,} lines in {grouped - start:.1f} s, reported in {opened - grouped:.1f} s")
    print(f"Its own counts are the same at {', '.join(THRESHOLDS)}.")


def with_duckdb() -> list[Path]:
    duckdb.sql(recipe("sql"))
    return [Path("counts.csv")]


def with_spark(spark: SparkSession) -> list[Path]:
    shutil.rmtree("counts", ignore_errors=True)
    exec(recipe("python"), {"spark": spark})
    return sorted(Path("counts").glob("part-*.csv"))


def show_rounding() -> None:
    (exact,) = duckdb.sql(f"""
        SELECT (sum(place) - count(*) * (count(*) + 1) / 2) / count(*) / ({ROWS} - count(*))
        FROM (SELECT label, row_number() OVER (ORDER BY score) AS place FROM scores)
        WHERE label = 1""").fetchall()[0]
    print(f"AUC from the ranks of all rows: {exact:.10f}")
    for decimals in (1, 2, 3, 5):
        duckdb.sql(recipe("sql").replace("1e5", f"1e{decimals}"))
        print(f"{decimals} decimals move it by {report([Path('counts.csv')])['auc'] - exact:.1e}")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    os.chdir(sys.argv[1])
    duckdb.sql("SET enable_progress_bar = false; SET memory_limit = '3GB'")
    if not Path("scores.parquet").exists():
        make_rows()
    duckdb.sql("CREATE VIEW scores AS FROM 'scores.parquet'")
    check(f"DuckDB {duckdb.__version__}", with_duckdb, lambda query: duckdb.sql(query).fetchall()[0])
    show_rounding()
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    session = SparkSession.builder.master("local[*]").config("spark.ui.enabled", "false").getOrCreate()
    session.read.parquet("scores.parquet").createTempView("scores")
    check(f"Spark {session.version}", lambda: with_spark(session), lambda query: session.sql(query).first())
