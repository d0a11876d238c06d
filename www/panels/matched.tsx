import type { JSX } from "preact";
import type { Mcnemar, Settings, ThresholdLink, Vocabulary } from "../core/core.ts";
import { allFollowGoal, withGoal, withReplacedRestored } from "../state/thresholds.ts";
import { Card } from "../widgets/card.tsx";
import { Select } from "../widgets/controls.tsx";
import { Details } from "../widgets/details.tsx";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { useAnswers, viewsOf } from "../widgets/use-answers.ts";
import { Matrix } from "./matrix.tsx";
import { RowPages } from "./row-pages.tsx";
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

function DiscordantRows({ test, side }: { test: Mcnemar; side: number }): JSX.Element {
  const label = `Rows that only ${usePanel().settings.models[test.pair[side] ?? 0]?.name} gets right`;
  return (
    <Details summary={label}>
      <RowPages label={label} selection={{ discordant: { test, side } }} file="discordant-rows.csv" />
    </Details>
  );
}

/** Tests and lists the cases that only one of two models gets right. */
export function Discordant({ test }: { test: Mcnemar }): JSX.Element {
  const { query, rows, settings } = usePanel();
  const task = useAnswers(rows, [{ mcnemar: test }]);
  const [found] = viewsOf("mcnemar", task.answers, query, settings);
  return (
    <>
      <Pending task={task} action="Compare the cases">
        {found?.by_class.map((sentence) => (
          <p key={sentence} data-value="mcnemar-class">
            {sentence}
          </p>
        ))}
        <p data-value="mcnemar">{found?.overall}</p>
      </Pending>
      {!task.refusal && [0, 1].map((side) => <DiscordantRows key={side} test={test} side={side} />)}
    </>
  );
}

/** Shows two models' confusion matrices, at thresholds that the user can hold together. */
export function Matched({ test }: { test: Mcnemar }): JSX.Element {
  const { query, settings, point: selectedPoint, words, change } = usePanel();
  const names = useQuery("short_names");
  const matrixOf = (model: number): JSX.Element => {
    const point = model === settings.selected ? selectedPoint : query("point", settings, model);
    const caption = `At ${point.threshold}: ${names[model]}`;
    return (
      <div key={model}>
        <Matrix point={point} caption={caption} />
      </div>
    );
  };
  const title = (
    <span class="sentence">
      Both at{" "}
      <Select
        label="Hold the models at"
        value={settings.link ?? (allFollowGoal(settings, test.pair) ? "goal" : "")}
        options={linksIn(words)}
        onChange={(matching) => change((settings) => withMatching(settings, matching))}
      />
    </span>
  );
  return (
    <Card title={title} class="matched">
      <div class="side-by-side">{test.pair.map(matrixOf)}</div>
    </Card>
  );
}
