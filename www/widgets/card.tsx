import type { ComponentChildren, JSX, RenderableProps } from "preact";

type Props = RenderableProps<{ title: ComponentChildren; note?: ComponentChildren; class?: string }>;

/** A card is one picture under its heading. */
export function Card({ title, note, children, ...rest }: Props): JSX.Element {
  return (
    <section class={`card ${rest.class ?? ""}`}>
      <header>
        <h2>
          {title} {note && <small>{note}</small>}
        </h2>
      </header>
      {children}
    </section>
  );
}
