import type { JSX } from "preact";
import type { Drawing, Manuscript, TitlePart } from "../../core/core.ts";
import { Checkbox } from "../../widgets/controls.tsx";
import { Details } from "../../widgets/details.tsx";
import { Field } from "../../widgets/fields.tsx";

const PARTS: [TitlePart, string][] = [
  ["title", "Title"],
  ["x", "X axis"],
  ["y", "Y axis"],
];

type Props = { drawing: Drawing; hasAxes: boolean; onChange(change: Partial<Manuscript>): void };

export function FigureTexts({ drawing, hasAxes, onChange }: Props): JSX.Element {
  const { chart, settings, answers } = drawing;
  const { titles = [], omits_strip, omits_captions } = settings.manuscript;
  const field = ([part, label]: [TitlePart, string]): JSX.Element => {
    const own = titles.find((title) => title.chart === chart && title.part === part);
    const commit = (text: string): undefined =>
      void onChange({
        titles: [...titles.filter((title) => title !== own), ...(text ? [{ chart, part, text }] : [])],
      });
    return (
      <span key={part}>
        {label} <Field label={label} value={own?.text ?? ""} onCommit={commit} />
      </span>
    );
  };
  return (
    <Details summary="Title, axis names and caption">
      <p class="options settings">
        {PARTS.slice(0, hasAxes ? 3 : 1).map(field)}
        <Checkbox checked={!omits_captions} onChange={(isOn) => onChange({ omits_captions: !isOn })}>
          caption
        </Checkbox>
        {answers.some(({ question }) => "difference" in question) && (
          <Checkbox checked={!omits_strip} onChange={(isOn) => onChange({ omits_strip: !isOn })}>
            strip of where each model is better
          </Checkbox>
        )}
      </p>
    </Details>
  );
}
