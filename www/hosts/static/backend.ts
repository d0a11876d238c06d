// The build has no workers, so one session holds an example's rows and answers every query itself.
import { type Core, type Query, queryOf } from "../../core/core.ts";
import type { backend } from "../../pages/learn/backend.ts";
import type { RemoteRows } from "../../session/files.ts";

export function inThisThread(core: Core, readExample: (name: string) => Uint8Array): typeof backend {
  const rowsOf = (query: Query): RemoteRows => ({
    // Without a job, the answer runs its own replicates.
    query: async (name, ...args) => (name === "job" ? null : query(name, ...args)) as never,
    resampled: new Map(),
  });
  return {
    newInstance: async () => core,
    async evaluate(source, choices) {
      const loader = new core.Loader();
      loader.begin({ name: `${source}.csv` });
      loader.push(readExample(`${source}.csv`));
      loader.end();
      const session = loader.finish();
      const query = queryOf(session);
      return { session, query, summary: query("evaluate", choices, "skip"), rows: rowsOf(query) };
    },
    train: async (question) => queryOf(new core.Session())("train", question),
  };
}
