// The first screen runs on the viewer, a small build of the core. The build has evaluated its example already.

import { OPENING_EVALUATION } from "../../build/wasm/opening.js";
import { fromBase64 } from "../core/base64.ts";
import { type FilePreview, queryOf } from "../core/core.ts";
import { viewer } from "../core/module.ts";
import type { Evaluation } from "./files.ts";

export async function openingEvaluation(): Promise<Omit<Evaluation, "rows"> & { previews: FilePreview[] }> {
  const { summary, previews, sweeps } = OPENING_EVALUATION;
  const session = new (await viewer()).Session();
  const query = queryOf(session);
  query("receive", summary);
  for (const [model, { steps }] of summary.models.entries())
    session.append_steps(model, steps, fromBase64(sweeps[model] ?? ""));
  return { summary, previews, session, query };
}
