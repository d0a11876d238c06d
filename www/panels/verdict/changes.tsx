import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { isSame, type Mcnemar } from "../../core/core.ts";
import { Card } from "../../widgets/card.tsx";
import { Chart } from "../../widgets/chart.tsx";
import { Button, LinkButton } from "../../widgets/controls.tsx";
import { liveView, usePanel, useViews } from "../../widgets/panel-context.tsx";
import { Pending } from "../../widgets/pending.tsx";
import { scrollToPart } from "../../widgets/scroll.ts";
import { useAnswers } from "../../widgets/use-answers.ts";
import { RowPages } from "../row-pages.tsx";

/** A corner says whether the baseline, and whether the challenger, predicts its cases positive. */
export type Corner = [baseline: boolean, challenger: boolean];

/** The page keeps eight bytes for each row to count the corners, so for more rows than this it asks first. */
const MOST_KEPT_ROWS = 3_000_000;

interface Props {
  pair: [number, number];
  corner?: Corner;
  onCorner(corner?: Corner): void;
}

export function WhichCases({ pair: [a, b], corner, onCorner }: Props): JSX.Element {
  const [panel, [plot]] = [usePanel(), useViews("rank_plot")];
  const { query, rows, summary, tasks } = panel;
  const [positives = 0, negatives = 0] = summary.models[a]?.cases ?? [];
  const isEager = plot !== undefined && positives + negatives <= MOST_KEPT_ROWS;
  const task = useAnswers(rows, [{ corners: [Math.min(a, b), Math.max(a, b)] }], isEager);
  useMemo(() => task.answers.map((answer) => query("keep", answer)), [query, task.answers]);
  // The chart is made anew once it has the counts.
  const corners = (plot && liveView("corners", panel)?.corners) ?? [];
  return (
    <Card title="Which cases change?" note="Predicted positive by" class="changes">
      <div class="plot">
        <Chart
          key={corners.length}
          chart="verdict_ranks"
          class="ranks-chart"
          reads={["rank_plot"]}
          label="Each case's rank under one model, against its rank under the other."
        />
        {corners.map(({ are_predicted, title, counts }) => (
          <Button
            key={String(are_predicted)}
            class={`corner ${are_predicted[0] ? "right" : "left"} ${are_predicted[1] ? "upper" : "lower"}`}
            aria-expanded={isSame(corner, are_predicted)}
            onClick={() => onCorner(isSame(corner, are_predicted) ? undefined : are_predicted)}
            aria-label={`${title}: ${counts.join(", ")}`}
          />
        ))}
      </div>
      <Pending
        task={plot && corners.length === 0 ? task : tasks?.rank_plot}
        action="Count the cases"
        refused="No case can be compared"
        isQuiet
      >
        <p class="quiet">{plot && `${plot.key} A corner opens its rows.`}</p>
      </Pending>
    </Card>
  );
}

export function CornerRows({
  pair,
  corner,
  test,
  onCorner,
}: Required<Props> & { test: Mcnemar }): JSX.Element {
  const [panel, box] = [usePanel(), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => scrollToPart(box.current), [corner]);
  const title = liveView("corners", panel)?.corners.find(({ are_predicted }) =>
    isSame(are_predicted, corner),
  )?.title;
  const are_predicted: Corner = pair[0] < pair[1] ? corner : [corner[1], corner[0]];
  return (
    <div ref={box} class="corner-rows">
      <Card
        title={`Predicted positive by: ${title ?? ""}`}
        note={<LinkButton onClick={() => onCorner()}>Close</LinkButton>}
      >
        <RowPages
          label="Rows in this corner"
          selection={{ corner: { test, are_predicted } }}
          file="corner-rows.csv"
        />
      </Card>
    </div>
  );
}
