import type { JSX } from "preact";
import type { Drawing, Manuscript, TitlePart } from "../../core/core.ts";
import { Fold, Tick } from "../../widgets/controls.tsx";
import { Field } from "../../widgets/fields.tsx";

const PARTS: [TitlePart, string][] = [
  ["title", "Title"],
  ["x", "X axis"],
  ["y", "Y axis"],
];

export function FigureTexts({
  drawing,
  hasAxes,
  onChange,
}: {
  drawing: Drawing;
  hasAxes: boolean;
  onChange(change: Partial<Manuscript>): void;
}): JSX.Element {
  const { chart, settings, answers } = drawing;
  const { titles = [], omits_strip, omits_captions } = settings.manuscript;
  const field = ([part, label]: [TitlePart, string]): JSX.Element => {
    const own = titles.find((it) => it.chart === chart && it.part === part);
    const commit = (text: string): undefined =>
      void onChange({
        titles: [...titles.filter((it) => it !== own), ...(text ? [{ chart, part, text }] : [])],
      });
    return (
      <span key={part}>
        {label} <Field label={label} value={own?.text ?? ""} onCommit={commit} />
      </span>
    );
  };
  return (
    <Fold summary="Title, axis names and caption">
      <p class="options settings">
        {PARTS.slice(0, hasAxes ? 3 : 1).map(field)}
        <Tick checked={!omits_captions} onChange={(is) => onChange({ omits_captions: !is })}>
          caption
        </Tick>
        {answers.some(({ question }) => "difference" in question) && (
          <Tick checked={!omits_strip} onChange={(is) => onChange({ omits_strip: !is })}>
            strip of where each model is better
          </Tick>
        )}
      </p>
    </Fold>
  );
}
