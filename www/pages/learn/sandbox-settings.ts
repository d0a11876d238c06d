import type { Sandbox } from "../../core/core.ts";
import { isAmong, isObject, isWhole } from "../../state/guards.ts";

const tenths = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, at) => (from + at) / 10);
const oneDecimal = (value: number): string => value.toFixed(1);
const percent = (value: number): string => value.toLocaleString("en", { style: "percent" });
const count = (value: number): string => value.toLocaleString("en");

type Slider = [key: keyof Sandbox, label: string, stops: number[], shown: (value: number) => string];

export const SLIDERS: Slider[] = [
  ["separation_a", "Separation of A", tenths(0, 50), oneDecimal],
  ["spread_a", "Spread of A", tenths(2, 30), oneDecimal],
  ["separation_b", "Separation of B", tenths(0, 50), oneDecimal],
  ["spread_b", "Spread of B", tenths(2, 30), oneDecimal],
  ["prevalence", "Prevalence", [0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, ...tenths(2, 9)], percent],
  ["rows", "Sample size", [20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10000], count],
];

export function isSandbox(value: unknown): value is Sandbox {
  return (
    isObject(value) &&
    isWhole(value.seed, 0, 1e9) &&
    SLIDERS.every(([key, , stops]) => isAmong(stops, value[key]))
  );
}
