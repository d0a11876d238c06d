// A long run shows its progress on one line of a terminal, and clears that line at its end.

const QUIET_MS = 1000;
const PAUSE_MS = 100;
const CLEAR_LINE = "\r\u001b[K";

let [next, isShown] = [QUIET_MS, false];

export function showProgress(text: string): void {
  if (!process.stderr.isTTY || performance.now() < next) return;
  [next, isShown] = [performance.now() + PAUSE_MS, true];
  process.stderr.write(`${CLEAR_LINE}${text}`);
}

export function clearProgress(): void {
  if (isShown) process.stderr.write(CLEAR_LINE);
  isShown = false;
}
