import type { JSX } from "preact";
import type { Settings, ThresholdLink, Vocabulary } from "../../core/core.ts";
import { allFollowGoal, withGoal, withReplacedRestored } from "../../state/thresholds.ts";
import { Chart } from "../../widgets/chart.tsx";
import { LinkButton, Select, Switch } from "../../widgets/controls.tsx";
import { Unmoved, usePanel, useViews } from "../../widgets/panel-context.tsx";
import { Pending } from "../../widgets/pending.tsx";
import { Range, takingKeys } from "../../widgets/range.tsx";
import type { AnalysisName } from "../../widgets/use-answers.ts";

type Matching = ThresholdLink | "goal" | "";

const DRAWN: AnalysisName[] = ["difference", "folds", "bootstrap"];
const POSITIONS = 100_000;
/** Each key moves the threshold by this share of the rows, towards more predicted positives. */
const KEYS: Record<string, number> = {
  ArrowRight: 0.01,
  ArrowUp: 0.01,
  ArrowLeft: -0.01,
  ArrowDown: -0.01,
  PageUp: 0.1,
  PageDown: -0.1,
};

function withMatching(settings: Settings, matching: Matching): Settings {
  if (matching === "goal") return withGoal(settings);
  return matching || settings.link ? { ...settings, link: matching || null } : withReplacedRestored(settings);
}

function linksIn({ tpr, fpr }: Vocabulary): [Matching, string][] {
  return [
    ["", "their own thresholds"],
    ["fpr", `equal ${fpr}`],
    ["tpr", `equal ${tpr}`],
    ["flagged", "equal numbers predicted positive"],
    ["score", "the same score"],
    ["goal", "their thresholds for the goal"],
  ];
}

function MatchingSelect({ pair }: { pair: number[] }): JSX.Element {
  const { settings, words, change } = usePanel();
  return (
    <Select
      label="Hold the models at"
      value={settings.link ?? (allFollowGoal(settings, pair) ? "goal" : "")}
      options={linksIn(words)}
      onChange={(matching) => change((settings) => withMatching(settings, matching))}
    />
  );
}

/** A move of this slider holds all models at one rate, which is the FPR unless the user has chosen another. */
export function HeldSlider({ pair }: { pair: number[] }): JSX.Element {
  const { query, settings, summary, set, move } = usePanel();
  const { position, link, name, text } = query("held", settings);
  const hold = (how: Parameters<typeof move>[0]): void => {
    if (settings.link !== link) set({ link });
    move(how);
  };
  const onKeyDown = takingKeys(KEYS, (share) =>
    hold({ share: summary.models[settings.selected]?.lower ? share : -share }),
  );
  return (
    <div class="held">
      <div class="slider">
        <Range
          aria-label={`${name} of both models`}
          aria-valuetext={text}
          min={0}
          max={POSITIONS}
          value={Math.round(position * POSITIONS)}
          onKeyDown={onKeyDown}
          onChange={(next) => hold({ held: next / POSITIONS })}
        />
      </div>
      <p class="sentence">
        Both at{" "}
        <Unmoved>
          <MatchingSelect pair={pair} />
        </Unmoved>
        <span data-value="held">{settings.link === link && `: ${text}`}</span>
      </p>
    </div>
  );
}

function Heading(): JSX.Element {
  const { settings, layout, arrange, set } = usePanel();
  const show = (axes: string): void => {
    arrange({ curve: axes === "pr" ? "pr" : "roc" });
    set({ log: axes === "log" });
  };
  const [from, to] = settings.zoom;
  return (
    <header class="options spread">
      <h2>Where on the curve?</h2>
      {to - from < 1 && <LinkButton onClick={() => set({ zoom: [0, 1] })}>Whole curve</LinkButton>}
      <Switch
        label="Curve"
        value={layout.curve === "pr" ? "pr" : settings.log ? "log" : "roc"}
        options={{ roc: "ROC", pr: "PR", log: "Log-log" }}
        onChange={show}
      />
    </header>
  );
}

function Note(): JSX.Element {
  const [{ layout, tasks }, [band], folds] = [usePanel(), useViews("difference"), useViews("folds")];
  return (
    <div class="note">
      <Pending task={tasks?.difference} action="Find where each is better" refused="There is no band" isQuiet>
        <p class="quiet" data-value="where" aria-live="polite">
          {[band?.verdict, folds.length > 0 && layout.folds && "Faint lines: the folds."]
            .filter(Boolean)
            .join(" ")}
        </p>
      </Pending>
      {layout.bands && (
        <Pending task={tasks?.bootstrap} action="Draw the bands" refused="There are no bands" isQuiet />
      )}
    </div>
  );
}

export function WhereOnCurve({ pair }: { pair: number[] }): JSX.Element {
  const isRoc = usePanel().layout.curve !== "pr";
  return (
    <section class="card where">
      <Unmoved>
        <Heading />
      </Unmoved>
      <div class="plot">
        <Chart
          chart={isRoc ? "verdict_roc" : "verdict_pr"}
          label="Both curves, with their gap shaded. Their areas are in the list of models."
          class="curve-chart"
          reads={DRAWN}
          zooms={isRoc}
        />
        {isRoc && (
          <Unmoved follows={DRAWN}>
            <Note />
          </Unmoved>
        )}
      </div>
      <HeldSlider pair={pair} />
    </section>
  );
}
