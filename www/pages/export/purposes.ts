// Export asks what it is for, and then shows only the part for that purpose.
import { ForDecision } from "./decision.tsx";
import { ForPaper } from "./paper.tsx";
import { ForProgram } from "./program.tsx";
import { ForSlide } from "./slide.tsx";

export const PURPOSES = [
  { title: "A paper", gives: "Figure, table, Methods and Results", Content: ForPaper },
  { title: "A decision", gives: "The verdict on one page, and a check for CI", Content: ForDecision },
  { title: "A slide or a link", gives: "Large figure, link, one HTML file", Content: ForSlide },
  { title: "A program", gives: "JSON, CSV, R and Python", Content: ForProgram },
];
