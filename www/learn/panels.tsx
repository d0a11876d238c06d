// The explorer's own panels, as many as a step needs.
import type { JSX } from "preact";
import type { Design, Metric } from "../core.ts";
import { ClassMatrix } from "../ui/classes.tsx";
import { Counts } from "../ui/counts.tsx";
import { Curves } from "../ui/curves.tsx";
import { CostFields, Trade } from "../ui/depth/choose.tsx";
import { Slips, Weights } from "../ui/depth/weights.tsx";
import type { Live } from "../ui/live.ts";
import { Models } from "../ui/models.tsx";
import { type Choose, Rule } from "../ui/rule.tsx";
import { Scores } from "../ui/scores.tsx";
import { Designs, LabChart, Learning, Training } from "./lab-panels.tsx";
import type { Panel } from "./lesson.ts";
import { SandboxControls } from "./sandbox.tsx";
import type { Staged } from "./use-stage.ts";

interface Props {
  live: Live;
  panels: Panel[];
  metrics?: Metric[];
  marks?: Metric;
  /** Absent on the user's own file. */
  staged?: Staged;
  /** Those that the lab offers. */
  designs?: Design[];
  choose?: Choose;
}

export function Panels({ live, panels, metrics = [], marks, staged, designs, choose }: Props): JSX.Element {
  const { sandbox, lab, shares = "count" } = staged?.now ?? {};
  const {
    has_positive,
    class_reports: [report],
  } = live.summary;
  const fold = (positive: string): void =>
    choose ? choose((choices) => ({ ...choices, positive })) : staged?.onPositive(positive);
  const card = (panel: Panel): JSX.Element | null | undefined => {
    if (!has_positive && panel !== "classes") return null;
    switch (panel) {
      case "classes":
        return (
          report && (
            <ClassMatrix
              key={panel}
              live={live}
              report={report}
              shares={shares}
              onShares={staged && ((shares) => staged.change({ shares }))}
              onClass={fold}
            />
          )
        );
      case "costs":
        return (
          <section key={panel} class="card weights">
            <h2>What each outcome costs</h2>
            <CostFields live={live} />
          </section>
        );
      case "trade":
        return <Trade key={panel} live={live} isFixed />;
      case "splits":
      case "accuracies":
      case "recalls":
        return <LabChart key={panel} live={live} chart={panel} />;
      case "learning":
        return (
          staged &&
          lab && (
            <Learning
              key={panel}
              live={live}
              size={lab.size ?? 0}
              onSize={(size) => staged.change({ lab: { ...lab, size } })}
            />
          )
        );
      case "scores":
        return (
          <div key={panel} class="stack">
            <Scores live={live} hasScale={choose !== undefined} />
          </div>
        );
      case "counts":
        return <Counts key={panel} live={live} metrics={metrics} marks={marks} />;
      case "weights":
        return <Weights key={panel} live={live} />;
      case "slips":
        return <Slips key={panel} live={live} />;
      case "sandbox":
        return (
          sandbox && staged && <SandboxControls key={panel} sandbox={sandbox} onChange={staged.onSandbox} />
        );
      case "designs":
      case "rule":
      case "models":
      case "next-case":
        return null;
      default:
        return <Curves key={panel} live={live} curve={panel} />;
    }
  };
  return (
    <>
      {has_positive && (panels.includes("rule") || choose) && <Rule live={live} choose={choose} />}
      {panels.includes("designs") && staged && lab && (
        <Designs offered={designs} lab={lab} onChange={(lab) => staged.change({ lab })} />
      )}
      {staged && <Training run={staged.training} />}
      {panels.includes("models") && <Models live={live} />}
      <div class="stage">{panels.map(card)}</div>
    </>
  );
}
