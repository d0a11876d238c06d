// The explorer's own panels, as many as a step needs.
import type { JSX } from "preact";
import type { Metric, Sandbox } from "../core.ts";
import { Counts } from "../ui/counts.tsx";
import { Curves } from "../ui/curves.tsx";
import type { Live } from "../ui/live.ts";
import { Models } from "../ui/models.tsx";
import { type Choose, Rule } from "../ui/rule.tsx";
import { Scores } from "../ui/scores.tsx";
import { Slips, Weights } from "../ui/weights.tsx";
import type { Panel } from "./lesson.ts";
import { SandboxControls } from "./sandbox.tsx";

interface Props {
  live: Live;
  panels: Panel[];
  metrics?: Metric[];
  marks?: Metric;
  sandbox?: Sandbox;
  onSandbox?(sandbox: Sandbox): void;
  choose?: Choose;
}

export function Panels({
  live,
  panels,
  metrics = [],
  marks,
  sandbox,
  onSandbox,
  choose,
}: Props): JSX.Element {
  const card = (panel: Panel): JSX.Element | null | undefined => {
    switch (panel) {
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
        return sandbox && onSandbox && <SandboxControls key={panel} sandbox={sandbox} onChange={onSandbox} />;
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
      {(panels.includes("rule") || choose) && <Rule live={live} choose={choose} />}
      {panels.includes("models") && <Models live={live} />}
      <div class="stage">{panels.map(card)}</div>
    </>
  );
}
