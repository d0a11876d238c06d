import { readFileSync } from "node:fs";
import { isInputError, messageOf } from "../www/core.ts";
import { explain, parseCall } from "./arguments.ts";
import { HELP } from "./help.ts";
import { report } from "./report.ts";
import { serve } from "./serve.ts";
import { PACKAGE } from "./site.ts";

async function main(args: string[]): Promise<void> {
  const call = parseCall(args);
  if (call.task === "help") console.log(HELP);
  if (call.task === "version") console.log(JSON.parse(readFileSync(PACKAGE, "utf8")).version);
  if (call.task === "report") await report(call);
  if (call.task === "serve") await serve(call.files, call.port);
}

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

main(process.argv.slice(2)).catch((thrown: unknown) => {
  console.error(
    `roc-explorer: ${isInputError(thrown) ? explain(thrown) : `internal error: ${messageOf(thrown)}`}`,
  );
  process.exitCode = isInputError(thrown) ? 2 : 1;
});
