// The formats are built as trees, and a library escapes every text in them.
import { type ComponentChildren, h, type VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import type { QuizGroup } from "../../../core/core.ts";

export interface Bank {
  title: string;
  seed: number;
  groups: QuizGroup[];
}

export function tag(name: string, attributes: object, ...children: ComponentChildren[]): VNode<object> {
  return h(name, attributes, ...children) as VNode<object>;
}

/** HTML travels as the text of an XML element, so it is escaped once here, and again there. */
export const html = (content: ComponentChildren): string => renderToString(tag("div", {}, content));

/** XML forbids control characters, half of a surrogate pair and a bare "]]>", which HTML allows. */
export function xmlFile(root: VNode<object>): Uint8Array<ArrayBuffer> {
  const text = renderToString(root).replace(/[^\P{Cc}\n]|\p{Cs}|\p{Noncharacter_Code_Point}/gu, " ");
  return new TextEncoder().encode(
    `<?xml version="1.0" encoding="UTF-8"?>\n${text.replaceAll("]]>", "]]&gt;")}\n`,
  );
}

/** The number has three digits, so that a list in the order of names is in the order of numbers too. */
export const variantName = ({ title }: QuizGroup, at: number): string =>
  `${title} ${String(at + 1).padStart(3, "0")}`;
