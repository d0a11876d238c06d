// Built as a script of its own, which rows.ts imports when a file needs it.
import * as reader from "../files/workbook.ts";

Reflect.set(self, "workbookReader", reader);
