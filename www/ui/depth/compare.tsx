// "Compare": which model is better, where, and whether these data can tell.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { View } from "../../core.ts";
import { Chart } from "../chart.tsx";
import { DataTable, NumberField, PercentField, percentText, Select, Tick } from "../controls.tsx";
import type { DepthProps } from "./depth.tsx";
import { Matched } from "./matched.tsx";
import { Running, Seed } from "./running.tsx";

function Settings({ live, inquiry, layout, arrange }: DepthProps): JSX.Element {
  const { zoom, log, level, resamples } = live.view;
  const set = (change: Partial<View>): void => live.change((view) => ({ ...view, ...change }));
  const [from, to] = zoom;
  const zoomTo = (from: number, to: number): void => set({ zoom: to - from > 1e-8 ? [from, to] : zoom });
  return (
    <p class="options settings">
      <span>
        FPR{" "}
        <NumberField label="Lowest FPR" value={from} min={0} max={to} onChange={(from) => zoomTo(from, to)} />{" "}
        to{" "}
        <NumberField label="Highest FPR" value={to} min={from} max={1} onChange={(to) => zoomTo(from, to)} />
      </span>
      <Tick checked={log} onChange={(log) => set({ log })}>
        log axis
      </Tick>
      <Tick checked={layout.hull} onChange={(hull) => arrange({ hull })}>
        hull
      </Tick>
      {inquiry.folds.value && (
        <Tick checked={layout.folds} onChange={(folds) => arrange({ folds })}>
          folds
        </Tick>
      )}
      <Tick checked={layout.bands} onChange={(bands) => arrange({ bands })}>
        bootstrap bands
      </Tick>
      <span>
        level{" "}
        <PercentField
          label="Level of the intervals"
          value={level}
          min={50}
          max={99.9}
          onChange={(level) => set({ level })}
        />
      </span>
      <span>
        resamples{" "}
        <NumberField
          label="Resamples"
          value={resamples}
          min={100}
          max={100_000}
          isWhole
          onChange={(resamples) => set({ resamples })}
        />
      </span>
      <Seed live={live} />
    </p>
  );
}

function WhoWins({ live, inquiry, layout }: DepthProps): JSX.Element {
  const { explorer, view } = live;
  const band = inquiry.known.differences?.[0];
  const about = JSON.stringify([view.models.map(({ name, style }) => [name, style]), view.zoom, view.log]);
  const hull = useMemo(() => explorer.hull(view), [explorer, about]);
  return (
    <section class="flow">
      <Running run={inquiry.difference} action="Find where each is better" />
      <p class="finding" data-value="where" aria-live="polite">
        {band?.verdict}
      </p>
      <Chart
        live={live}
        chart="difference"
        class="wide-chart"
        zooms
        label={`The difference in TPR along FPR. ${band?.verdict ?? ""}`}
      />
      <p class="quiet">
        {band && `Shaded: ${band.method}`} {inquiry.overview.value?.crossings_text} {layout.hull && hull} Drag
        across a chart to zoom.
      </p>
    </section>
  );
}

/** What is known of each model alone. */
function EachModel({ live, inquiry, layout }: DepthProps): JSX.Element {
  const { view } = live;
  const name = (model: number): string => view.models[model]?.name ?? "";
  const [partial, bands, folds] = [
    inquiry.overview.value?.partial ?? [],
    inquiry.known.bands ?? [],
    inquiry.folds.value ?? [],
  ];
  return (
    <>
      {partial.length > 0 && (
        <DataTable
          label="Partial AUC"
          headings={[`Partial AUC, FPR ${view.zoom.join(" to ")}`, "Raw", "Standardised (McClish)"]}
          rows={partial}
        />
      )}
      {layout.bands && <Running run={inquiry.bands} action="Draw the bands" />}
      {bands.length > 0 && (
        <DataTable
          label="Bootstrap intervals"
          headings={["Bands are pointwise", `AUC, ${percentText(view.level)}% bootstrap percentile interval`]}
          rows={bands.map(({ model, text }) => [name(model), text])}
        />
      )}
      {folds.map(({ model, text }) => (
        <p key={model} data-value="folds">
          <b>{name(model)}:</b> {text}.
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

export function Compare(props: DepthProps): JSX.Element {
  const { live, inquiry } = props;
  const { pair, overview } = inquiry;
  const all = overview.value?.comparisons ?? [];
  const chosen = all.find((comparison) => String(comparison.pair) === String(pair));
  const names = (pair: number[]): string[] => pair.map((model) => live.view.models[model]?.name ?? "");
  const waiting = overview.isStale ? "Comparing…" : "Pairs are tested for at most 50 drawn models.";
  return (
    <>
      <p aria-busy={overview.isStale} aria-live="polite">
        <b data-value="comparison">
          {pair ? (chosen?.sentence ?? waiting) : "Draw a second model, or add a file, to compare."}
        </b>{" "}
        <span class="quiet">{chosen?.basis}</span>
      </p>
      {all.length > 1 && (
        <>
          <DataTable
            label="All pairs"
            headings={[
              "Pair",
              "AUC difference",
              `${percentText(live.view.level)}% DeLong interval`,
              "p",
              "p after Holm",
              "Rows",
            ]}
            rows={all.map(({ pair, cells, paired }) => [
              names(pair).join(" − "),
              ...cells,
              paired ? "paired" : "unpaired",
            ])}
          />
          <p>
            Look at{" "}
            <Select
              label="Pair"
              value={String(pair)}
              options={all.map(({ pair }) => [String(pair), names(pair).join(" and ")])}
              onChange={(text) =>
                live.change((view) => ({ ...view, pair: text.split(",").map(Number) as [number, number] }))
              }
            />
          </p>
        </>
      )}
      <Settings {...props} />
      <EachModel {...props} />
      {pair && (
        <div class="columns">
          <WhoWins {...props} />
          <Matched live={live} pair={pair} />
        </div>
      )}
    </>
  );
}
