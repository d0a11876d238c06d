// tests/exports/quiz.test.js checks the answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, run } from "./command.js";

const bank = (...args) => run(["quiz", "--format", "moodle", ...args]).stdout.split("\n<question ");

test("a seed fixes the bank, and a larger one holds the questions of a smaller one", () => {
  const [one, two, other] = [
    bank("--variants", "1"),
    bank("--variants=2", "--seed", "1"),
    bank("--variants=1", "--seed=2"),
  ];
  const isIn = (bank) => (question) => bank.some((own) => own.startsWith(question.replace("</quiz>\n", "")));
  assert.deepEqual([one.length, two.length], [31, 46]);
  assert.ok(one.every(isIn(two)));
  assert.equal(one.filter(isIn(other)).length, 16, "only the opening and the categories are the same");
});

test("a bad call of quiz is refused with its cause", () => {
  for (const [args, message] of [
    ["", /--format must be moodle or qti/],
    ["--format qti --variants 101", /--variants must be a whole number from 1 to 100/],
    ["--format qti --seed 1.5", /--seed must be a whole number/],
    ["--format qti --json", /no option --json/],
    ["--format qti bank.zip", /takes no file/],
  ])
    assertRefused(["quiz", ...args.split(" ").filter(Boolean)], message);
});
