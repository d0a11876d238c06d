// A hundred million rows through DuckDB and Spark, and their count tables through the command. Spark needs Java.
import path from "node:path";
import { pythonWith } from "../scripts/peers.js";
import { cache, run } from "../scripts/run.js";

run(pythonWith("bench", ["duckdb", "pyspark"]) ?? "python3", [
  "bench/scale.py",
  path.join(cache, "bench", "scale"),
]);
