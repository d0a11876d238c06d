import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { PANELS } from "../../panels/list.tsx";
import { Button } from "../../widgets/controls.tsx";
import { usePanel } from "../../widgets/panel-context.tsx";
import "./tabs.css";

const TABS = Object.entries(PANELS).filter(([, { tab }]) => tab);

/** No tab is open at first, and the open one closes on a second click. */
export function Tabs(): JSX.Element {
  const { layout, arrange } = usePanel();
  const { tab } = layout;
  const Content = TABS.find(([name]) => name === tab)?.[1].Content;
  const panel = useRef<HTMLDivElement>(null);
  const shown = useRef(tab);
  useEffect(() => {
    const target = matchMedia("(width > 66rem)").matches ? panel.current?.closest(".panels") : panel.current;
    // An element must not scroll the page that it is in.
    if (shown.current !== tab && target?.closest("#app")) target.scrollIntoView({ block: "start" });
    shown.current = tab;
  }, [tab]);
  const toggle = (name: string): void => arrange({ tab: name === tab ? null : name });
  return (
    <section class="depth" aria-label="In depth">
      <div class="tabs">
        {TABS.map(([name, { tab: title }]) => (
          <Button key={name} aria-expanded={name === tab} onClick={() => toggle(name)}>
            {title}
          </Button>
        ))}
      </div>
      {Content && (
        <div ref={panel} class="card panel">
          <Content />
        </div>
      )}
    </section>
  );
}
