// Moodle XML has a category for each kind of question, from which a quiz can draw one at random.
import { type ComponentChildren, Fragment, h, type VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { toBase64 } from "../../../core/base64.ts";
import type { QuizChoice, QuizNumber, QuizQuestion } from "../../../core/core.ts";
import { type AddressOf, Block, QuestionText } from "./content.tsx";
import { type Bank, html, tag, variantName, xmlFile } from "./xml.ts";

const text = (content: string | number): VNode<object> => tag("text", {}, content);

/** A picture is stored in the element whose text shows it. */
function withPictures(content: (addressOf: AddressOf) => ComponentChildren): VNode<object>[] {
  const pictures: string[] = [];
  const shown = html(content((svg) => `@@PLUGINFILE@@/curve${pictures.push(svg)}.svg`));
  const file = (svg: string, at: number): VNode<object> =>
    tag(
      "file",
      { name: `curve${at + 1}.svg`, path: "/", encoding: "base64" },
      toBase64(new TextEncoder().encode(svg)),
    );
  return [text(shown), ...pictures.map(file)];
}

const feedback = (words: string, name = "feedback"): VNode<object> =>
  tag(name, { format: "html" }, text(html(words)));

function numberAnswers({ value, tolerance, mistakes }: QuizNumber): VNode<object>[] {
  const answer = (fraction: number, value: number, words: string): VNode<object> =>
    tag("answer", { fraction }, text(value), feedback(words), tag("tolerance", {}, tolerance));
  return [answer(100, value, "Right."), ...mistakes.map((mistake) => answer(0, ...mistake))];
}

function choiceAnswers(choices: QuizChoice[]): VNode<object>[] {
  const answer = ({ content, is_right, feedback: words }: QuizChoice): VNode<object> => {
    const shown = withPictures((addressOf) => <Block block={content} addressOf={addressOf} />);
    return tag("answer", { fraction: is_right ? 100 : 0, format: "html" }, shown, feedback(words));
  };
  return [tag("single", {}, "true"), tag("shuffleanswers", {}, "true"), ...choices.map(answer)];
}

/** The syntax is that of Moodle's embedded answers (Cloze). */
function embedded({ value, tolerance, mistakes }: QuizNumber): string {
  const wrong = mistakes.map(([value, cause]) => `~%0%${value}:${tolerance}#${cause}`);
  return `{1:NUMERICAL:=${value}:${tolerance}${wrong.join("")}}`;
}

function questionOf(question: QuizQuestion, name: string): VNode<object> {
  const { answer, solution } = question;
  const [type, answers] =
    "number" in answer
      ? ["numerical", numberAnswers(answer.number)]
      : "choices" in answer
        ? ["multichoice", choiceAnswers(answer.choices)]
        : ["cloze", []];
  const shown = withPictures((addressOf) => (
    <QuestionText question={question} addressOf={addressOf} blank={(_, number) => embedded(number)} />
  ));
  return tag(
    "question",
    { type },
    tag("name", {}, text(name)),
    tag("questiontext", { format: "html" }, shown),
    feedback(solution, "generalfeedback"),
    answers,
  );
}

/** Moodle reads a category's name as HTML, and a single slash as a separator. A space keeps a doubled one apart from that. */
function category(...names: string[]): VNode<object> {
  const path = names.map((name) =>
    renderToString(h(Fragment, {}, name.replace(/^\//, " /").replace(/\/$/, "/ "))).replaceAll("/", "//"),
  );
  return tag(
    "question",
    { type: "category" },
    tag("category", {}, text(["$course$", "top", ...path].join("/"))),
  );
}

export function moodleFile({ title, groups }: Bank): Uint8Array<ArrayBuffer> {
  const questions = groups.flatMap((group) => [
    category(title, group.title),
    ...group.variants.map((question, at) => questionOf(question, variantName(group, at))),
  ]);
  return xmlFile(
    tag(
      "quiz",
      {},
      questions.map((question) => ["\n", question]),
    ),
  );
}
