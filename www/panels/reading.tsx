import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Choices, FilePreview, ModelSummary } from "../core/core.ts";
import type { LoadedFiles } from "../session/files.ts";
import { pickSheet } from "../session/inputs.ts";
import type { Store } from "../session/store.ts";
import { withDirection, withModel, withRole, withVisible } from "../state/state.ts";
import { Button, Checkbox, Select } from "../widgets/controls.tsx";
import { Field } from "../widgets/fields.tsx";
import { type Choose, Panels, usePanel } from "../widgets/panel-context.tsx";
import { DataTable } from "../widgets/table.tsx";
import { Files } from "./columns.tsx";
import { PositiveSelect } from "./rule.tsx";

function ModelTable({ choose }: { choose: Choose }): JSX.Element {
  const { summary, settings, change } = usePanel();
  const rename = (at: number, name: string): string | undefined => {
    const isFree =
      name !== "" && settings.models.every((model, other) => other === at || model.name !== name);
    if (!isFree) return "Type a name that no other model has.";
    change((settings) => withModel(settings, at, { name }));
  };
  const sides = ["higher", "lower"].map((side) => [side, `${side} means ${summary.positive_noun}`] as const);
  const cellsOf = ({ name, key, direction_key, lower, range, rows }: ModelSummary, at: number) => [
    <Checkbox
      checked={settings.models[at]?.style !== null}
      onChange={(isOn) => change((settings) => withVisible(settings, at, isOn))}
    >
      <span class="unseen">Show {name}</span>
    </Checkbox>,
    <Field
      label={`Name of ${name}`}
      value={settings.models[at]?.name ?? name}
      onCommit={(text) => rename(at, text.trim())}
    />,
    <Select
      label={`Meaning of ${name}`}
      value={lower ? "lower" : "higher"}
      options={sides}
      onChange={(side) => choose((choices) => withDirection(choices, direction_key, side === "lower"))}
    />,
    range,
    <div class="wraps">{rows}</div>,
    <Button
      aria-label={`Remove ${name}`}
      disabled={summary.models.length === 1}
      onClick={() => choose((choices) => ({ ...choices, removed: [...(choices.removed ?? []), key] }))}
    >
      Remove
    </Button>,
  ];
  const headings = ["Shown", "Model", "Direction", "Scores", "Rows used", "Remove"];
  return <DataTable label="Settings of each model" headings={headings} rows={summary.models.map(cellsOf)} />;
}

function SkippedRows(): JSX.Element {
  const { summary } = usePanel();
  const { left_out } = summary;
  if (left_out.length === 0) return <p>No row was left out.</p>;
  return (
    <ul aria-label="Rows left out">
      {left_out.map(({ file, reason, rows, places }, at) => (
        <li key={at}>
          Left out of {file}: <b>{rows.toLocaleString("en")}</b> with {reason} ({places.join(", ")}
          {rows > places.length && " and more"}).
        </li>
      ))}
    </ul>
  );
}

export function Sheets({ store, loaded }: { store: Store; loaded: LoadedFiles }): JSX.Element[] {
  return loaded.workbooks
    .filter(({ sheets }) => sheets.length > 1)
    .map(({ file, sheet, sheets }) => (
      <Select
        key={file}
        label={`Sheet of ${file}`}
        value={sheet}
        waitsForEnter
        options={sheets.map((name) => [name, `Sheet: ${name}`])}
        onChange={(name) => pickSheet(store, loaded, file, name)}
      />
    ));
}

interface Props {
  previews: FilePreview[];
  choices: Choices;
  choose: Choose;
  /** A question is about the columns with these full names. */
  inDoubt?: string[];
}

/** A label that is no column's name is a condition. */
function LabelCondition({ previews, choices, choose }: Props): JSX.Element {
  const names = previews.flatMap(({ columns }) =>
    columns.flatMap(({ name, full_name }) => [name, full_name]),
  );
  const label = choices.roles?.findLast(({ role }) => role === "label")?.column ?? "";
  const condition = /[<>=]/.test(label) && !names.includes(label) ? label : "";
  const commit = (text: string): string | undefined => {
    if (text && !/^[^<>=]+[<>=]/.test(text)) return "Type a condition, such as rating>=4 or answer==gold.";
    choose((before) => {
      const roles = before.roles?.filter(({ column }) => column !== condition);
      const rest = { ...before, positive: null, roles };
      return text ? withRole(rest, text, "label") : rest;
    });
  };
  return (
    <span class="options">
      Or make the label from a condition:
      <Field
        label="The label's condition"
        placeholder="rating>=4"
        value={condition}
        onCommit={(text) => commit(text.trim())}
      />
    </span>
  );
}

/** Shows how the files were read, with controls to change it. Without a dataset, it has no panel context. */
export function Reading({ previews, choices, choose, inDoubt }: Props): JSX.Element {
  const hasDataset = useContext(Panels) !== undefined;
  const removed = choices.removed ?? [];
  const flag = (name: "skip_bad_rows" | "multi_label") => ({
    checked: choices[name] ?? false,
    onChange: (isOn: boolean) => choose({ [name]: isOn }),
  });
  const withoutFile = (key: string): string =>
    key.slice(previews.length > 1 ? 0 : key.indexOf(":") + 1).replace(":", ": ");
  return (
    <section class="card reading" aria-label="How it was read">
      <Files previews={previews} choose={choose} inDoubt={inDoubt} />
      <p class="options">
        {hasDataset && (
          <span>
            Positive is <PositiveSelect label="Class that counts as positive" />
          </span>
        )}
        <LabelCondition previews={previews} choices={choices} choose={choose} />
        <Checkbox {...flag("skip_bad_rows")}>Leave out rows that cannot be read</Checkbox>
        <Checkbox {...flag("multi_label")}>Several labels, each with its scores</Checkbox>
        {choices.missing?.length ? (
          <Button onClick={() => choose({ missing: [] })}>
            Bring back the value {choices.missing.join(", ")}
          </Button>
        ) : null}
        {removed.length > 0 && (
          <Button onClick={() => choose({ removed: [] })}>
            Bring back {removed.map(withoutFile).join(", ")}
          </Button>
        )}
      </p>
      {hasDataset && !choices.multi_label && <ModelTable choose={choose} />}
      {hasDataset && <SkippedRows />}
    </section>
  );
}
