import type { JSX } from "preact";
import { isSame, type Mcnemar, type PairView } from "../core/core.ts";
import { Card } from "../widgets/card.tsx";
import { Chart } from "../widgets/chart.tsx";
import { Select } from "../widgets/controls.tsx";
import { Details } from "../widgets/details.tsx";
import { percentText } from "../widgets/fields.tsx";
import { Lead } from "../widgets/lead.tsx";
import { usePanel, useQuery, useViews } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { RecordTable } from "../widgets/table.tsx";
import { CompareSettings, CurveMetrics, EachModel, PairingSelect } from "./compare-details.tsx";
import { Curve } from "./curves.tsx";
import { LowFpr } from "./low-fpr.tsx";
import { Discordant, Matched } from "./matched.tsx";
import type { View } from "./view.ts";

export const COMPARE: View = {
  title: "Compare",
  Content: Compare,
  More: CompareDetails,
  has: ["roc"],
  analyses: ({ bands }, isQuick) => ({
    difference: isQuick,
    comparison: true,
    crossings: true,
    partial_auc: true,
    folds: true,
    ...(bands && { bootstrap: true }),
  }),
  layers: ({ layout: { hull, folds } }) => ({ hull, folds }),
};

/** Returns the tests of all pairs, and the chosen pair. There is none with fewer than two models. */
function usePairs(): { headline: string[]; all: PairView[]; test?: Mcnemar; chosen?: PairView } {
  const { query, settings } = usePanel();
  const { headline = [], pairs: all = [] } = useViews("comparison")[0] ?? {};
  const test = query("questions", settings).find((question) => "mcnemar" in question)?.mcnemar;
  return { headline, all, test, chosen: all.find(({ pair }) => isSame(pair, test?.pair)) };
}

function useNames(): (pair: number[], joint: string) => string {
  const names = useQuery("short_names");
  return (pair, joint) => pair.map((model) => names[model]).join(joint);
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

function PairsLead({
  headline: [best, ...rest],
  all,
  test,
  chosen,
}: ReturnType<typeof usePairs>): JSX.Element {
  const [{ tasks, setOwn }, names] = [usePanel(), useNames()];
  const untested = tasks?.comparison?.isDone ? "Pairs are tested for at most 50 shown models." : "";
  return (
    <Lead name="comparison" answer={best ?? chosen?.answer} question="Which model is better?">
      <p>{rest.join(" ")}</p>
      <Pending task={tasks?.comparison} action="Compare the models">
        <p class={best ? "sentence quiet" : "sentence"}>
          {all.length > 1 && (
            <>
              <Select
                label="Pair"
                value={String(test?.pair)}
                options={all.map(({ pair }) => [String(pair), names(pair, " and ")])}
                onChange={(text) => setOwn("comparison", { pair: JSON.parse(`[${text}]`) })}
              />{" "}
            </>
          )}
          {(best ? chosen?.sentence : chosen?.evidence) ?? untested}{" "}
          <small>{!chosen?.is_plain && chosen?.basis}</small>
        </p>
      </Pending>
    </Lead>
  );
}

function WhoWins(): JSX.Element {
  const [{ tasks }, [band]] = [usePanel(), useViews("difference")];
  const label = `The difference in TPR along FPR. ${band?.verdict ?? ""}`;
  return (
    <Card title="Where on the curve?" note="Drag to zoom">
      <Chart chart="difference" class="wide-chart" zooms label={label} />
      <Pending task={tasks?.difference} action="Find where each is better" refused="There is no band">
        <p class="quiet" data-value="where" aria-live="polite">
          {band && [band.verdict, ...band.caveats].join(" ")}
        </p>
      </Pending>
    </Card>
  );
}

function Compare(): JSX.Element {
  const [{ layout, tasks }, pairs, folds] = [usePanel(), usePairs(), useViews("folds")];
  return (
    <>
      {pairs.test ? <PairsLead {...pairs} /> : <LoneLead />}
      <div class="pictures">
        <Curve chart="roc" canZoom>
          {layout.bands && (
            <Pending task={tasks?.bootstrap} action="Draw the bands" refused="There are no bands" />
          )}
          {folds.length > 0 && layout.folds && (
            <p class="quiet">Faint: the folds. Dotted: their mean, shaded by one SD. Bold: all rows.</p>
          )}
        </Curve>
        {pairs.test ? <WhoWins /> : <Curve chart="pr" />}
        {pairs.test && <Matched test={pairs.test} />}
      </div>
    </>
  );
}

function CompareDetails(): JSX.Element {
  const [{ settings }, { all, test, chosen }, names] = [usePanel(), usePairs(), useNames()];
  const [[band], [crossings]] = [useViews("difference"), useViews("crossings")];
  const interval = `${percentText(settings.level)}% interval`;
  const columns = {
    name: "Pair",
    difference: "AUC difference",
    interval,
    p: "p",
    p_holm: "p after Holm",
    test: "Test",
  };
  return (
    <>
      <Details summary="All measures">
        <CurveMetrics />
        {all.length > 1 && (
          <RecordTable
            label="All pairs"
            records={all.map((row) => ({ ...row, name: names(row.pair, " − ") }))}
            columns={columns}
          />
        )}
        <EachModel />
      </Details>
      {test && (
        <Details summary="Cases that change">
          <Discordant test={test} />
        </Details>
      )}
      <LowFpr />
      <Details summary="Settings and method">
        <CompareSettings />
        {test && <PairingSelect />}
        <p class="quiet">
          {chosen?.basis} {band && `Shaded: ${band.method}`} {crossings?.sentence}
        </p>
      </Details>
    </>
  );
}
