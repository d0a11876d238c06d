// This is a content package of QTI 1.2, with the fields and the conditions that Canvas expects.
// It holds one quiz, which draws one variant of each kind for each student.
import { zipSync } from "fflate";
import type { ComponentChildren, VNode } from "preact";
import type { QuizAnswer, QuizChoice, QuizNumber, QuizQuestion } from "../../../core/core.ts";
import { CELLS } from "../../../state/state.ts";
import { type AddressOf, Block, Mistakes, QuestionText } from "./content.tsx";
import { type Bank, html, tag, variantName, xmlFile } from "./xml.ts";

type Node = VNode<object>;

/** These are the parts of an item that depend on its type. */
interface Parts {
  type: string;
  responses: Node[];
  conditions: Node[];
  feedback: Node[];
}

const RESPONSE = "response1";

const material = (content: ComponentChildren): Node =>
  tag("material", {}, tag("mattext", { texttype: "text/html" }, html(content)));
const plain = (text: string | number): Node =>
  tag("material", {}, tag("mattext", { texttype: "text/plain" }, text));
const feedback = (ident: string, content: ComponentChildren): Node =>
  tag("itemfeedback", { ident }, tag("flow_mat", {}, material(content)));
const shows = (linkrefid: string): Node => tag("displayfeedback", { feedbacktype: "Response", linkrefid });
const scores = (action: "Set" | "Add", points: number): Node =>
  tag("setvar", { action, varname: "SCORE" }, points);
const compares = (test: string, value: string | number, respident = RESPONSE): Node =>
  tag(test, { respident }, value);
const condition = (goesOn: "Yes" | "No", test: Node, outcome: Node): Node =>
  tag("respcondition", { continue: goesOn }, tag("conditionvar", {}, test), outcome);
const labels = (ident: string, title: Node | null, options: [ident: string, content: Node][]): Node =>
  tag(
    "response_lid",
    { ident, rcardinality: "Single" },
    title,
    tag(
      "render_choice",
      {},
      options.map(([ident, content]) => tag("response_label", { ident }, content)),
    ),
  );

/** Canvas takes every numerical condition for a right answer, so the mistakes are listed in one feedback. */
function numerical(number: QuizNumber): Parts {
  const { value, tolerance } = number;
  const end = (test: string, bound: number): Node => compares(test, Number(bound.toFixed(6)));
  const within = tag("and", {}, end("vargte", value - tolerance), end("varlte", value + tolerance));
  const field = tag("render_fib", { fibtype: "Decimal" }, tag("response_label", { ident: "answer1" }));
  return {
    type: "numerical_question",
    responses: [tag("response_str", { ident: RESPONSE, rcardinality: "Single" }, field)],
    conditions: [
      condition("No", tag("or", {}, compares("varequal", value), within), scores("Set", 100)),
      condition("Yes", tag("other", {}), shows("general_incorrect_fb")),
    ],
    feedback: [feedback("general_incorrect_fb", <Mistakes number={number} />)],
  };
}

function multipleChoice(choices: QuizChoice[], addressOf: AddressOf): Parts {
  const ident = (at: number): string => `choice${at + 1}`;
  const content = ({ content }: QuizChoice): Node =>
    material(<Block block={content} addressOf={addressOf} />);
  const right = ident(choices.findIndex(({ is_right }) => is_right));
  return {
    type: "multiple_choice_question",
    responses: [
      labels(
        RESPONSE,
        null,
        choices.map((choice, at) => [ident(at), content(choice)]),
      ),
    ],
    conditions: [
      ...choices.map((_, at) => condition("Yes", compares("varequal", ident(at)), shows(`${ident(at)}_fb`))),
      condition("No", compares("varequal", right), scores("Set", 100)),
    ],
    feedback: choices.map((choice, at) => feedback(`${ident(at)}_fb`, choice.feedback)),
  };
}

/** Canvas turns each response into a field to type in, whose one label is the right text. */
function blanks({ matrix }: Extract<QuizAnswer, { matrix: unknown }>): Parts {
  return {
    type: "fill_in_multiple_blanks_question",
    responses: CELLS.map((cell) =>
      labels(`response_${cell}`, plain(cell), [[`${cell}1`, plain(matrix[cell].value)]]),
    ),
    conditions: CELLS.map((cell) =>
      condition(
        "Yes",
        compares("varequal", `${cell}1`, `response_${cell}`),
        scores("Add", 100 / CELLS.length),
      ),
    ),
    feedback: [],
  };
}

function item(question: QuizQuestion, names: { ident: string; title: string }, addressOf: AddressOf): Node {
  const { answer, solution } = question;
  const parts =
    "number" in answer
      ? numerical(answer.number)
      : "choices" in answer
        ? multipleChoice(answer.choices, addressOf)
        : blanks(answer);
  const fields = Object.entries({ question_type: parts.type, points_possible: 1 }).map(([label, entry]) =>
    tag("qtimetadatafield", {}, tag("fieldlabel", {}, label), tag("fieldentry", {}, entry)),
  );
  const text = material(
    <QuestionText question={question} addressOf={addressOf} blank={(cell) => `[${cell}]`} />,
  );
  const score = tag("decvar", { varname: "SCORE", vartype: "Decimal", minvalue: 0, maxvalue: 100 });
  return tag(
    "item",
    names,
    tag("itemmetadata", {}, tag("qtimetadata", {}, fields)),
    tag("presentation", {}, text, parts.responses),
    tag(
      "resprocessing",
      {},
      tag("outcomes", {}, score),
      condition("Yes", tag("other", {}), shows("general_fb")),
      parts.conditions,
    ),
    feedback("general_fb", solution),
    parts.feedback,
  );
}

function manifest(ident: string, pictures: string[]): Node {
  const resource = (identifier: string, type: string, href: string): Node =>
    tag("resource", { identifier, type, href }, tag("file", { href }));
  return tag(
    "manifest",
    { identifier: `${ident}_manifest`, xmlns: "http://www.imsglobal.org/xsd/imscp_v1p1" },
    tag("metadata", {}, tag("schema", {}, "IMS Content"), tag("schemaversion", {}, "1.1.3")),
    tag("organizations", {}),
    tag(
      "resources",
      {},
      resource(ident, "imsqti_xmlv1p2", "quiz.xml"),
      pictures.map((href, at) => resource(`${ident}_picture${at + 1}`, "webcontent", href)),
    ),
  );
}

export function qtiFile({ title, seed, groups }: Bank): Uint8Array<ArrayBuffer> {
  // Canvas knows a quiz and its files by these names, so a bank from another seed must not share them.
  const [ident, pictures] = [`roc_explorer_${seed}`, new Map<string, Uint8Array>()];
  const addressOf: AddressOf = (svg) => {
    const name = `images/${ident}_curve${pictures.size + 1}.svg`;
    pictures.set(name, new TextEncoder().encode(svg));
    return name;
  };
  const one = tag("selection_ordering", {}, tag("selection", {}, tag("selection_number", {}, 1)));
  const sections = groups.map((group) => {
    const items = group.variants.map((question, at) => [
      "\n",
      item(question, { ident: `${ident}_${group.id}_${at + 1}`, title: variantName(group, at) }, addressOf),
    ]);
    return tag("section", { ident: `${ident}_${group.id}`, title: group.title }, one, items);
  });
  const assessment = tag("assessment", { ident, title }, tag("section", { ident: "root_section" }, sections));
  const files = {
    "imsmanifest.xml": xmlFile(manifest(ident, [...pictures.keys()])),
    "quiz.xml": xmlFile(
      tag("questestinterop", { xmlns: "http://www.imsglobal.org/xsd/ims_qtiasiv1p2" }, assessment),
    ),
    ...Object.fromEntries(pictures),
  };
  // With a fixed date, the same seed gives the same bytes.
  return zipSync(files, { mtime: "2000-01-01T00:00" }) as Uint8Array<ArrayBuffer>;
}
