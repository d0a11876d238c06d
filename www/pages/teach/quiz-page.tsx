import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { MOST_VARIANTS, type QuizGroup, type QuizQuestion, SEED } from "../../core/core.ts";
import { download } from "../../io/writers/download.ts";
import { Block, Mistakes, QuestionText } from "../../io/writers/quiz/content.tsx";
import { MOST_TITLE_LETTERS, QUIZ_DEFAULTS, QUIZ_FORMATS } from "../../io/writers/quiz/formats.ts";
import { Action } from "../../widgets/action.tsx";
import { Field } from "../../widgets/fields.tsx";
import { useLoaded } from "../../widgets/use-async.ts";
import { newSession } from "../learn/stage.ts";
import type { CourseProps } from "../learn/stage-link.ts";
import { TeachNav } from "./teach-nav.tsx";

const addressOf = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

function Preview({ question }: { question: QuizQuestion }): JSX.Element {
  const { answer, solution } = question;
  return (
    <div class="flow">
      <QuestionText question={question} addressOf={addressOf} blank={(_, { value }) => `✓ ${value}`} />
      {"choices" in answer && (
        <ul class="choices">
          {answer.choices.map(({ content, is_right, feedback }, at) => (
            <li key={at}>
              <Block block={content} addressOf={addressOf} />
              <small>
                <b>{is_right ? "✓ Right." : "✗ Not right."}</b> {feedback}
              </small>
            </li>
          ))}
        </ul>
      )}
      {"number" in answer && (
        <>
          <b>
            ✓ {answer.number.value} {answer.number.tolerance > 0 && `± ${answer.number.tolerance}`}
          </b>
          <Mistakes number={answer.number} />
        </>
      )}
      <p class="solution">{solution}</p>
    </div>
  );
}

export function QuizPage({ course }: CourseProps): JSX.Element {
  const [{ variants, seed }, setOptions] = useState(QUIZ_DEFAULTS);
  const { query } = useLoaded(newSession).value ?? {};
  const groups = useMemo((): QuizGroup[] => query?.("quiz", 1, seed) ?? [], [query, seed]);
  const title = course.title.slice(0, MOST_TITLE_LETTERS);
  const field = (label: string, name: "variants" | "seed", bounds: typeof SEED): JSX.Element => {
    const onCommit = (text: string): string | undefined => {
      const number = query?.("typed_number", text, bounds);
      if (number && "Ok" in number) return void setOptions((options) => ({ ...options, [name]: number.Ok }));
      return `Type ${number?.Err}.`;
    };
    return (
      <span>
        {label}{" "}
        <Field class="number" label={label} value={String({ variants, seed }[name])} onCommit={onCommit} />
      </span>
    );
  };
  return (
    <article class="flow teach">
      <TeachNav page="quiz" address={course.address} />
      <p>
        Each kind of question comes in variants with other numbers, so that each student can get their own.
        The bank is named “<b>{title}</b>”. Its questions are the same for every playlist.
      </p>
      {query && (
        <p class="options">
          {field("Variants", "variants", { ...SEED, min: 1, max: MOST_VARIANTS })}
          {field("Seed", "seed", SEED)}
          {Object.values(QUIZ_FORMATS).map((format) => (
            <Action
              key={format.file}
              text={`Save as ${format.title}`}
              done={`Saved ${format.file}`}
              run={() =>
                download(format.file, [format.write({ title, seed, groups: query("quiz", variants, seed) })])
              }
            />
          ))}
        </p>
      )}
      <h2>
        {groups.length * variants} questions of {groups.length} kinds{" "}
        <small>Open a kind to see its first variant.</small>
      </h2>
      <div class="flow questions">
        {groups.map(({ id, title, variants: [question] }) => (
          <details key={id}>
            <summary>{title}</summary>
            {question && <Preview question={question} />}
          </details>
        ))}
      </div>
    </article>
  );
}
