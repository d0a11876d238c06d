import { moodleFile } from "./moodle.tsx";
import { qtiFile } from "./qti.tsx";

export const QUIZ_FORMATS = {
  moodle: { title: "Moodle XML", file: "quiz-moodle.xml", write: moodleFile },
  qti: { title: "QTI for Canvas", file: "quiz-qti.zip", write: qtiFile },
};

export const QUIZ_DEFAULTS = { title: "Classifier evaluation", variants: 10, seed: 1 };

/** Moodle and Canvas both limit the length of a name. */
export const MOST_TITLE_LETTERS = 100;
