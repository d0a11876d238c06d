// Built as a script of its own, which rows.ts imports when a file needs it.
import * as reader from "../files/parquet.ts";

Reflect.set(self, "parquetReader", reader);
