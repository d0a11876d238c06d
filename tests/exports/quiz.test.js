// take_quiz.py answers each question with scikit-learn, from the text that a student gets.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "vitest";
import { COMMAND, file } from "../command/command.js";

const python = process.env.TEST_PYTHON;

test("both formats mark scikit-learn's answers as right, and keep a title as text", { skip: !python }, () => {
  const options = ["--variants", "12", "--seed", "7", "--title", '<b>R&D "1/2"</b>]]>\u0007é'];
  const banks = ["moodle", "qti"].map((format) =>
    file(
      format,
      execFileSync(process.execPath, [COMMAND, "quiz", "--format", format, ...options], { maxBuffer: 1e8 }),
    ),
  );
  const { titles, taken } = JSON.parse(
    execFileSync(python, [`${import.meta.dirname}/take_quiz.py`, ...banks]),
  );
  assert.deepEqual(taken, Array(15).fill(12));
  assert.deepEqual(titles, [
    "$course$/top/&lt;b>R&amp;D &quot;1//2&quot;&lt;//b>]]> é/Fill in a confusion matrix",
    '<b>R&D "1/2"</b>]]> é',
  ]);
});
