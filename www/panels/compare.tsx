import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Mcnemar } from "../core/core.ts";
import { Chart } from "../widgets/chart.tsx";
import { Details } from "../widgets/details.tsx";
import { Lead } from "../widgets/lead.tsx";
import { Unmoved, usePanel, useQuery, useViews } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { AllPairs, CompareSettings, CurveMetrics, EachModel, Method } from "./compare-details.tsx";
import { Curve } from "./curves.tsx";
import { LowFpr } from "./low-fpr.tsx";
import { type Corner, CornerRows, WhichCases } from "./verdict/changes.tsx";
import { WhereOnCurve } from "./verdict/curve.tsx";
import { ForWhom } from "./verdict/for-whom.tsx";
import { VerdictLead } from "./verdict/lead.tsx";
import { BothMatrices } from "./verdict/matrices.tsx";
import type { LessonChart, View } from "./view.ts";

const NEEDS_PAIR: LessonChart = {
  fits: ({ query, settings, summary }) => summary.has_positive && query("contest", settings).pair !== null,
  wanted: "two models",
  Remedy: () => <p class="unmet">This step needs a file with the scores of two models.</p>,
};
const WITH_ROWS = "the example biopsies or classifiers, or two models of your own";

export const COMPARE: View = {
  title: "Compare",
  Content: Compare,
  More: CompareDetails,
  has: ["roc"],
  lessonCharts: {
    verdict_roc: NEEDS_PAIR,
    verdict_ranks: { ...NEEDS_PAIR, wanted: WITH_ROWS, question: "rank_plot" },
    verdict_gains: { ...NEEDS_PAIR, wanted: WITH_ROWS, question: "verdict" },
  },
  analyses: ({ bands }, isQuick) => ({
    verdict: true,
    rank_plot: true,
    gain_slices: false,
    difference: isQuick,
    comparison: true,
    crossings: true,
    partial_auc: true,
    folds: true,
    ...(bands && { bootstrap: true }),
  }),
  layers: ({ layout: { hull, folds } }) => ({ hull, folds, compares: true }),
};

/** Gives its child the chosen pair at its thresholds. */
function AtThresholds({ children }: { children(test: Mcnemar): JSX.Element }): JSX.Element | undefined {
  const { query, settings } = usePanel();
  const test = query("questions", settings).find((question) => "mcnemar" in question)?.mcnemar;
  return test && children(test);
}

function LoneLead(): JSX.Element {
  const { settings, summary } = usePanel();
  const [name, interval] = [useQuery("short_names"), useQuery("auc_intervals")].map(
    (all) => all[settings.selected],
  );
  const auc = summary.models[settings.selected]?.auc;
  return (
    <Lead
      name="comparison"
      answer={
        auc?.value === null
          ? `${name} has no AUC.`
          : `${name} has an AUC of ${`${auc?.text} ${interval}`.trim()}.`
      }
    >
      <p>Show a second model, or add a file, to compare.</p>
    </Lead>
  );
}

function LoneModel(): JSX.Element {
  const { layout, tasks } = usePanel();
  return (
    <>
      <LoneLead />
      <div class="pictures">
        <Curve chart="roc" canZoom>
          {layout.bands && (
            <Pending task={tasks?.bootstrap} action="Draw the bands" refused="There are no bands" />
          )}
        </Curve>
        <Curve chart="pr" />
      </div>
    </>
  );
}

function Compare(): JSX.Element {
  const [{ pair }, [corner, setCorner]] = [useQuery("contest"), useState<Corner>()];
  if (!pair) return <LoneModel />;
  return (
    <>
      <Unmoved follows={["verdict", "gain_slices"]}>
        <VerdictLead />
      </Unmoved>
      <div class="pictures">
        <WhereOnCurve pair={pair} />
        <WhichCases pair={pair} corner={corner} onCorner={setCorner} />
        <Unmoved follows={["verdict", "gain_slices"]}>
          <ForWhom />
        </Unmoved>
      </div>
      {corner && (
        <AtThresholds>
          {(test) => <CornerRows pair={pair} corner={corner} test={test} onCorner={setCorner} />}
        </AtThresholds>
      )}
    </>
  );
}

function Difference(): JSX.Element {
  const [[band], [crossings]] = [useViews("difference"), useViews("crossings")];
  return (
    <>
      <Chart
        chart="difference"
        class="tall-chart"
        zooms
        label={`The difference in TPR along FPR. ${band?.verdict ?? ""}`}
      />
      <p class="quiet">
        {band && [`Shaded: ${band.method}`, ...band.caveats].join(" ")} {crossings?.sentence}
      </p>
    </>
  );
}

function Numbers(): JSX.Element {
  const { pair } = useQuery("contest");
  return (
    <>
      <LowFpr />
      <Details summary="All measures">
        <CurveMetrics />
        {pair && <AllPairs />}
        <EachModel />
        {pair && <Difference />}
      </Details>
      <Details summary="Settings and method">
        <CompareSettings />
        {pair && <Method />}
      </Details>
    </>
  );
}

function CompareDetails(): JSX.Element {
  return (
    <>
      {useQuery("contest").pair && (
        <Details summary="Both matrices">
          <AtThresholds>{(test) => <BothMatrices test={test} />}</AtThresholds>
        </Details>
      )}
      <Unmoved
        follows={["verdict", "comparison", "difference", "crossings", "partial_auc", "folds", "bootstrap"]}
      >
        <Numbers />
      </Unmoved>
    </>
  );
}
