// The page's end of a call to a worker. www/worker/serve.ts is the worker's.
import type { Reply } from "../worker/protocol.ts";
import type { Methods } from "../worker/serve.ts";

/** What the open calls of a worker are rejected with when it is ended on purpose. */
export const CANCELLED = Symbol("cancelled");

interface Waiting {
  resolve(result: never): void;
  reject(reason: unknown): void;
  onNews?(news: never): void;
}

type News<Method> = Method extends (argument: never, tell: (news: infer N) => void) => unknown ? N : never;

export class Remote<M extends Methods> {
  /** Called when the worker dies, before any call that waits for it fails. */
  onDeath: (error: Error) => void = () => {};
  private readonly waiting = new Map<number, Waiting>();
  private calls = 0;
  private endedBy: unknown;

  constructor(private readonly worker: Worker) {
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.die(event.message || "the worker could not start");
    };
  }

  call<K extends keyof M & string>(
    method: K,
    argument: Parameters<M[K]>[0],
    onNews?: (news: News<M[K]>) => void,
    moved: Transferable[] = [],
  ): Promise<Awaited<ReturnType<M[K]>>> {
    if (this.endedBy) return Promise.reject(this.endedBy);
    const id = this.calls++;
    this.worker.postMessage({ id, method, argument }, moved);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject, onNews }));
  }

  get hasEnded(): boolean {
    return this.endedBy !== undefined;
  }

  end(reason: unknown = CANCELLED): void {
    this.endedBy ??= reason;
    this.worker.terminate();
    for (const call of this.waiting.values()) call.reject(reason);
    this.waiting.clear();
  }

  private die(message: string): void {
    if (this.endedBy) return;
    const error = new Error(message);
    this.end(error);
    this.onDeath(error);
  }

  private receive(reply: Reply): void {
    if ("lock" in reply) {
      navigator.locks.request(reply.lock, () => this.die("the worker stopped"));
    } else if ("fault" in reply) {
      this.die(reply.fault);
    } else if ("news" in reply) {
      try {
        this.waiting.get(reply.id)?.onNews?.(reply.news as never);
      } catch (error) {
        this.end(error);
      }
    } else {
      const call = this.waiting.get(reply.id);
      this.waiting.delete(reply.id);
      if ("result" in reply) call?.resolve(reply.result as never);
      else call?.reject(reply.refusal);
    }
  }
}
