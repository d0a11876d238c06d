// The calls whose output is frozen, and all that each of them writes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const CALLS = {
  plain: "three.csv --reverse distance",
  resampled:
    "three.csv --score forest --lower distance --goal min-tpr=0.8 --bootstrap 200 --validate kfold --partial-fpr 0.1:0.5 --level 0.9 --seed 5",
  costs:
    "three.csv --remove distance --name A --name B --goal cost --costs fn=5,tp=-1 --cell-weights tp=2,tn=0 --prevalence 0.1 --beta 3 --validate subsample --repeats 20 --train-share 0.5 --no-stratify --balance over --log-fpr",
  assured: "three.csv --score forest --goal max-fpr=0.2 --assure 0.9",
  unmet: "three.csv --score linear --goal min-tpr=0.99 --assure 0.95 --validate holdout",
  prespecified: "three.csv --score forest --score linear --threshold 0.45 --threshold none --prespecified",
  weighted: "weighted.csv --bootstrap 50",
  classes: "classes.csv",
  "one-class": "classes.csv --positive dog",
};

/** Gives the text of each output by its file name. `figures.txt` lists the names of the figures. */
export function outputsOf(call, command) {
  const folder = mkdtempSync(path.join(tmpdir(), "roc-explorer-"));
  const printed = (...more) => {
    const args = [command, "report", ...call.split(" "), ...more];
    const cwd = path.join(import.meta.dirname, "inputs");
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
    assert.equal(status, 0, stderr);
    return stdout;
  };
  const outputs = {
    "report.json": printed("--json"),
    "paragraph.txt": printed("--paragraph"),
    "text.txt": printed("--figures", folder, "--tables", folder),
  };
  const names = (ending) => readdirSync(folder).filter((name) => name.endsWith(ending));
  outputs["figures.txt"] = `${names(".svg").join("\n")}\n`;
  for (const name of names(".csv")) outputs[name] = readFileSync(path.join(folder, name), "utf8");
  rmSync(folder, { recursive: true });
  return outputs;
}
