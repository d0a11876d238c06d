// A large text file is read by several workers at once. src/input/parse/segment.rs says why the result is the same.

import type { Core } from "../core/core.ts";
import type { Sink } from "./sink.ts";
import { chunksOf, type Helpers, type Segment, type SegmentJob, type Source } from "./source.ts";

/** A smaller file is read before a helper has started. */
export const SHARED_FROM_BYTES = 8e6;
const MOST_SEGMENT_BYTES = 24e6;
/** A helper starts later and must hand its rows over, so this worker reads more than a helper does. */
const OWN_SHARE = 1.25;
const HEAD_BYTES = 1 << 16;
const LINE_FEED = 10;

/** A stream starts to fetch the whole file, which would be wasted if helpers then read it. So the head comes apart. */
export async function* withHead(source: Source): AsyncGenerator<Uint8Array> {
  yield* chunksOf(source, 0, HEAD_BYTES);
  yield* chunksOf(source, HEAD_BYTES, source.size);
}

export async function readSegment(core: Core, source: Source, job: SegmentJob): Promise<Segment> {
  const reader = new core.SegmentReader(job.plan, job.to - job.from);
  let lead: Uint8Array | undefined;
  for await (const chunk of source.chunks(job.from, job.to)) {
    const skipped: number = lead ? 0 : chunk.indexOf(LINE_FEED) + 1;
    lead ??= chunk.slice(0, skipped);
    if (lead.length === 0 || !reader.push(chunk.subarray(skipped))) break;
  }
  return { lead: lead ?? new Uint8Array(), rows: reader.finish() };
}

/** In each round, this worker reads one segment, and each helper reads one of those that follow it. */
export async function readShared(
  source: Source,
  head: Uint8Array,
  sink: Sink,
  helpers: Helpers,
): Promise<void> {
  sink.push(head);
  let done = head.length;
  const readTo = async (end: number): Promise<void> => {
    if (done >= end) return;
    for await (const chunk of chunksOf(source, done, end)) {
      sink.push(chunk);
      done += chunk.length;
      sink.onProgress(done / source.size);
    }
  };
  // The plan is known only when the encoding and the columns to read have been chosen.
  for (let end = 2 * HEAD_BYTES; end < source.size && !sink.segmentPlan(); end *= 2) await readTo(end);
  const plan = sink.segmentPlan();
  const first = done;
  const rounds = Math.ceil((source.size - first) / ((helpers.count + 1) * MOST_SEGMENT_BYTES));
  const unit = (source.size - first) / (rounds * (OWN_SHARE + helpers.count));
  const placeOf = (round: number, helper: number): number =>
    first + Math.round(unit * (round * (OWN_SHARE + helpers.count) + OWN_SHARE + helper));
  for (let round = 0; plan && round < rounds; round++) {
    const jobs = Array.from({ length: helpers.count }, (_, helper) => {
      const from = placeOf(round, helper);
      return { from, coming: helpers.read(helper, { plan, from, to: placeOf(round, helper + 1) }) };
    });
    for (const { from, coming } of jobs) {
      await readTo(from);
      const segment = await coming;
      if (!segment) continue;
      sink.push(segment.lead);
      done += segment.lead.length + sink.pushSegment(segment.rows);
    }
  }
  await readTo(source.size);
}
