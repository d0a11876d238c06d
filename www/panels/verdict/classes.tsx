import type { JSX } from "preact";
import { Card } from "../../widgets/card.tsx";
import { Chart } from "../../widgets/chart.tsx";
import { Details } from "../../widgets/details.tsx";
import { usePanel, useViews } from "../../widgets/panel-context.tsx";
import { DataTable } from "../../widgets/table.tsx";
import { Slices } from "../slices/slices.tsx";
import type { View } from "../view.ts";
import { useContest } from "./contest.ts";
import { ForWhom } from "./for-whom.tsx";
import { VerdictLead } from "./lead.tsx";

/** A file of more than two classes shows these analyses in place of the tabs' ones. */
export const CLASS_VERDICT: Pick<View, "analyses" | "layers"> = {
  analyses: () => ({ verdict: true, class_table: true, gain_slices: false, model_slices: false }),
};

function AllModels(): JSX.Element | undefined {
  const [table] = useViews("class_table");
  return table && <DataTable label="All models" headings={table.headings} rows={table.rows} />;
}

export function ClassVerdict(): JSX.Element | null {
  const { pair, chosen, nameOf } = useContest();
  const note = `${nameOf(pair?.[1])} less ${nameOf(pair?.[0])}`;
  return (
    pair && (
      <div class="flow class-verdict">
        <VerdictLead />
        <div class="pictures">
          <Card title="Which mistakes change?" note={note}>
            <Chart
              chart="verdict_matrix"
              class="wide-chart"
              label={`The difference of the confusion matrices: ${note}.`}
            />
          </Card>
          <ForWhom />
        </div>
        <AllModels />

        <Details summary="Method">
          <p class="quiet">{chosen?.limits.join(" ")}</p>
        </Details>
      </div>
    )
  );
}

/** A lone model has no verdict, but still has its intervals and its slices. */
export function ClassDetails(): JSX.Element | false {
  return (
    usePanel().summary.class_reports.length === 1 && (
      <>
        <AllModels />
        <Slices kind="model_slices" />
      </>
    )
  );
}
