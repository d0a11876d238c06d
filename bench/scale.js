// A hundred million rows through DuckDB and Spark, and their count tables through the command. Spark needs Java.
import path from "node:path";
import { cache, run } from "../scripts/run.js";
import { pythonWith } from "./peers.js";

run(pythonWith(["duckdb", "pyspark"]), ["bench/scale.py", path.join(cache, "bench", "scale")]);
