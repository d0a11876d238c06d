import { readFileSync } from "node:fs";
import { isInputError, messageOf } from "../www/core/core.ts";
import { explain, HELP, portOf, splitArguments } from "./arguments.ts";
import { clearProgress } from "./progress.ts";
import { printReport } from "./report.ts";
import { PACKAGE } from "./site.ts";

async function main(args: string[]): Promise<void> {
  if (args.includes("--help") || args.includes("-h")) return console.log(HELP);
  if (args.includes("--version")) return console.log(JSON.parse(readFileSync(PACKAGE, "utf8")).version);
  if (args[0] === "report") return printReport(args);
  if (args[0] === "quiz") return (await import("./quiz.ts")).printQuiz(args.slice(1));
  const { files, flags } = splitArguments(args);
  return (await import("./serve.ts")).serveSite(files, portOf(flags));
}

// A program such as `head` may close the pipe early, which is not an error.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? undefined : 3),
);

main(process.argv.slice(2)).catch((thrown: unknown) => {
  clearProgress();
  const message = isInputError(thrown) ? explain(thrown) : `internal error: ${messageOf(thrown)}`;
  console.error(`roc-explorer: ${message}`);
  process.exitCode = isInputError(thrown) ? 2 : 3;
});
