// The depth below the first screen. No tab is open at first, and the open one closes on a second click.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Tab } from "../state.ts";

const TITLES: Record<Tab, string> = { weights: "Weighted accuracy", table: "All thresholds" };

interface Props {
  tab: Tab | null;
  onTab(tab: Tab | null): void;
  children: ComponentChildren;
}

export function Tabs({ tab, onTab, children }: Props): JSX.Element {
  const panel = useRef<HTMLDivElement>(null);
  const wasClicked = useRef(false);
  useEffect(() => {
    if (wasClicked.current) panel.current?.scrollIntoView({ block: "nearest" });
    wasClicked.current = false;
  }, [tab]);
  const click = (name: Tab): void => {
    wasClicked.current = true;
    onTab(name === tab ? null : name);
  };
  return (
    <section class="depth" aria-label="In depth">
      <div class="tabs">
        {(Object.keys(TITLES) as Tab[]).map((name) => (
          <button key={name} type="button" aria-expanded={name === tab} onClick={() => click(name)}>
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
