import type { JSX } from "preact";
import { type Bounds, CORRELATION, DEFAULT_PLANNING, type Planning, RATIO, SHARE } from "../core/core.ts";
import { Details } from "../widgets/details.tsx";
import { NumberField } from "../widgets/fields.tsx";
import { usePanel, useViews } from "../widgets/panel-context.tsx";

const FIELDS: [keyof Planning, string, Bounds][] = [
  ["auc", "Expected AUC", SHARE],
  ["other", "Other model's AUC", SHARE],
  ["correlation", "Correlation of the scores", CORRELATION],
  ["ratio", "Negatives per positive", RATIO],
  ["power", "Power", SHARE],
  ["width", "Width of the interval", SHARE],
];

export function SampleSize(): JSX.Element {
  const { query, settings, setOwn } = usePanel();
  const [{ planning, folded }, [found]] = [settings.analyses.sample_size, useViews("sample_size")];
  const question =
    planning && query("questions", settings).find((question) => "sample_size" in question)?.sample_size;
  const values = { ...planning, ...question };
  return (
    <Details
      summary="Plan a study's size"
      isOpen={planning !== null}
      onToggle={(isOn) =>
        setOwn(
          "sample_size",
          isOn
            ? { planning: folded ?? DEFAULT_PLANNING, folded: null }
            : { planning: null, folded: planning },
        )
      }
    >
      <p class="options settings">
        {planning &&
          FIELDS.map(([name, label, bounds]) => (
            <span key={name}>
              {label}{" "}
              <NumberField
                label={label}
                value={values[name] ?? 0}
                bounds={bounds}
                onChange={(value) => setOwn("sample_size", { planning: { ...planning, [name]: value } })}
              />
            </span>
          ))}
      </p>
      <ul class="answers" data-value="sample-size">
        {found?.sentences.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      <p class="quiet">{found?.assumptions}</p>
    </Details>
  );
}
