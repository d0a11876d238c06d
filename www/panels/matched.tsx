import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Mcnemar, Settings, ThresholdLink, Vocabulary } from "../core/core.ts";
import { allFollowGoal, withGoal, withReplacedRestored } from "../state/thresholds.ts";
import { Details, Select } from "../widgets/controls.tsx";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { useAnswers, viewsOf } from "../widgets/use-answers.ts";
import { Matrix } from "./matrix.tsx";
import { RowPages } from "./rows.tsx";
import "./matched.css";

type Matching = ThresholdLink | "goal" | "";

function withMatching(settings: Settings, matching: Matching): Settings {
  if (matching === "goal") return withGoal(settings);
  return matching || settings.link ? { ...settings, link: matching || null } : withReplacedRestored(settings);
}

function linksIn({ tpr, fpr }: Vocabulary): [Matching, string][] {
  return [
    ["", "their own thresholds"],
    ["fpr", `equal ${fpr}`],
    ["tpr", `equal ${tpr}`],
    ["flagged", "equal shares predicted positive"],
    ["score", "the same score"],
    ["goal", "their thresholds for the goal"],
  ];
}

function Discordant({ test, side }: { test: Mcnemar; side: number }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const label = `Rows that only ${usePanel().settings.models[test.pair[side] ?? 0]?.name} gets right`;
  return (
    <Details summary={label} isOpen={isOpen} onToggle={setIsOpen}>
      {isOpen && (
        <RowPages label={label} selection={{ discordant: { test, side } }} file="discordant-rows.csv" />
      )}
    </Details>
  );
}

/** Two models' confusion matrices stand side by side, above the cases that only one of them gets right. */
export function Matched({ test }: { test: Mcnemar }): JSX.Element {
  const { query, rows, settings, point: selectedPoint, words, change } = usePanel();
  const [task, names] = [useAnswers(rows, [{ mcnemar: test }]), useQuery("short_names")];
  const [found] = viewsOf("mcnemar", task.answers, query, settings);
  const matrixOf = (model: number): JSX.Element => {
    const point = model === settings.selected ? selectedPoint : query("point", settings, model);
    const caption = `At ${point.threshold}: ${names[model]}`;
    return (
      <div key={model}>
        <Matrix point={point} caption={caption} />
      </div>
    );
  };
  return (
    <section class="flow">
      <h2>
        Hold the models at{" "}
        <Select
          label="Hold the models at"
          value={settings.link ?? (allFollowGoal(settings, test.pair) ? "goal" : "")}
          options={linksIn(words)}
          onChange={(matching) => change((settings) => withMatching(settings, matching))}
        />
      </h2>
      <div class="side-by-side">{test.pair.map(matrixOf)}</div>
      <Pending task={task} action="Compare the cases">
        {found?.by_class.map((sentence) => (
          <p key={sentence} data-value="mcnemar-class">
            {sentence}
          </p>
        ))}
        <p data-value="mcnemar">{found?.overall}</p>
      </Pending>
      {!task.refusal && [0, 1].map((side) => <Discordant key={side} test={test} side={side} />)}
    </section>
  );
}
