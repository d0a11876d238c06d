// All that the explorer asks of the workers, and which of it the open tab puts on the charts.
import { useMemo } from "preact/hooks";
import type { Findings, FoldReport, Overview } from "../core.ts";
import type { Open } from "../session/workbench.ts";
import { type Answer, type Run, useAnswer, useRun } from "./later.ts";

/** Up to this many distinct scores and rows, resampling is quick enough to start unasked. */
const QUICK_ROWS = 30_000;

export interface Inquiry {
  pair: [number, number] | null;
  overview: Answer<Overview>;
  folds: Answer<FoldReport[]>;
  difference: Run;
  bands: Run;
  validation: Run;
  /** Everything that resampling has found. */
  known: Findings;
  drawn: Findings;
}

export function useInquiry({ explorer, summary, rows, state: { view, layout }, previews }: Open): Inquiry {
  const { tab } = layout;
  const { zoom, log, level, resamples, plan, goal, stakes, selected } = view;
  const names = view.models.map(({ name, style }) => [name, style]);
  const shown = view.models.flatMap(({ style }, at) => (style === null ? [] : [at]));
  const pair = useMemo(() => explorer.pair(view), [explorer, String(shown), view.pair]);
  const isQuick = summary.has_positive && previews.every((file) => file.rows <= QUICK_ROWS);
  const isComparing = tab === "compare";

  const overview = useAnswer(rows, isComparing && [names, pair, zoom, level], (rows) =>
    rows.ask("overview", view),
  );
  const hasFolds = isComparing && summary.models.some(({ folds }) => folds > 0);
  const folds = useAnswer(rows, hasFolds && [shown, zoom, log], (rows) => rows.ask("folds", view));
  const banding = [zoom, log, level, resamples, plan.seed];
  const difference = useRun(rows, view, pair ? { difference: pair } : undefined, [names, banding], isQuick);
  const bands = useRun(rows, view, layout.bands ? { curves: shown } : undefined, banding, isComparing);
  const validation = useRun(
    rows,
    view,
    { validation: selected },
    [names, goal, stakes, plan, level],
    isQuick && tab === "hold",
  );

  const known = useMemo((): Findings => {
    const [gap, curves, held] = [difference.outcome, bands.outcome, validation.outcome];
    return {
      intervals: true,
      differences: gap && "difference" in gap ? [gap.difference] : [],
      bands: curves && "curves" in curves ? curves.curves : [],
      validations: held && "validation" in held ? [held.validation] : [],
    };
  }, [difference.outcome, bands.outcome, validation.outcome]);
  const crossings = overview.isStale ? undefined : overview.value?.crossings;
  const foldCurves = folds.isStale || !layout.folds ? undefined : folds.value;
  const [hull, hasCosts] = [isComparing && layout.hull, tab === "choose" && goal.aim === "cost"];
  const drawn = useMemo(
    (): Findings => ({
      ...known,
      hull,
      cost_line: hasCosts,
      crossings: crossings ?? [],
      folds: foldCurves ?? [],
      bands: isComparing ? known.bands : [],
      validations: tab === "hold" ? known.validations : [],
    }),
    [known, tab, hull, hasCosts, crossings, foldCurves],
  );
  return { pair, overview, folds, difference, bands, validation, known, drawn };
}
