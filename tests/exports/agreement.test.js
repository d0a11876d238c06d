// For random data and settings, the two scripts give the report's numbers, or name what they leave out.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { file, ROOT, run, scratch } from "../command/command.js";
import { randomAnalysis, seeds } from "../unit/random-analysis.js";
import { assertClose, numbersAfter, printedBy } from "./programs.js";

const ANALYSES = seeds(80).map((seed) => ({ ...randomAnalysis(seed), seed }));

/** The numbers below would differ if a script ignored one of these options. The last two only choose words. */
const FOLLOWED =
  "label positive role ignore count weight reverse higher where remove unpaired threshold pin choose-on level cluster independent calibration terms noun".split(
    " ",
  );

/** One process runs all the scripts, because its start takes longer than they do. */
const LANGUAGES = {
  r: [process.env.TEST_R, (path) => `cat("====\\n"); source("${path}", local = new.env())`],
  python: [process.env.TEST_PYTHON, (path) => `print("===="); __import__("runpy").run_path("${path}")`],
};

function expectAgreement(language, printed, { json: { models, comparisons, cluster }, run, choices }) {
  const expectNumbers = (name, wanted) =>
    assertClose(
      numbersAfter(name, printed),
      wanted.filter((value) => value !== undefined && value !== null),
    );
  expect(printed).toContain(`Positive class: outcome = ${choices.positive}.`);
  expectNumbers(
    "AUC",
    models.map(({ auc }) => auc),
  );
  expectNumbers(
    "TP, FN, FP, TN",
    models.map(({ point }) => point && [point.tp, point.fn, point.fp, point.tn]),
  );
  expectNumbers(
    "Brier score",
    models.map(({ calibration }) => calibration?.brier),
  );
  expectNumbers(
    "O:E",
    models.map(({ calibration }) => calibration?.oe_ratio),
  );
  if (!run.settings.params.prevalence)
    expectNumbers(
      "Net benefit",
      models.map(({ calibration, point }) => calibration && point?.net_benefit),
    );
  for (const [name] of run.flags.filter(([name]) => !FOLLOWED.includes(name)))
    expect(printed).toMatch(new RegExp(`leaves out these options:.*--${name}\\b`));
  if (language === "python")
    return expectNumbers(
      "Average precision",
      models.map(({ average_precision }) => average_precision),
    );
  expectNumbers(
    cluster ? "Obuchowski interval" : "DeLong interval",
    models.map(({ auc_ci }) => auc_ci),
  );
  if (cluster && choices.paired === false)
    expect(printed.match(/leaves out their p/g) ?? []).toHaveLength(comparisons.length);
  else
    expectNumbers(
      `${choices.paired === false ? "Unpaired" : "Paired"} ${cluster ? "Obuchowski" : "DeLong"} p`,
      comparisons.map(({ p }) => p),
    );
}

for (const [language, [program, include]] of Object.entries(LANGUAGES)) {
  test(`the ${language} scripts of random analyses agree with their reports`, { skip: !program }, () => {
    const analyses = ANALYSES.filter(
      ({ summary }) => language === "python" || !summary.models[0].has_weights,
    );
    const scripts = analyses.map(({ query, settings, run, text, seed }) =>
      query("script", settings, language, [["scores.csv", file(`${seed}.csv`, text)]], run.flags),
    );
    expect(new Set(scripts.map((script) => /read[._]csv/.test(script))).size).toBe(2);
    const all = scripts.map((script, at) => include(file(`${at}.${language}`, script))).join("\n");
    const printed = printedBy(program, all).split("====").slice(1);
    expect(printed).toHaveLength(analyses.length);
    for (const [at, analysis] of analyses.entries())
      expect(() => expectAgreement(language, printed[at], analysis), `seed ${analysis.seed}`).not.toThrow();
  });
}

test("pdflatex compiles every table, within the width of the page", { skip: !process.env.TEST_LATEX }, () => {
  const latex = (...args) => run(["report", ...args, "--estimates", "latex"]).stdout;
  const characters = [
    [0x21, 0x17f],
    [0x391, 0x3c9],
    [0x410, 0x42f],
    [0x2010, 0x2030],
    [0x2200, 0x2270],
    [0x1f600, 0x1f602],
  ].flatMap(([from, to]) =>
    Array.from({ length: to - from + 1 }, (_, at) => String.fromCodePoint(from + at)),
  );
  const names = characters.join(" ").match(/.{1,190}/gsu);
  const tables = [
    ...ANALYSES.map(({ run }) => run.estimates.latex),
    latex(`${ROOT}/tests/fixtures/page/names.csv`, "--where", "arm!=<b>"),
    ...names.map((name) => latex(`${ROOT}/tests/fixtures/page/quote.csv`, `--name=${name}`)),
  ];
  for (const table of tables) expect(table).toContain("\\begin{tabular}");
  expect(tables[ANALYSES.length]).toMatch(/\$\\beta\$-hCG.*\$\\neq\$/s);
  file(
    "tables.tex",
    `\\documentclass{article}\n\\begin{document}\n${tables.join("\n\\newpage\n")}\n\\end{document}\n`,
  );
  const log = execFileSync(
    process.env.TEST_LATEX,
    ["-halt-on-error", "-interaction=nonstopmode", "tables.tex"],
    { cwd: scratch, encoding: "utf8" },
  );
  expect(log).toContain("Output written on tables.pdf");
  expect(log.match(/Overfull \\hbox.*\n.*/g)).toBeNull();
});
