import type { JSX } from "preact";
import { Toggle } from "../widgets/controls.tsx";
import { Details } from "../widgets/details.tsx";
import { Lead } from "../widgets/lead.tsx";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";
import { ChooseThreshold } from "./choose.tsx";
import { Counts } from "./counts.tsx";
import { Curve } from "./curves.tsx";
import { Rule } from "./rule.tsx";
import { Scores } from "./scores.tsx";
import { ThresholdTable } from "./threshold-table.tsx";
import { Trade } from "./trade.tsx";
import type { View } from "./view.ts";
import { Slips, Weights } from "./weights.tsx";
import { Zones } from "./zones.tsx";
import "./threshold.css";

export const THRESHOLD: View = {
  title: "Threshold",
  Content: Threshold,
  More: ThresholdDetails,
  has: ["rule", "scores", "matrix"],
  layers: ({ layout, settings }) => ({
    cost_line: layout.isChoosing && settings.goal.aim === "cost",
    hides_legend: layout.curve === "roc",
  }),
};

/** The first example's scores have this heading. */
export const INVITATION = { title: "Drag the threshold", note: "to trade misses for false alarms" };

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

function Caveat(): JSX.Element | null {
  const [{ layers }, caveat] = [usePanel(), useQuery("caveat")];
  return layers.intervals && caveat ? <p class="quiet">{caveat}</p> : null;
}

function Threshold(): JSX.Element {
  const { settings, summary, point, layout, layers, arrange } = usePanel();
  const [model, isShort] = [useQuery("short_names")[settings.selected], layers.teaches];
  const outcome = { model, ...point.counts, positives: point.totals[0], noun: summary.positive_noun };
  return (
    <>
      <Lead answer={<Outcome {...outcome} />}>
        <div class="options deciding">
          <Rule isShort={isShort} />
          <Toggle
            class="summary"
            label="Choose a threshold"
            value={layout.isChoosing}
            onChange={(isChoosing) => arrange({ isChoosing })}
          />
        </div>
      </Lead>
      {layout.isChoosing && <ChooseThreshold />}
      <div class="panels">
        <Scores {...(isShort && INVITATION)} />
        <Counts isShort={isShort} onCell={(cell) => arrange({ tab: "rows", cell })} />
        <Curve chart={layout.curve} canSwitch isShort={isShort && !layout.isChoosing}>
          {layout.curve === "roc" && <Caveat />}
        </Curve>
      </div>
    </>
  );
}

export function ThresholdDetails(): JSX.Element {
  const { settings, layout, layers, arrange } = usePanel();
  // The first screen stays short until the user chooses a threshold.
  const isShort =
    layers.teaches && !layout.isChoosing && !layout.isWeighing && !settings.analyses.zones?.goals;
  return (
    <>
      <Details
        summary="All thresholds"
        isOpen={layout.listsThresholds}
        onToggle={(listsThresholds) => arrange({ listsThresholds })}
      >
        <div class="all-thresholds">
          <Trade canPick />
          <ThresholdTable />
        </div>
      </Details>
      {!isShort && <Zones />}
      {!isShort && (
        <Details
          summary="Weighted accuracy"
          isOpen={layout.isWeighing}
          onToggle={(isWeighing) => arrange({ isWeighing })}
        >
          <div class="columns">
            <Weights />
            <Slips />
          </div>
        </Details>
      )}
    </>
  );
}
