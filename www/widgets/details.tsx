import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Toggle } from "./controls.tsx";
import { scrollToPart } from "./scroll.ts";
import "./details.css";

type Props = RenderableProps<{
  summary: string;
  /** Without `onToggle`, this is only how the details start. */
  isOpen?: boolean;
  onToggle?(isOpen: boolean): void;
}>;

/** The button and its content are siblings, so that several buttons can share a line. Closed content is not rendered. */
export function Details({ summary, isOpen = false, onToggle, children }: Props): JSX.Element {
  const [ownIsOpen, setOwnIsOpen] = useState(isOpen);
  const isShown = onToggle ? isOpen : ownIsOpen;
  const [content, wasPressed] = [useRef<HTMLDivElement>(null), useRef(false)];
  useLayoutEffect(() => {
    if (wasPressed.current) scrollToPart(content.current);
    wasPressed.current = false;
  }, [isShown]);
  const toggle = (isOn: boolean): void => {
    wasPressed.current = true;
    (onToggle ?? setOwnIsOpen)(isOn);
  };
  return (
    <>
      <Toggle class="summary" label={summary} value={isShown} onChange={toggle} />
      {isShown && (
        <div ref={content} class="details flow">
          {children}
        </div>
      )}
    </>
  );
}
