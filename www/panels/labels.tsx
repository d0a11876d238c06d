import type { JSX } from "preact";
import type { Choices, LabelSummary } from "../core/core.ts";
import { withRole } from "../state/state.ts";
import { Button, LinkButton } from "../widgets/controls.tsx";
import { Lead } from "../widgets/lead.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { DataTable } from "../widgets/table.tsx";

const withoutLabel = (choices: Choices): Choices => ({
  ...choices,
  positive: null,
  roles: choices.roles?.filter(({ role }) => role !== "label") ?? [],
});

export function Labels(): JSX.Element[] {
  const { summary, choose } = usePanel();
  const row = ({ name, column, positives, negatives, auc, average_precision }: LabelSummary) => [
    column ? (
      <LinkButton onClick={() => choose?.((choices) => withRole(withoutLabel(choices), column, "label"))}>
        {name}
      </LinkButton>
    ) : (
      <b>{name}</b>
    ),
    ...[positives, negatives, auc, average_precision].map(({ text }) => text),
    auc.value !== null && <progress aria-label={`AUC of ${name}`} value={Math.max(0, 2 * auc.value - 1)} />,
  ];
  return summary.label_reports.map(({ name, labels, means, note }) => (
    <section key={name} class="card flow">
      <Lead
        name="label-means"
        answer={`${name}: macro AUC ${means[0].auc.text}, micro AUC ${means[1].auc.text}.`}
      >
        <p>Select a label to see its curve and its threshold.</p>
      </Lead>
      <DataTable
        label={`Labels of ${name}`}
        headings={["Label", "Positives", "Negatives", "AUC", "Average precision", "AUC from 0.5 to 1"]}
        rows={[...labels, ...means].map(row)}
      />
      <p class="quiet">
        The macro mean counts each label once. The micro mean pools all pairs of a row and a label. {note}
      </p>
    </section>
  ));
}

export function AllLabels(): JSX.Element | null {
  const { summary, choices, choose } = usePanel();
  return choices?.multi_label ? (
    <p class="options folded">
      <Button onClick={() => choose?.(withoutLabel)}>All labels</Button>
      <span>
        This is the label <b>{summary.label}</b>.
      </span>
    </p>
  ) : null;
}
