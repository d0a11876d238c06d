// A worker can ask the page for something only in an update. The page answers with a call of `reply`.

let requests = 0;
const waiting = new Map<number, (answer: never) => void>();

export function reply([request, answer]: [number, unknown]): void {
  waiting.get(request)?.(answer as never);
  waiting.delete(request);
}

/** `send` must pass the request's number to the page. */
export function request<Answer>(send: (request: number) => void): Promise<Answer> {
  return new Promise((resolve) => {
    waiting.set(++requests, resolve);
    send(requests);
  });
}
