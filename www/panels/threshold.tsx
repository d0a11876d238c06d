import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NOT_DOWNLOADED, type Summary } from "../core/core.ts";
import { LinkButton, Toggle } from "../widgets/controls.tsx";
import { Details } from "../widgets/details.tsx";
import { Lead } from "../widgets/lead.tsx";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";
import { Toast } from "../widgets/progress.tsx";
import { useAsync } from "../widgets/use-async.ts";
import { ChooseThreshold } from "./choose.tsx";
import { Counts } from "./counts.tsx";
import { Curve } from "./curves.tsx";
import { CurrentOutcome } from "./outcome.tsx";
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

function Caveat(): JSX.Element | null {
  const [{ layers }, caveat] = [usePanel(), useQuery("caveat")];
  return layers.intervals && caveat ? <p class="quiet">{caveat}</p> : null;
}

/** The player is fetched when it is first needed, so that the first visit stays small. */
function Sweep({ onClose }: { onClose(): void }): JSX.Element {
  const { value: module, error } = useAsync(() => import("./scene/playing.tsx"), []);
  if (module) return <module.Playing onClose={onClose} />;
  return error ? (
    <p class="unmet">
      {NOT_DOWNLOADED.message} <LinkButton onClick={onClose}>Back</LinkButton>
    </p>
  ) : (
    <Toast text="Loading" />
  );
}

function Threshold(): JSX.Element {
  const { summary, layout, layers, arrange, whenComplete } = usePanel();
  // The sweep is for these rows, so it ends when other rows are opened.
  const [played, setPlayed] = useState<Summary>();
  const isShort = layers.teaches;
  if (played === summary) return <Sweep onClose={() => setPlayed(undefined)} />;
  return (
    <>
      <Lead answer={<CurrentOutcome />}>
        <div class="options deciding">
          <Rule isShort={isShort} />
          <Toggle
            class="summary"
            label="Choose a threshold"
            value={layout.isChoosing}
            onChange={(isChoosing) => arrange({ isChoosing })}
          />
          <LinkButton class="link plays" onClick={() => whenComplete?.(() => setPlayed(summary))}>
            Play
          </LinkButton>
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
