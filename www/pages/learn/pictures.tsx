import type { JSX } from "preact";

const AXES = "M6 4V42H44";
const dots = (...places: number[][]): string => places.map(([x, y]) => `M${x} ${y}a1 1 0 1 0 .01 0`).join("");
const row = (y: number, ...xs: number[]): string => dots(...xs.map((x) => [x, y]));
const BOUNDARY = [
  "M4 34Q14 6 24 24T44 12",
  dots([8, 10], [18, 7], [28, 14], [36, 8]),
  dots([14, 36], [24, 38], [34, 36], [41, 28]),
];

/** Each picture has a path in ink, one in the positive class's hue, and one in the negative class's. */
const PICTURES: Record<string, string[]> = {
  threshold: ["M25 4V44", row(14, 20, 30, 36, 43), row(32, 5, 12, 19, 31)],
  accuracy: [
    "",
    row(33, 42),
    row(13, 6, 15, 24, 33, 42) + row(23, 6, 15, 24, 33, 42) + row(33, 6, 15, 24, 33),
  ],
  "precision-recall": [AXES, "M6 8H22L28 15L34 17L44 33", ""],
  weights: [
    "M4 24H44",
    "M14 8h8v10h-8zM4 30h8v10H4zM15 30h8v10h-8z",
    "M26 8h8v10h-8zM26 30h8v10h-8zM37 30h8v10h-8z",
  ],
  roc: [AXES, "M6 42V28M14 28V16M26 16V6", "M6 28H14M14 16H26M26 6H44"],
  auc: [`${AXES}M14 42V20M22 42V12M30 42V8M38 42V6`, "M6 42Q8 6 44 5", ""],
  crossing: [AXES, "M6 42L9 20L44 5", "M6 42L24 7L44 5"],
  prevalence: ["M3 42H45", "M22 41Q32 28 42 41", "M3 41Q16 -26 29 41"],
  costs: [`${AXES}M6 22L26 3`, "M6 42Q10 8 44 6", ""],
  classes: ["M6 6h36v36H6zM18 6v36M30 6v36M6 18h36M6 30h36", dots([12, 11], [24, 23], [36, 35]), ""],
  estimates: ["", "M4 10h10M19 24h10M34 38h10", "M19 10h25M4 24h10M34 24h10M4 38h25"],
  learning: [AXES, "M8 38Q12 18 44 16", "M8 6Q16 12 44 12"],
  boundary: BOUNDARY,
  calibration: [`${AXES}M6 42L44 4`, "M6 42Q34 40 44 12", ""],
  groups: ["M24 4V44", `M28 14H44${row(13, 36)}`, `M5 32H20${row(31, 12)}`],
  practice: ["M24 12H44M24 24H44M24 36H44", "M6 32l9 9m0-9l-9 9", "M5 12l4 4l7-8M5 24l4 4l7-8"],
  boundaries: BOUNDARY,
  sandbox: ["M3 42H45", "M17 41Q31 -14 45 41", "M3 41Q17 -14 31 41"],
  lab: ["M24 4V44", row(14, 14, 21, 28, 35), row(32, 18, 23, 28)],
};

export function Picture({ name }: { name: string }): JSX.Element {
  return (
    <svg class="picture" viewBox="0 0 48 48" aria-hidden="true">
      {(PICTURES[name] ?? PICTURES.roc)?.map((path, at) => (
        <path key={at} d={path} />
      ))}
    </svg>
  );
}
