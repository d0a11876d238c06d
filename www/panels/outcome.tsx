import type { JSX } from "preact";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";

type OutcomeProps = { model?: string; tp: string; positives: string; noun: string; fp: string };

export function Outcome({ model, tp, positives, noun, fp }: OutcomeProps): JSX.Element {
  return (
    <>
      <b>{model}</b> finds <b class="positive">{`${tp} of ${positives} ${noun}`}</b>
      {positives === "1" ? " case, with " : " cases, with "}
      <b class="negative">{`${fp} false ${fp === "1" ? "alarm" : "alarms"}.`}</b>
    </>
  );
}

export function CurrentOutcome(): JSX.Element {
  const { settings, summary, point } = usePanel();
  const model = useQuery("short_names")[settings.selected];
  return <Outcome model={model} {...point.counts} positives={point.totals[0]} noun={summary.positive_noun} />;
}
