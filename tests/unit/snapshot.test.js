import { expect, test } from "vitest";
import * as to from "../../www/session/snapshot.ts";

const open = { loaded: { files: ["open.csv"] } };
const error = { message: "Which column holds the true class?", question: { columns: ["a.csv:grade"] } };
const refusal = { error, loaded: { files: ["a.csv"] }, previews: [], plan: { choices: {} } };
const LOADING = { kind: "loading", text: "Reading a.csv" };
const OPEN = to.evaluated(to.EMPTY, open);
const kinds = ({ analysis, work, notice }) => [analysis.kind, work.kind, notice.kind];

test("the first example starts only where nothing is open", () => {
  const starting = to.withStarting(to.EMPTY, true);
  expect(kinds(starting)).toEqual(["starting", "idle", "none"]);
  expect(to.withStarting(starting, false)).toEqual(to.EMPTY);
  for (const isStarting of [true, false]) expect(to.withStarting(OPEN, isStarting)).toBe(OPEN);
});

test("a failure or a refusal ends the work, and keeps the open analysis", () => {
  const busy = to.withWork(OPEN, LOADING);
  expect(to.failed(busy, error)).toEqual({ ...OPEN, notice: { kind: "failed", error } });
  expect(to.refused(busy, refusal)).toEqual({ ...OPEN, notice: { kind: "refused", ...refusal } });
});

test("a question stays while its answer is tried, and goes when that gives a result", () => {
  const trying = to.withWork(to.refused(to.EMPTY, refusal), LOADING);
  expect(kinds(trying)).toEqual(["none", "loading", "refused"]);
  expect(to.evaluated(trying, open)).toEqual(OPEN);
});

test("new work clears a failure, but the end of work does not", () => {
  const failure = to.failed(OPEN, error);
  expect(kinds(to.withWork(failure, LOADING))).toEqual(["open", "loading", "none"]);
  expect(to.withWork(failure, to.IDLE)).toEqual(failure);
});

test("dropped files outlast a change to the analysis, but not a report that waits for its files", () => {
  const dropped = to.withDropped(OPEN, ["b.csv"]);
  expect(to.evaluated(to.withWork(dropped, LOADING), open)).toEqual(dropped);
  expect(to.withAwaited(dropped, undefined)).toEqual(dropped);
  expect(to.withAwaited(dropped, { given: [] }).notice.kind).toBe("none");
});

test("a note needs an open analysis, outlasts its changes, and goes with it", () => {
  const note = { text: "These are the link's settings." };
  expect(to.withNote(to.EMPTY, note)).toBe(to.EMPTY);
  const changed = to.evaluated(to.withNote(OPEN, note), { ...open });
  expect(changed.analysis.note).toBe(note);
  expect(to.withOpen(changed, undefined)).toEqual(to.EMPTY);
});

test("cancelling keeps only the analysis and the settings that wait for their files", () => {
  const waiting = to.withAwaited(OPEN, { given: [] });
  const crowded = to.withWork(to.refused(to.withNote(waiting, { text: "Note" }), refusal), LOADING);
  expect(to.cancelled(crowded)).toEqual(waiting);
});

test("only an error can be tried again", () => {
  expect(to.retried(OPEN)).toBe(OPEN);
  expect(to.retried(to.failed(OPEN, error))).toEqual({ ...OPEN, attempts: 1 });
});

test("a refused change shows its columns only if their words need an order", () => {
  const shows = (change) => to.showsRefusedColumns(to.refused(OPEN, { ...refusal, ...change }));
  const previews = [{ columns: [{ full_name: "a.csv:grade", words: ["low", "high"] }] }];
  expect([shows({}), shows(open), shows({ ...open, previews })]).toEqual([true, false, true]);
  expect(to.showsRefusedColumns(to.failed(OPEN, error))).toBe(false);
});
