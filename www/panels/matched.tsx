import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Mcnemar, ThresholdLink } from "../core/core.ts";
import { Select } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { useAnswers, viewsOf } from "../widgets/use-answers.ts";
import { Matrix } from "./matrix.tsx";
import { Listed, useRowList } from "./rows.tsx";
import "./matched.css";

const LINKS: [ThresholdLink | "", string][] = [
  ["", "their own thresholds"],
  ["fpr", "equal FPR"],
  ["tpr", "equal TPR"],
  ["flagged", "an equal share flagged"],
  ["score", "the same score"],
  ["goal", "their points for the goal"],
];

function Discordant({ test, side }: { test: Mcnemar; side: number }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const label = `Rows that only ${usePanel().settings.models[test.pair[side] ?? 0]?.name} gets right`;
  const list = useRowList(isOpen ? { discordant: { test, side } } : undefined);
  return (
    <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>{label}</summary>
      <Listed label={label} {...list} />
    </details>
  );
}

/** Two models' confusion matrices stand side by side, above the cases that only one of them gets right. */
export function Matched({ test }: { test: Mcnemar }): JSX.Element {
  const { query, rows, settings, point: selectedPoint, set } = usePanel();
  const { answers, isDone, refusal } = useAnswers(rows, [{ mcnemar: test }]);
  const [found] = viewsOf("mcnemar", answers, query, settings);
  const matrixOf = (model: number): JSX.Element => {
    const point = model === settings.selected ? selectedPoint : query("point", settings, model);
    const caption = `At ${point.threshold}: ${settings.models[model]?.name}`;
    return (
      <div key={model}>
        <Matrix model={model} point={point} caption={caption} />
      </div>
    );
  };
  return (
    <section class="flow">
      <h2>
        Hold the models at{" "}
        <Select
          label="Hold the models at"
          value={settings.link ?? ""}
          options={LINKS}
          onChange={(link) => set({ link: link || null })}
        />
      </h2>
      <div class="side-by-side">{test.pair.map(matrixOf)}</div>
      <Pending isDone={isDone || refusal !== undefined}>
        {found?.by_class.map((sentence) => (
          <p key={sentence} data-value="mcnemar-class">
            {sentence}
          </p>
        ))}
        <p data-value="mcnemar">{found?.overall ?? refusal}</p>
      </Pending>
      {!refusal && [0, 1].map((side) => <Discordant key={side} test={test} side={side} />)}
    </section>
  );
}
