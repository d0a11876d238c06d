// The worker's end of a call. www/session/remote.ts is the page's.
import { isInputError, messageOf } from "../core.ts";
import type { Call, Reply } from "./protocol.ts";

export type Methods = Record<
  string,
  (argument: never, tell: (news: unknown, moved?: Transferable[]) => void) => unknown
>;

function send(reply: Reply, transfer: Transferable[] = []): void {
  postMessage(reply, { transfer });
}

export function serve(methods: Methods): void {
  self.onmessage = async ({ data: { id, method, argument } }: MessageEvent<Call>) => {
    try {
      send({
        id,
        result: await methods[method]?.(argument as never, (news, moved) => send({ id, news }, moved)),
      });
    } catch (thrown) {
      send(isInputError(thrown) ? { id, refusal: thrown } : { fault: messageOf(thrown) });
    }
  };
  // A worker that is killed sends no event, but it does let go of its locks.
  const lock = `roc-explorer ${Math.random()}`;
  const hold = (): Promise<never> => new Promise(() => send({ lock }));
  navigator.locks?.request(lock, hold).catch(() => {});
}
