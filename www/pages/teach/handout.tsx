// A handout has the steps of a course on one page, which needs no script. The static pages are handouts too.
import type { JSX } from "preact";
import { Slips } from "../../panels/weights.tsx";
import type { Watch } from "../../session/answers.ts";
import { FixedPanels } from "../learn/fixed-panels.tsx";
import { Formulas } from "../learn/formula.tsx";
import { type Entry, type Step, stepOf } from "../learn/lesson.ts";
import { onlyPlays } from "../learn/minutes.ts";
import { aboutOf, type Prepared, prepared } from "../learn/prepared.ts";
import { Prose } from "../learn/prose.tsx";
import type { Stage } from "../learn/stage.ts";
import { filled, joined } from "../learn/texts.ts";
import { type Picture, picturesOf } from "./pictures.ts";

type Worked = Prepared & { step: Step; pictures: Picture[] };

export interface Section {
  entry: Entry;
  /** A lesson's summary has no step to work through. */
  worked?: Worked;
}

export async function sectionsOf(entries: Entry[], { signal, onProgress }: Watch): Promise<Section[]> {
  const sections: Section[] = [];
  for (const entry of entries) {
    signal.throwIfAborted();
    onProgress(sections.length / entries.length);
    const step = stepOf(entry);
    const ready = step && (await prepared(step, { signal, onProgress() {} }));
    const pictures =
      ready &&
      (step.check
        ? picturesOf(step, ready.start, ready.answers[0])
        : picturesOf(step, ready.goal, ready.answers[1]));
    sections.push({ entry, worked: pictures && { ...ready, step, pictures } });
  }
  return sections;
}

function Text({ template = "", worked }: { template?: string; worked: Worked }): JSX.Element {
  return <Prose pieces={filled(template, worked.atGoal, worked.atStart)} />;
}

function Figure({ picture: { svg, title, description, caption } }: { picture: Picture }): JSX.Element {
  return (
    <figure>
      {/* The core has escaped every text in the picture. */}
      <div role="img" aria-label={`${title} ${description}`} dangerouslySetInnerHTML={{ __html: svg }} />
      <figcaption>
        <b>{title}</b> {caption}
      </figcaption>
    </figure>
  );
}

/** The live step lists these beside its picture. */
function Intervals({ stage: { query, settings, summary } }: { stage: Stage }): JSX.Element {
  const intervals = query("auc_intervals", settings);
  return (
    <ul>
      {settings.models.map(
        ({ name, style }, at) =>
          style !== null && (
            <li key={at}>
              {name}: AUC {summary.models[at]?.auc.text} {intervals[at]}
            </li>
          ),
      )}
    </ul>
  );
}

type StepProps = { worked: Worked; number: number; link: string; isNewData: boolean };

function WorkedStep({ worked, number, link, isNewData }: StepProps): JSX.Element {
  const { step, start, goal, atStart, atGoal, pictures } = worked;
  const [{ check }, text] = [step, (template?: string) => <Text template={template} worked={worked} />];
  const shown = check ? start : goal;
  const point = shown.query("point", shown.settings, shown.settings.selected);
  const hasRule =
    step.panels.some((panel) => panel === "rule" || panel === "slider") && shown.summary.has_positive;
  return (
    <FixedPanels shown={shown}>
      <div class="flow">
        <h2>
          {number}. {text(step.heading ?? step.question)}
        </h2>
        {step.text && <p>{text(step.text)}</p>}
        <Formulas formulas={step.formulas} numbers={check ? undefined : atGoal} start={atStart} />
        <p class="task">
          {step.heading && step.question && <strong>{text(step.question)}</strong>}{" "}
          {!onlyPlays(step) && text(step.action)}{" "}
          <a href={link} aria-label={`Try it live: step ${number}`}>
            Try it live
          </a>
        </p>
        {step.panels.includes("models") && step.panels.includes("verdict_ranks") && (
          <Intervals stage={shown} />
        )}
        {check?.choices && (
          <ol type="A">
            {check.choices.map((choice, at) => (
              <li key={at}>{text(choice.text)}</li>
            ))}
          </ol>
        )}
        {!check && <p class="solution">{text(step.answer)}</p>}
        <p class="quiet">
          {hasRule &&
            (point.step === 0
              ? "Shown with no case predicted positive. "
              : `Shown at the threshold ${point.threshold}. `)}
          {isNewData && aboutOf(step.data)}
        </p>
      </div>
      {pictures.map((picture) => (
        <Figure key={picture.title} picture={picture} />
      ))}
      {step.panels.includes("slips") && !check && <Slips />}
    </FixedPanels>
  );
}

function Answers({ sections }: { sections: Section[] }): JSX.Element | null {
  const answers = sections.flatMap(({ worked }, at) => {
    if (!worked?.step.check) return [];
    const right = worked.step.check.choices?.flatMap(({ right, text }, at) =>
      right
        ? `${"ABCDEF"[at]}: ${joined(filled(text, worked.atGoal, worked.atStart)).replace(/\.?$/, ".")}`
        : [],
    );
    return (
      <p key={at}>
        <b>Step {at + 1}.</b> {right?.join(" ")} <Text template={worked.step.answer} worked={worked} />
      </p>
    );
  });
  return answers.length === 0 ? null : (
    <section>
      <div class="flow">
        <h2>Answers to the checks</h2>
        {answers}
      </div>
    </section>
  );
}

interface Props {
  sections: Section[];
  linkOf(entry: Entry): string;
}

export function Handout({ sections, linkOf }: Props): JSX.Element {
  return (
    <>
      {sections.map(({ entry, worked }, at) => (
        <section key={at}>
          {worked ? (
            <WorkedStep
              worked={worked}
              number={at + 1}
              link={linkOf(entry)}
              isNewData={worked.step.data !== sections[at - 1]?.worked?.step.data}
            />
          ) : (
            <div class="flow">
              <h2>{at + 1}. What to remember</h2>
              <ul>
                {entry.lesson.remember?.map((text, at) => (
                  <li key={at}>{text}</li>
                ))}
              </ul>
            </div>
          )}
        </section>
      ))}
      <Answers sections={sections} />
    </>
  );
}
