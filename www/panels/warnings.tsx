import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ModelSummary, Warning } from "../core/core.ts";
import { withDirection, withSelected } from "../state/state.ts";
import { LinkButton } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";

const WARNINGS_ON_SHOW = 2;

const link = (text: string, act: (button: HTMLElement) => void) => (
  <LinkButton onClick={({ currentTarget }) => act(currentTarget)}>{text}</LinkButton>
);

export function Warnings(): JSX.Element | null {
  const { summary, settings, choose, change } = usePanel();
  const [showsAll, setShowsAll] = useState(false);
  const indexOf = (warning: Warning): number =>
    summary.models.findIndex(({ name }) => name === warning.model);
  const warnings = summary.warnings.filter(
    // The line of the design already says which rows are held out.
    (warning) => settings.models[indexOf(warning)]?.style !== null && warning.code !== "held_out_only",
  );
  if (warnings.length === 0) return null;
  const reverse = (button: HTMLElement, at: number): void => {
    const { direction_key, lower } = summary.models[at] as ModelSummary;
    change((settings) => withSelected(settings, at));
    choose?.((choices) => withDirection(choices, direction_key, !lower));
    // The button goes with its warning, so the focus moves to the control that can undo it.
    button.closest(".main")?.querySelector<HTMLElement>('[aria-label="Direction"]')?.focus();
  };
  const shown = showsAll ? warnings : warnings.slice(0, WARNINGS_ON_SHOW);
  const hidden = warnings.length - shown.length;
  return (
    <ul class="notice warnings" aria-label="Warnings">
      {shown.map((warning, at) => (
        <li key={at}>
          {warning.message}{" "}
          {warning.code === "below_chance" &&
            indexOf(warning) >= 0 &&
            link("Reverse it", (button) => reverse(button, indexOf(warning)))}{" "}
          {at === shown.length - 1 && hidden > 0 && link(`Show ${hidden} more`, () => setShowsAll(true))}
        </li>
      ))}
    </ul>
  );
}
