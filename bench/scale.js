// A hundred million rows through DuckDB and Spark, and their count tables through the command. Spark needs Java.
import path from "node:path";
import { pythonWith } from "../scripts/python.js";
import { cache, run, stop } from "../scripts/run.js";

run(pythonWith("duckdb", "pyspark") ?? stop("The benchmark needs Python 3.10 or later."), [
  "bench/scale.py",
  path.join(cache, "bench", "scale"),
]);
