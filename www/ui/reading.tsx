// "How it was read": every guess, with the way to change it.
import type { JSX } from "preact";
import type { Choices, FilePreview, Role } from "../core.ts";
import type { Dataset } from "../session/dataset.ts";
import type { Workbench } from "../session/workbench.ts";
import { withDirection, withDrawn, withModel, withRole } from "../state.ts";
import { Field, Select, Tick } from "./controls.tsx";
import type { Live } from "./live.ts";
import { type Choose, PositiveSelect } from "./rule.tsx";

const ROLES: [Role, string][] = [
  ["label", "True label"],
  ["score", "Score"],
  ["prediction", "Predicted class"],
  ["confidence", "Confidence in it"],
  ["count", "Count"],
  ["weight", "Weight"],
  ["fold", "Fold"],
  ["id", "Id"],
  ["model", "Model name"],
  ["unused", "Not used"],
];

function FileTable({ file, choose }: { file: FilePreview; choose: Choose }): JSX.Element {
  return (
    <>
      <h2>
        {file.name} <small>{file.description}</small>
      </h2>
      <div class="wide">
        <table class="data preview">
          <thead>
            <tr>
              <th scope="col">{file.unit}</th>
              {file.columns.map(({ name, full_name, role }) => (
                <th key={name} scope="col" class={role}>
                  <Select
                    label={`Role of ${name}`}
                    value={role}
                    options={ROLES}
                    onChange={(role) => choose((choices) => withRole(choices, full_name, role))}
                  />
                  <span>{name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {file.lines.map((line, row) => (
              <tr key={row}>
                <th scope="row">{line}</th>
                {file.columns.map(({ name, cells, role }) => (
                  <td key={name} class={role}>
                    {cells[row]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function ModelTable({ live, choose }: { live: Live; choose: Choose }): JSX.Element {
  const { summary, view } = live;
  const rename = (at: number, name: string): boolean => {
    const isFree = name !== "" && view.models.every((model, other) => other === at || model.name !== name);
    if (isFree) live.change((view) => withModel(view, at, { name }));
    return isFree;
  };
  return (
    <div class="wide">
      <table class="data">
        <thead>
          <tr>
            {["Drawn", "Model", "Direction", "Scores", "Rows used", "Remove"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {summary.models.map(({ name, key, lower, range, rows }, at) => (
            <tr key={name}>
              <td>
                <Tick
                  checked={view.models[at]?.style !== null}
                  onChange={(is) => live.change((view) => withDrawn(view, at, is))}
                >
                  <span class="unseen">Show {name}</span>
                </Tick>
              </td>
              <td>
                <Field
                  label={`Name of ${name}`}
                  value={view.models[at]?.name ?? name}
                  onCommit={(text) => rename(at, text.trim())}
                  hint="Type a name that no other model has."
                />
              </td>
              <td>
                <Select
                  label={`Meaning of ${name}`}
                  value={lower ? "lower" : "higher"}
                  options={["higher", "lower"].map((side) => [
                    side,
                    `${side} means ${summary.positive_noun}`,
                  ])}
                  onChange={(side) => choose((choices) => withDirection(choices, key, side === "lower"))}
                />
              </td>
              <td>{range}</td>
              <td class="wraps">{rows}</td>
              <td>
                <button
                  type="button"
                  aria-label={`Remove ${name}`}
                  disabled={summary.models.length === 1}
                  onClick={() =>
                    choose((choices) => ({ ...choices, removed: [...(choices.removed ?? []), key] }))
                  }
                >
                  Remove
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function LeftOut({ live }: { live: Live }): JSX.Element {
  const { left_out } = live.summary;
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

export function Sheets({ workbench, dataset }: { workbench: Workbench; dataset: Dataset }): JSX.Element {
  return (
    <>
      {dataset.workbooks
        .filter(({ sheets }) => sheets.length > 1)
        .map(({ file, sheet, sheets }) => (
          <Select
            key={file}
            label={`Sheet of ${file}`}
            value={sheet}
            options={sheets.map((name) => [name, `Sheet: ${name}`])}
            onChange={(name) => workbench.pickSheet(dataset, file, name)}
          />
        ))}
    </>
  );
}

interface Props {
  previews: FilePreview[];
  choices: Choices;
  choose: Choose;
  /** Absent while the choices give no reading. */
  live?: Live;
}

export function Reading({ previews, choices, choose, live }: Props): JSX.Element {
  const removed = choices.removed ?? [];
  return (
    <section class="card reading" aria-label="How it was read">
      {previews.map((file) => (
        <FileTable key={file.name} file={file} choose={choose} />
      ))}
      <p class="options">
        {live && (
          <span>
            Positive is <PositiveSelect live={live} choose={choose} label="Class that counts as positive" />
          </span>
        )}
        <Tick
          checked={choices.skip_bad_rows ?? false}
          onChange={(is) => choose((it) => ({ ...it, skip_bad_rows: is }))}
        >
          Leave out rows that cannot be read
        </Tick>
        {removed.length > 0 && (
          <button type="button" onClick={() => choose((choices) => ({ ...choices, removed: [] }))}>
            Bring back {removed.join(", ")}
          </button>
        )}
      </p>
      {live && <ModelTable live={live} choose={choose} />}
      {live && <LeftOut live={live} />}
    </section>
  );
}
