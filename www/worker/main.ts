// Every worker runs this script. It either holds rows, or runs replicates and is then thrown away.
import type { Dealer } from "../core.ts";
import { rehearseReading } from "../rehearsal.ts";
import { instance, start } from "./instance.ts";
import { rowsMethods } from "./rows.ts";
import { serve } from "./serve.ts";

let dealer: Dealer;

const methods = {
  ...rowsMethods,
  start,
  rehearse: async (): Promise<void> => rehearseReading(await instance()),
  async take(job: Uint8Array): Promise<void> {
    dealer = new (await instance()).Dealer(job);
  },
  run: ([from, to]: [number, number]): Float64Array => dealer.run(from, to),
};

export type WorkerMethods = typeof methods;

serve(methods);
