// A lecturer's own lesson and points stay in this tab's session storage, so that they survive a reload.
// The browser deletes that storage when the tab is closed.
import { toBase64 } from "../../core/base64.ts";
import { gunzipped, gzipped } from "../../io/saved.ts";

const LESSON = "roc-explorer lesson ";
/** Browsers store about five million characters, and Base64 takes four for three bytes. */
const MOST_PACKED_BYTES = 3e6;
const MOST_BYTES = 1e8;

/** Returns false if the storage is full. A frame from another origin may have none at all. */
export function keep(key: string, value: unknown): boolean {
  try {
    sessionStorage.removeItem(key);
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
    return value !== undefined;
  } catch {
    return false;
  }
}

export function kept<T>(key: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

export async function keepLesson(name: string, files: File[]): Promise<boolean> {
  const total = { left: MOST_PACKED_BYTES };
  const pack = async (file: File): Promise<string[]> => [file.name, toBase64(await gzipped(file, total))];
  const isSmall = files.reduce((sum, { size }) => sum + size, 0) <= MOST_BYTES;
  keep(LESSON, [...new Set([...keptLessons(), name])]);
  return keep(LESSON + name, isSmall ? await Promise.all(files.map(pack)).catch(() => undefined) : undefined);
}

export async function keptLesson(name: string): Promise<File[] | undefined> {
  const [files, total] = [kept<[string, string][]>(LESSON + name), { left: MOST_BYTES }];
  return files && Promise.all(files.map(([name, gzip]) => gunzipped(gzip, name, total)));
}

export const keptLessons = (): string[] => kept<string[]>(LESSON) ?? [];
