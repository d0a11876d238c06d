// A formula is written on one line, such as "TPR = TP / (TP + FN) = {tp} / {positives}", and shown in MathML.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { METRICS } from "../../core/core.ts";
import { usePanel } from "../../widgets/panel-context.tsx";
import { filled, joined, type Numbers, orUnknown } from "./texts.ts";

const OPERATOR = /([+−×·()/])/;

/** MathML wants these values as words, and a static page would otherwise get none. */
const [UNSTRETCHED, DISPLAYED]: object[] = [{ stretchy: "false" }, { displaystyle: "true" }];

const tokensOf = (term: string): string[] => term.split(OPERATOR).flatMap((token) => token.trim() || []);

function hueOf(token = ""): string | undefined {
  return /(TP|FN)$/.test(token) ? "positive" : /(FP|TN)$/.test(token) ? "negative" : undefined;
}

/** Returns how many brackets are open after each token. */
function depths(tokens: string[]): number[] {
  let depth = 0;
  return tokens.map((token) => (depth += Number(token === "(") - Number(token === ")")));
}

function Token({ text, hue }: { text: string; hue?: string }): JSX.Element {
  if (OPERATOR.test(text)) return <mo {...UNSTRETCHED}>{text}</mo>;
  return /^-?[\d.]/.test(text) ? (
    <mn class={hue}>{text}</mn>
  ) : (
    <mi class={hue} mathvariant="normal">
      {text}
    </mi>
  );
}

/** A slash outside all brackets makes a fraction. Each number takes the hue of the symbol that it replaces. */
function Term({ text, before = "" }: { text: string; before?: string }): JSX.Element {
  const [tokens, symbols] = [tokensOf(text), tokensOf(before)];
  const [open, hues] = [
    depths(tokens),
    (symbols.length === tokens.length && !tokens.some(hueOf) ? symbols : tokens).map(hueOf),
  ];
  const row = (from: number, to: number, isSide: boolean): JSX.Element => {
    const isBracketed = isSide && tokens[from] === "(" && open.indexOf(0, from) === to - 1;
    const [first, last] = isBracketed ? [from + 1, to - 1] : [from, to];
    return (
      <mrow>
        {tokens.slice(first, last).map((token, at) => (
          <Token key={at} text={token} hue={hues[first + at]} />
        ))}
      </mrow>
    );
  };
  const slash = tokens.findIndex((token, at) => token === "/" && open[at] === 0);
  if (slash < 0) return row(0, tokens.length, false);
  return (
    <mfrac>
      {row(0, slash, true)}
      {row(slash + 1, tokens.length, true)}
    </mfrac>
  );
}

interface Props {
  /** Each is an equation, or the id of a metric. */
  formulas?: string[];
  /** Without these, the formulas show only their symbols. */
  numbers?: Numbers;
  start?: Numbers;
}

export function Formulas({ formulas = [], numbers, start }: Props): JSX.Element {
  const { query, settings } = usePanel();
  const termsOf = (formula: string): string[] => {
    const [metric] = query(
      "metrics",
      settings,
      METRICS.filter((id) => id === formula),
    );
    // A scene can change the counts, and then it has the numbers.
    if (metric)
      return [
        metric.heading,
        metric.formula,
        ...(numbers ? [numbers(`${formula}_worked`) ?? metric.worked, numbers(formula) ?? "?"] : []),
      ];
    const terms = formula.split(" = ").filter((term) => numbers || !term.includes("{"));
    return terms.map((term) =>
      joined(filled(term, numbers && orUnknown(numbers), start && orUnknown(start))),
    );
  };
  const render = (): JSX.Element => (
    <div class="formulas">
      {formulas.map(termsOf).map((terms, at) => (
        // Each term is an element of its own, because a browser does not break a line inside one.
        <p key={at}>
          {terms.map((term, at) => (
            <math
              key={at}
              {...DISPLAYED}
              class={numbers && at > 0 && at === terms.length - 1 ? "result" : undefined}
            >
              {at > 0 && (
                <mo lspace="0.3em" rspace="0.3em">
                  =
                </mo>
              )}
              <Term text={term} before={terms[at - 1]} />
            </math>
          ))}
        </p>
      ))}
    </div>
  );
  return useMemo(render, [settings, numbers]);
}
