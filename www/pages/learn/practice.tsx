import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Exercise } from "../../core/core.ts";
import { Curve } from "../../panels/curves.tsx";
import { isWhole } from "../../state/guards.ts";
import { linkTo, type Route } from "../../state/route.ts";
import { withModel } from "../../state/state.ts";
import { Button } from "../../widgets/controls.tsx";
import { Table } from "../../widgets/table.tsx";
import { useLoaded } from "../../widgets/use-async.ts";
import { CopyLink, TeachNav, visited } from "../teach/teach-nav.tsx";
import { NumberAnswer, type Verdict, VerdictText, verdictOf } from "./check.tsx";
import { FixedPanels } from "./fixed-panels.tsx";
import { PageNav } from "./present-link.tsx";
import { newSession } from "./stage.ts";
import type { PageProps } from "./stage-link.ts";
import "./practice.css";

type Sheet = ReturnType<typeof sheetOf>;

const CELLS = { tp: "True positives", fn: "False negatives", fp: "False positives", tn: "True negatives" };
const RATES = { tpr: "True positive rate", fpr: "False positive rate", precision: "Precision", f1: "F1" };
const AUC = { auc: "AUC" };
const MOVES = {
  Up: "a positive case, which raises the true positive rate",
  Right: "a negative case, which raises the false positive rate",
  Diagonal: "a positive and a negative case, which no threshold can separate",
};

type Direction = keyof typeof MOVES;

const directionOf = ([, up, right]: Exercise["moves"][0]): Direction =>
  up && right ? "Diagonal" : up ? "Up" : "Right";

function sheetOf(held: Awaited<ReturnType<typeof newSession>>, seed: number) {
  const [exercise, summary] = held.query("practice", seed);
  const at = (score?: number) =>
    withModel(held.query("starting_settings"), 0, {
      threshold: score ? { typed: String(score) } : "none",
      origin: "manual",
    });
  const mark = (name: string, typed: string) => held.query("mark", at(exercise.threshold), name, typed);
  return { ...held, ...exercise, summary, at, mark };
}

function Numbers({ sheet, questions }: { sheet: Sheet; questions: Record<string, string> }): JSX.Element {
  const [verdicts, setVerdicts] = useState<Record<string, Verdict>>({});
  const answer = (name: string, typed: string): void =>
    setVerdicts({ ...verdicts, [name]: verdictOf(sheet.mark(name, typed)) });
  return (
    <div class="numbers">
      {Object.entries(questions).map(([name, label]) => (
        <div key={name}>
          <span>{label}</span>
          <NumberAnswer label={label} onAnswer={(typed) => answer(name, typed)} />
          <p aria-live="polite" data-value={`mark-${name}`}>
            <VerdictText verdict={verdicts[name]} />
          </p>
        </div>
      ))}
    </div>
  );
}

function Trace({ sheet, moves }: { sheet: Sheet; moves: number }): JSX.Element {
  const settings = useMemo(() => sheet.at(sheet.moves[moves - 1]?.[0]), [moves]);
  return (
    <FixedPanels shown={{ ...sheet, settings }}>
      <Curve chart="trace" label={`ROC curve after ${moves} of ${sheet.moves.length} moves.`} />
    </FixedPanels>
  );
}

function Drawing({ sheet }: { sheet: Sheet }): JSX.Element {
  const [[moves, verdict], set] = useState<[number, Verdict?]>([0]);
  const next = sheet.moves[moves];
  const take = (direction: string): void => {
    if (!next) return;
    const [isRight, isLast] = [direction === directionOf(next), moves + 1 === sheet.moves.length];
    const reason = `${isRight ? "The" : "The highest remaining"} score, ${next[0]}, belongs to ${MOVES[directionOf(next)]}.`;
    set([
      moves + Number(isRight),
      { isRight, reason: isRight && isLast ? "The curve is complete." : reason },
    ]);
  };
  return (
    <>
      <p class="options on-screen">
        {Object.keys(MOVES).map((direction) => (
          <Button key={direction} disabled={!next} onClick={() => take(direction)}>
            {direction}
          </Button>
        ))}
      </p>
      <p class="on-screen move" aria-live="polite" data-value="mark-curve">
        <VerdictText verdict={verdict} />
      </p>
      <div class="on-screen">
        <Trace sheet={sheet} moves={moves} />
      </div>
      <div class="on-paper">
        <Trace sheet={sheet} moves={0} />
      </div>
    </>
  );
}

function Worksheet({ sheet, seed }: { sheet: Sheet; seed: number }): JSX.Element {
  const rows = sheet.cases.map(([score, isPositive]) => [
    score.toFixed(2),
    isPositive ? "positive" : "negative",
  ]);
  return (
    <div class="worksheet">
      <section class="card">
        <h2>Exercise {seed}</h2>
        <Table headings={["Score", "True class"]} rows={rows} />
      </section>
      <section class="card flow">
        <h2>
          1. Fill in the confusion matrix. A case is predicted positive if its score is at least{" "}
          {sheet.threshold}.
        </h2>
        <Numbers sheet={sheet} questions={CELLS} />
        <h2>2. Compute these metrics at that threshold.</h2>
        <Numbers sheet={sheet} questions={RATES} />
      </section>
      <section class="card flow">
        <h2>3. Draw the ROC curve. Take the scores from the highest to the lowest.</h2>
        <Drawing sheet={sheet} />
        <h2>4. Compute the area under the curve (AUC).</h2>
        <Numbers sheet={sheet} questions={AUC} />
      </section>
    </div>
  );
}

function AnswerKey({ sheet, seed }: { sheet: Sheet; seed: number }): JSX.Element {
  const questions = Object.entries({ ...CELLS, ...RATES, ...AUC });
  const solutions = questions.map(([name, label]) => [label, sheet.mark(name, "")?.solution]);
  return (
    <section class="card key-sheet">
      <div>
        <h2>Answer key for exercise {seed}</h2>
        <Table headings={["Question", "Answer"]} rows={solutions} />
        <p>The curve: {sheet.moves.map(directionOf).join(", ").toLowerCase()}.</p>
      </div>
      <Trace sheet={sheet} moves={sheet.moves.length} />
    </section>
  );
}

/** Only the lecturer's link has the key, and the student's page does not lead to it. */
export function PracticePage({
  store,
  route,
}: PageProps & { route: Route & { page: "practice" } }): JSX.Element {
  const [{ host }, { page, seed: linked, key: hasKey, ...address }] = [store, route];
  const seed = isWhole(Number(linked), 1, 1e9) ? Number(linked) : 1;
  const { value: sheet } = useLoaded(async () => sheetOf(await newSession(), seed));
  const forStudent: Route = { page, seed: String(seed) };
  if (hasKey) visited.seed = String(seed);
  const controls = (
    <>
      <Button onClick={() => host.go({ ...route, seed: String(seed + 1) })}>New exercise</Button>
      {hasKey && (
        <>
          <CopyLink text="Copy the student's link" host={host} route={forStudent} />
          <a class="button" href={linkTo(forStudent)}>
            Open the student's page
          </a>
        </>
      )}
      <Button onClick={() => print()}>{hasKey ? "Print with the key" : "Print"}</Button>
    </>
  );
  return (
    <>
      {hasKey && <TeachNav page={page} address={address} />}
      <article class="flow lesson practice">
        <PageNav store={store} route={route} label={hasKey ? "Homework" : "Practice"} controls={controls}>
          {hasKey
            ? "This page is the lecturer's, with the key at its end. The student's page and printout have none."
            : "Answer with a number, a percentage or a calculation. This page's link always gives the same exercise."}
        </PageNav>
        <p class="on-paper">Name:</p>
        {sheet && <Worksheet sheet={sheet} seed={seed} />}
        {sheet && hasKey && <AnswerKey sheet={sheet} seed={seed} />}
      </article>
    </>
  );
}
