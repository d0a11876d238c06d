// A worker of its own hashes the files, so the rows' worker can make the report meanwhile.
import type { Fingerprint } from "../io/writers/record.ts";
import { isFromDisk, sendSlice } from "./files.ts";
import { takeWorker } from "./workers.ts";

const known = new WeakMap<File[], Promise<Fingerprint[]>>();

async function hashAll(files: File[]): Promise<Fingerprint[]> {
  const [worker, found] = [takeWorker("helper"), [] as Fingerprint[]];
  try {
    for (const file of files) {
      const sha256 = await worker.call("sha256", [file, isFromDisk()], (slice) => {
        // If the worker has ended, the call reports it.
        sendSlice(worker, [file], slice).catch(() => {});
      });
      found.push({ name: file.name, bytes: file.size, sha256 });
    }
    return found;
  } catch (thrown) {
    known.delete(files);
    throw thrown;
  } finally {
    worker.end();
  }
}

/** After a failure, the next call tries again. */
export function fingerprintsOf(files: File[]): Promise<Fingerprint[]> {
  const found = known.get(files) ?? hashAll(files);
  known.set(files, found);
  return found;
}
