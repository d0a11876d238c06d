import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { SHARE } from "../core/core.ts";
import { withOwn } from "../state/state.ts";
import { Details } from "../widgets/details.tsx";
import { PercentField, percentText } from "../widgets/fields.tsx";
import { liveView, usePanel } from "../widgets/panel-context.tsx";
import { DataTable } from "../widgets/table.tsx";

const USUAL_FPRS = [0.05, 0.01, 0.001];

/** Opening this also gives the ROC chart a log axis, since the low FPRs cannot be seen on a linear one. */
export function LowFpr(): JSX.Element {
  const { query, settings, words, baseKey, change, setOwn } = usePanel();
  const { fprs } = settings.analyses.low_fpr;
  const found = useMemo(() => liveView("low_fpr", { query, settings }), [query, baseKey]);
  const toggle = (isOn: boolean): void =>
    change((old) => ({ ...withOwn(old, "low_fpr", { fprs: isOn ? USUAL_FPRS : [] }), log: isOn }));
  return (
    <Details summary={`At a low ${words.fpr}`} isOpen={fprs.length > 0} onToggle={toggle}>
      <p class="options settings">
        {words.fpr} at most
        {fprs.map((fpr, at) => (
          <PercentField
            key={at}
            label={`Low FPR ${at + 1}`}
            value={fpr}
            bounds={SHARE}
            onChange={(fpr) => setOwn("low_fpr", { fprs: fprs.with(at, fpr) })}
          />
        ))}
      </p>
      <DataTable
        label="TPR at low FPRs"
        headings={[
          `With ${percentText(settings.level)}% intervals`,
          ...fprs.map((fpr) => `At ${percentText(fpr)}%`),
        ]}
        rows={found?.rows ?? []}
      />
    </Details>
  );
}
