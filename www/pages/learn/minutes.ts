// docs/course-pack.md states how these minutes are estimated.
import { type Entry, type Step, sceneOf, stepOf } from "./lesson.ts";
import { textsOf } from "./texts.ts";

const WORDS_A_MINUTE = 120;
/** A scene plays by itself, while any other task needs a guess and an action. */
const [SCENE_MINUTES, TASK_MINUTES] = [0.25, 1];

export function onlyPlays(step: Step): boolean {
  const scene = sceneOf(step);
  const played = scene === "sweep" || scene === "area" ? step.goal.thresholds : step.goal.time;
  return scene !== undefined && played !== undefined && !step.check && !step.panels.includes("next-case");
}

function minutesOfOne(entry: Entry): number {
  const step = stepOf(entry);
  const words = (step ? textsOf(step) : (entry.lesson.remember ?? [])).join(" ").split(" ");
  return words.length / WORDS_A_MINUTE + (!step ? 0 : onlyPlays(step) ? SCENE_MINUTES : TASK_MINUTES);
}

export const minutesOf = (entries: Entry[]): number =>
  entries.reduce((sum, entry) => sum + minutesOfOne(entry), 0);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function lengthOf(entries: Entry[]): string {
  const minutes = Math.max(Math.round(minutesOf(entries)), Math.sign(entries.length));
  return `${counted(entries.length, "step")}, about ${counted(minutes, "minute")}`;
}
