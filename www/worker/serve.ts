// This is the worker's end of a call. www/session/remote.ts is the page's end.
import { type InputError, isInputError, messageOf } from "../core/core.ts";

export type Post<Update = unknown> = (update: Update, transfer?: Transferable[]) => void;
export type Methods = Record<string, (argument: never, post: Post) => unknown>;

/** Progress is reported at most this often, because each report makes the page render. */
export const PROGRESS_MS = 200;

export type WorkerMessage =
  | { id: number; result: unknown }
  | { id: number; update: unknown }
  | { id: number; refusal: InputError }
  | { fault: string }
  | { lock: string };

/** Returns the memory of the bytes that are fields of a value. It is moved to the other thread, and not copied. */
export function buffersOf(value: unknown): Transferable[] {
  const fields = value?.constructor === Object ? Object.values(value) : [];
  return fields.flatMap((field) => (field instanceof Uint8Array ? [field.buffer as ArrayBuffer] : []));
}

export function serveMethods(methods: Methods): void {
  const send = (message: WorkerMessage, transfer: Transferable[] = []): void =>
    postMessage(message, { transfer });
  self.onmessage = async ({ data: { id, method, argument } }: MessageEvent) => {
    try {
      const post: Post = (update, transfer) => send({ id, update }, transfer);
      const result = await methods[method]?.(argument as never, post);
      send({ id, result }, buffersOf(result));
    } catch (thrown) {
      send(isInputError(thrown) ? { id, refusal: thrown } : { fault: messageOf(thrown) });
    }
  };
  // A worker that is killed sends no event, but it does release its locks.
  const lock = `roc-explorer ${Math.random()}`;
  navigator.locks?.request(lock, () => new Promise(() => send({ lock }))).catch(() => {});
}
