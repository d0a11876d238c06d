import type { JSX } from "preact";
import type { Piece } from "./texts.ts";

/** Shows a lesson's text with its numbers, its new terms and its class names marked. */
export function Prose({ pieces }: { pieces: Piece[] }): JSX.Element {
  const shown = ({ text, kind }: Piece, at: number): JSX.Element | string =>
    kind === "term" ? (
      <dfn key={at}>{text}</dfn>
    ) : kind ? (
      <b key={at} class={kind}>
        {text}
      </b>
    ) : (
      text
    );
  return <>{pieces.map(shown)}</>;
}
