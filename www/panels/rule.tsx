import type { JSX } from "preact";
import { withDirection, withSelected } from "../state/state.ts";
import { withPrespecified, withReplacedRestored } from "../state/thresholds.ts";
import { Checkbox, LinkButton, Select } from "../widgets/controls.tsx";
import { Field } from "../widgets/fields.tsx";
import { Unmoved, usePanel, useQuery } from "../widgets/panel-context.tsx";
import "./rule.css";

const DIRECTIONS = { higher: "at least", lower: "at most" };

export function PositiveSelect({ label }: { label: string }): JSX.Element {
  const { summary, setPositive } = usePanel();
  const isNoun = summary.positive_noun === summary.positive;
  return (
    <Select
      label={label}
      value={summary.positive}
      options={summary.classes.map((name) => [name, isNoun ? name : `${summary.label} = ${name}`])}
      onChange={(name) => setPositive(name)}
    />
  );
}

/** A pinned threshold can be freed, and one that a goal has replaced can be brought back. */
function WayBack(): JSX.Element | null {
  const { query, settings, point, change } = usePanel();
  const { origin, replaced } = settings.models[settings.selected] ?? {};
  if (origin === "prespecified") {
    return (
      <Checkbox
        checked
        onChange={() => change((settings) => withPrespecified(settings, settings.selected, false))}
      >
        prespecified
      </Checkbox>
    );
  }
  const earlier = replaced && query("point", withReplacedRestored(settings), settings.selected).threshold;
  return earlier && earlier !== point.threshold ? (
    <LinkButton onClick={() => change(withReplacedRestored)}>Back to {earlier}</LinkButton>
  ) : null;
}

/** The decision rule is a sentence that can be edited. A fixed one keeps its class and its direction. */
export function Rule({ isShort, isFixed }: { isShort?: boolean; isFixed?: boolean }): JSX.Element {
  const { summary, settings, point, change, move, ...panel } = usePanel();
  const choose = isFixed ? undefined : panel.choose;
  const [own, names] = [settings.models[settings.selected], useQuery("short_names")];
  const hasNoThreshold = own?.threshold === "none";
  const { direction_key: key = "", lower = false } = summary.models[settings.selected] ?? {};
  const direction = lower ? "lower" : "higher";
  return (
    <p class="options sentence rule">
      <span>{hasNoThreshold ? "No case is predicted" : "Predict"}</span>
      {choose ? (
        <Unmoved>
          <PositiveSelect label="Positive class" />
        </Unmoved>
      ) : (
        <b>{summary.positive_noun}</b>
      )}
      <span>{hasNoThreshold ? "yet. The threshold of" : "when"}</span>
      {settings.models.length > 1 ? (
        <Select
          label="Model"
          value={String(settings.selected)}
          options={settings.models.map((_, at) => [String(at), names[at] ?? ""])}
          onChange={(at) => change((settings) => withSelected(settings, Number(at)))}
        />
      ) : (
        <b>{names[0]}</b>
      )}
      <span>is</span>
      {hasNoThreshold ? null : choose ? (
        <Select
          label="Direction"
          value={direction}
          options={DIRECTIONS}
          onChange={(side) => choose((choices) => withDirection(choices, key, side === "lower"))}
        />
      ) : (
        <span>{DIRECTIONS[direction]}</span>
      )}
      <Field
        label="Threshold value"
        value={point.threshold}
        key={settings.selected}
        isFixed={own?.origin === "prespecified"}
        onCommit={(typed) => (move({ typed }) ? undefined : "Type a number, such as 0.25, or “none”.")}
      />
      <WayBack />
      {!isShort && own?.origin === "default" && <small class="quiet">({point.origin})</small>}
    </p>
  );
}
