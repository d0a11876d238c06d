import type { JSX } from "preact";
import type { View } from "../../panels/view.ts";
import { VIEWS } from "../../panels/views.ts";
import { Button } from "../../widgets/controls.tsx";
import "./tabs.css";

/** A key only moves the focus, because opening a view may start work, or add its analysis to the report. */
function moveFocus({ key, currentTarget, target }: KeyboardEvent): boolean {
  const tabs = [...(currentTarget as HTMLElement).children] as HTMLElement[];
  const at = tabs.indexOf(target as HTMLElement);
  const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[key];
  if (next !== undefined) tabs.at(next)?.focus();
  return next !== undefined;
}

interface Props {
  shown: View;
  /** An iframe hides the tabs until a view other than the first has been shown. */
  isUsed: boolean;
  onPick(tab: string): void;
}

export function Tabs({ shown, isUsed, onPick }: Props): JSX.Element {
  return (
    <div
      class={isUsed ? "tabs used" : "tabs"}
      role="tablist"
      aria-label="Views"
      onKeyDown={(event) => moveFocus(event) && event.preventDefault()}
    >
      {[...VIEWS].map(([id, view]) => (
        <Button
          key={id}
          role="tab"
          aria-selected={view === shown}
          aria-controls={view === shown ? "view" : undefined}
          tabIndex={view === shown ? 0 : -1}
          onClick={() => onPick(id)}
        >
          {view.title}
        </Button>
      ))}
    </div>
  );
}
