import type { Methods, Post, WorkerMessage } from "../worker/serve.ts";

/** When a worker is ended on purpose, its pending calls are rejected with this value. */
export const CANCELLED = Symbol("cancelled");

interface PendingCall {
  resolve(result: never): void;
  reject(reason: unknown): void;
  onUpdate?(update: never): void;
}

type Update<Method> = Method extends (argument: never, post: Post<infer Value>) => unknown ? Value : never;

export class Remote<M extends Methods> {
  /** This is called when the worker dies, before any call that waits for it fails. */
  onDeath: (error: Error) => void = () => {};
  private readonly waiting = new Map<number, PendingCall>();
  private calls = 0;
  private endedBy: unknown;

  constructor(private readonly worker: Worker) {
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => this.receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.die(event.message || "the worker could not start");
    };
  }

  call<K extends keyof M & string>(
    method: K,
    argument: Parameters<M[K]>[0],
    onUpdate?: (update: Update<M[K]>) => void,
    transfer: Transferable[] = [],
  ): Promise<Awaited<ReturnType<M[K]>>> {
    if (this.endedBy) return Promise.reject(this.endedBy);
    const id = this.calls++;
    this.worker.postMessage({ id, method, argument }, transfer);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject, onUpdate }));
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

  private receive(message: WorkerMessage): void {
    if ("lock" in message) {
      navigator.locks.request(message.lock, () => this.die("the worker stopped"));
    } else if ("fault" in message) {
      this.die(message.fault);
    } else if ("update" in message) {
      try {
        this.waiting.get(message.id)?.onUpdate?.(message.update as never);
      } catch (error) {
        this.end(error);
      }
    } else {
      const call = this.waiting.get(message.id);
      this.waiting.delete(message.id);
      if ("result" in message) call?.resolve(message.result as never);
      else call?.reject(message.refusal);
    }
  }
}
