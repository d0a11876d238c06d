import type { JSX } from "preact";
import { CURVE_METRICS, isSame, type ModelSummary, RATE, RESAMPLES } from "../core/core.ts";
import { Chart } from "../widgets/chart.tsx";
import { binding, Checkbox, Details, Select } from "../widgets/controls.tsx";
import { NumberField, percentText } from "../widgets/fields.tsx";
import { usePanel, useQuery, useViews } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { Seed } from "../widgets/progress.tsx";
import { DataTable, RecordTable } from "../widgets/table.tsx";
import { LowFpr } from "./low-fpr.tsx";
import { Matched } from "./matched.tsx";
import type { Panel } from "./panel.ts";

export const COMPARE: Panel = {
  tab: "Compare",
  Content: Compare,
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

function CompareSettings(): JSX.Element {
  const { settings, summary, layout, words, arrange, set } = usePanel();
  const bind = binding(settings, set);
  const [from, to] = settings.zoom;
  const zoomTo = (from: number, to: number): void => void (to - from > 1e-8 && set({ zoom: [from, to] }));
  const lowest = { value: from, bounds: { ...RATE, max: to }, onChange: (fpr: number) => zoomTo(fpr, to) };
  const highest = { value: to, bounds: { ...RATE, min: from }, onChange: (fpr: number) => zoomTo(from, fpr) };
  const layer = (name: "hull" | "folds" | "bands", text: string = name): JSX.Element => (
    <Checkbox checked={layout[name]} onChange={(isOn) => arrange({ [name]: isOn })}>
      {text}
    </Checkbox>
  );
  return (
    <p class="options settings">
      <span>
        {words.fpr} from <NumberField label="Lowest FPR" {...lowest} /> to{" "}
        <NumberField label="Highest FPR" {...highest} />
      </span>
      <Checkbox checked={settings.log} onChange={(log) => set({ log })}>
        log axis
      </Checkbox>
      {layer("hull", "convex hull")}
      {summary.models.some(({ folds }) => folds > 0) && layer("folds")}
      {layer("bands", "bootstrap intervals and pointwise bands")}
      <span>
        resamples <NumberField label="Resamples" bounds={RESAMPLES} {...bind("resamples")} />
      </span>
      <Seed />
    </p>
  );
}

const PAIRINGS = { null: "as the rows suggest", true: "the same (paired)", false: "different (unpaired)" };

function PairingSelect(): JSX.Element {
  const { choices, choose } = usePanel();
  const value = `${choices?.paired ?? null}` as const;
  const onChange = (text: string): void => choose?.({ paired: JSON.parse(text) });
  return (
    <small>
      The cases are <Select label="The models' cases" value={value} options={PAIRINGS} onChange={onChange} />
    </small>
  );
}

function WhoWins(): JSX.Element {
  const { layout, tasks } = usePanel();
  const [[band], [crossings], hull] = [useViews("difference"), useViews("crossings"), useQuery("hull")];
  const label = `The difference in TPR along FPR. ${band?.verdict ?? ""}`;
  return (
    <section class="flow">
      <Pending task={tasks?.difference} action="Find where each is better" refused="There is no band">
        <p class="finding" data-value="where" aria-live="polite">
          {band?.verdict} <span class="quiet">{band?.caveats.join(" ")}</span>
        </p>
      </Pending>
      <Chart chart="difference" class="wide-chart" zooms label={label} />
      <Details summary="Settings and method">
        <CompareSettings />
        <p class="quiet">
          {band && `Shaded: ${band.method}`} {crossings?.sentence} {layout.hull && hull} Drag across a chart
          to zoom.
        </p>
      </Details>
    </section>
  );
}

function EachModel(): JSX.Element {
  const { settings, layout, tasks, words } = usePanel();
  const [[partial], bands, folds] = [useViews("partial_auc"), useViews("bootstrap"), useViews("folds")];
  const intervals = `${percentText(settings.level)}% bootstrap intervals`;
  const range = `Partial AUC, ${words.fpr} ${settings.zoom.join(" to ")}`;
  const areas = ["AUC", "Average precision", "Standardised partial AUC"].slice(0, bands[0]?.intervals.length);
  return (
    <>
      <RecordTable
        label="Partial AUC"
        records={partial?.rows}
        columns={{ name: range, raw: "Raw", standardised: "Standardised (McClish)" }}
      />
      {layout.bands && (
        <Pending task={tasks?.bootstrap} action="Draw the bands" refused="There are no bands" />
      )}
      <DataTable
        label="Bootstrap intervals"
        headings={[intervals, ...areas]}
        rows={bands.map((band) => [band.name, ...band.intervals])}
      />
      {folds.map(({ name, text }) => (
        <p key={name} data-value="folds">
          <b>{name}:</b> {text}.
        </p>
      ))}
      {folds.length > 0 && layout.folds && (
        <p class="quiet">
          Faint curves are folds. The dotted one is their mean, shaded by one SD. The bold one pools all rows.
        </p>
      )}
    </>
  );
}

function CurveMetrics(): JSX.Element {
  const { settings, summary } = usePanel();
  const rows = settings.models.flatMap(({ name, style }, at) => {
    const { auc, curve_metrics } = summary.models[at] as ModelSummary;
    return style === null ? [] : [[name, auc.text, ...curve_metrics.map(({ text }) => text)]];
  });
  const inference = useQuery("auc_inference");
  return (
    <>
      <DataTable
        label="Summaries of each curve"
        headings={["Model", "AUC", "Its interval", "p against 0.5", ...CURVE_METRICS]}
        rows={rows.map((row, at) =>
          row.toSpliced(2, 0, inference[at]?.interval ?? "", inference[at]?.p ?? ""),
        )}
      />
      {settings.params.prevalence && (
        <p class="quiet">The average precision here ignores the assumed prevalence.</p>
      )}
    </>
  );
}

function Compare(): JSX.Element {
  const { query, settings, tasks, setOwn } = usePanel();
  const { headline, pairs: all = [] } = useViews("comparison")[0] ?? {};
  const test = query("questions", settings).find((question) => "mcnemar" in question)?.mcnemar;
  const chosen = all.find(({ pair }) => isSame(pair, test?.pair));
  const names = (pair: number[]): string[] => pair.map((model) => short[model] ?? "");
  const short = useQuery("short_names");
  const isBusy = !tasks?.comparison?.isDone;
  const waiting = isBusy ? "" : "Pairs are tested for at most 50 shown models.";
  const interval = `${percentText(settings.level)}% interval`;
  return (
    <>
      <Pending task={tasks?.comparison} action="Compare the models">
        {headline && (
          <p class="finding" data-value="headline">
            <b>{headline}</b>
          </p>
        )}
        <p class="finding" aria-live="polite">
          <b data-value="comparison">
            {test ? (chosen?.sentence ?? waiting) : "Show a second model, or add a file, to compare."}
          </b>{" "}
          <span class="quiet">{chosen?.basis}</span> {test && <PairingSelect />}
        </p>
      </Pending>
      {all.length > 1 && (
        <>
          <RecordTable
            label="All pairs"
            records={all.map((row) => ({ ...row, name: names(row.pair).join(" − ") }))}
            columns={{
              name: "Pair",
              difference: "AUC difference",
              interval,
              p: "p",
              p_holm: "p after Holm",
              test: "Test",
            }}
          />
          <p>
            Look at{" "}
            <Select
              label="Pair"
              value={String(test?.pair)}
              options={all.map(({ pair }) => [String(pair), names(pair).join(" and ")])}
              onChange={(text) => setOwn("comparison", { pair: JSON.parse(`[${text}]`) })}
            />
          </p>
        </>
      )}
      {test && (
        <div class="columns">
          <WhoWins />
          <Matched test={test} />
        </div>
      )}
      <LowFpr />
      <EachModel />
      <CurveMetrics />
      {!test && (
        <Details summary="Settings">
          <CompareSettings />
        </Details>
      )}
    </>
  );
}
