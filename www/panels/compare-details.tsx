// These are the numbers and settings that the Compare view folds away.
import type { JSX } from "preact";
import { CURVE_METRICS, isSame, type ModelSummary, RATE, RESAMPLES } from "../core/core.ts";
import { binding, Checkbox, Select } from "../widgets/controls.tsx";
import { NumberField, percentText } from "../widgets/fields.tsx";
import { usePanel, useQuery, useViews } from "../widgets/panel-context.tsx";
import { Seed } from "../widgets/progress.tsx";
import { DataTable, RecordTable } from "../widgets/table.tsx";
import { useContest } from "./verdict/contest.ts";

export function CompareSettings(): JSX.Element {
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

export function Method(): JSX.Element {
  const [{ choices, choose }, { pair, chosen }, [comparison]] = [
    usePanel(),
    useContest(),
    useViews("comparison"),
  ];
  const value = `${choices?.paired ?? null}` as const;
  const onChange = (text: string): void => choose?.({ paired: JSON.parse(text) });
  const basis = comparison?.pairs.find((own) => isSame(own.pair.toReversed(), pair))?.basis;
  return (
    <>
      <p class="settings">
        The cases are{" "}
        <Select label="The models' cases" value={value} options={PAIRINGS} onChange={onChange} />
      </p>
      <p class="quiet" data-value="method">
        {basis} {chosen?.limits.join(" ")} Between the curves, the gap is dark where a simultaneous bootstrap
        band confirms the lead.
      </p>
    </>
  );
}

export function AllPairs(): JSX.Element {
  const [{ settings }, names, [comparison]] = [usePanel(), useQuery("short_names"), useViews("comparison")];
  const interval = `${percentText(settings.level)}% interval`;
  return (
    <>
      <RecordTable
        label="All pairs"
        records={comparison?.pairs.map((row) => ({
          ...row,
          name: row.pair.map((model) => names[model]).join(" − "),
        }))}
        columns={{
          name: "Pair",
          difference: "AUC difference",
          interval,
          p: "p",
          p_holm: "p after Holm",
          test: "Test",
        }}
      />
      <p data-value="standings">{comparison?.headline.join(" ")}</p>
    </>
  );
}

export function EachModel(): JSX.Element {
  const { settings, words } = usePanel();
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
    </>
  );
}

export function CurveMetrics(): JSX.Element {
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
