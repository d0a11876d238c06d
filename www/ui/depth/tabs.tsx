// The depth below the first screen. No tab is open at first, and the open one closes on a second click.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { TABS, type Tab } from "../../state.ts";

const TITLES: Record<Tab, string> = {
  choose: "Choose a threshold",
  hold: "Will it hold?",
  compare: "Compare",
  rows: "Rows",
  weights: "Weighted accuracy",
  table: "All thresholds",
};

interface Props {
  tab: Tab | null;
  onTab(tab: Tab | null): void;
  children: ComponentChildren;
}

export function Tabs({ tab, onTab, children }: Props): JSX.Element {
  const panel = useRef<HTMLDivElement>(null);
  const shown = useRef(tab);
  useEffect(() => {
    if (tab && shown.current !== tab)
      (matchMedia("(width > 66rem)").matches
        ? panel.current?.closest(".panels")
        : panel.current
      )?.scrollIntoView({ block: "start" });
    shown.current = tab;
  }, [tab]);
  return (
    <section class="depth" aria-label="In depth">
      <div class="tabs">
        {TABS.map((name) => (
          <button
            key={name}
            type="button"
            aria-expanded={name === tab}
            onClick={() => onTab(name === tab ? null : name)}
          >
            {TITLES[name]}
          </button>
        ))}
      </div>
      {tab && (
        <div ref={panel} class="card panel">
          {children}
        </div>
      )}
    </section>
  );
}
