import type { JSX } from "preact";
import { isSame, SHARE } from "../../core/core.ts";
import { withOwn } from "../../state/state.ts";
import { Button, Select } from "../../widgets/controls.tsx";
import { NumberField, PercentField } from "../../widgets/fields.tsx";
import { Lead } from "../../widgets/lead.tsx";
import { usePanel, useViews } from "../../widgets/panel-context.tsx";
import { Pending } from "../../widgets/pending.tsx";
import { type Contest, useContest } from "./contest.ts";
import "./verdict.css";

function MeasureSelect({ measure, measures, fpr, set }: Contest): JSX.Element {
  // A partial AUC is over the zoomed range, and a margin is in the units of the last measure.
  const pick = (measure: string): void =>
    set({ measure, margin: null }, (settings) =>
      measure === "partial_auc" && isSame(settings.zoom, [0, 1]) ? { ...settings, zoom: [0, 0.2] } : settings,
    );
  const setFpr = (fpr: number): void => set({ measure: `tpr-at-fpr=${fpr}` });
  return (
    <>
      <Select label="Measure" value={measure} options={measures} onChange={pick} />{" "}
      {fpr !== null && (
        <PercentField label="FPR of the measure" value={fpr} bounds={SHARE} onChange={setFpr} />
      )}
    </>
  );
}

function Sentence(contest: Contest): JSX.Element {
  const { baseline, models, measure, chosen, margin, margins, is_percentage, set } = contest;
  const Margin = is_percentage ? PercentField : NumberField;
  const unit = is_percentage && chosen?.interval ? " points" : "";
  return (
    <p class="sentence">
      The gain in <MeasureSelect {...contest} /> over the baseline{" "}
      <Select
        label="Baseline"
        value={baseline ?? ""}
        options={models.map(([, name, id]) => [id, name])}
        onChange={(baseline) => set({ baseline })}
      />{" "}
      is <span data-value="gain">{chosen ? `${chosen.gain}${unit} ${chosen.interval}`.trim() : "…"}</span>. A
      loss of{" "}
      <Margin
        label="Margin"
        value={margin}
        bounds={margins}
        onChange={(margin) => set({ measure, margin: margin || null })}
      />{" "}
      is tolerated. {chosen?.test}
    </p>
  );
}

/** With three models or more, the gains are ranked, and the pictures are for the selected one. */
function Ranking({ pair, verdicts, chosen, nameOf, set }: Contest): JSX.Element {
  const baseline = pair?.[0] ?? 0;
  const select = (model: number): void =>
    set({}, (settings) =>
      withOwn(settings, "comparison", { pair: [Math.min(baseline, model), Math.max(baseline, model)] }),
    );
  const rank = ({ rank }: { rank: number | null }): number => rank ?? -Number.MAX_VALUE;
  return (
    <ol class="ranking" aria-label="Challengers, by their gain">
      {verdicts
        .toSorted((a, b) => rank(b) - rank(a))
        .map((own) => (
          <li key={own.challenger}>
            <Button aria-pressed={own === chosen} onClick={() => select(own.challenger)}>
              <b>{nameOf(own.challenger)}</b> {own.rank === null ? "no gain" : own.gain}{" "}
              <small>{own.word}</small>
            </Button>
          </li>
        ))}
    </ol>
  );
}

export function VerdictLead(): JSX.Element {
  const [{ tasks }, contest, [slices]] = [usePanel(), useContest(), useViews("gain_slices")];
  const { pair, models, chosen, nameOf } = contest;
  const loss = chosen?.opening && slices?.loss && `${chosen.opening} ${slices.loss}`;
  const answer = chosen && <span data-verdict={chosen.verdict}>{loss || chosen.headline}</span>;
  const isRefused = tasks?.verdict?.isDone && !tasks.verdict.refusal && !chosen;
  return (
    <Lead
      name="comparison"
      answer={answer}
      question={`Should ${nameOf(pair?.[1])} replace ${nameOf(pair?.[0])}?`}
    >
      <Sentence {...contest} />
      <Pending task={tasks?.verdict} action="Compare the models" refused="There is no verdict">
        {isRefused && <p>A verdict is given for at most 50 shown models.</p>}
        {models.length > 2 && <Ranking {...contest} />}
      </Pending>
    </Lead>
  );
}
