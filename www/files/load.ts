// Feeds files to the core. It runs in the worker and in the command.
import { type Core, inputError, messageOf, type Rows } from "../core.ts";

export interface Source {
  name: string;
  size: number;
  stream(): ReadableStream<Uint8Array>;
}

export async function load(
  core: Core,
  sources: Source[],
  onProgress: (share: number) => void,
): Promise<Rows> {
  const loader = new core.Loader();
  const total = sources.reduce((sum, source) => sum + source.size, 0);
  let done = 0;
  for (const source of sources) {
    loader.begin_text(source.name);
    for await (const chunk of chunksOf(source)) {
      loader.push_text(chunk);
      done += chunk.length;
      onProgress(done / total);
    }
    loader.end_text();
  }
  return loader.finish();
}

async function* chunksOf(source: Source): AsyncGenerator<Uint8Array> {
  try {
    const reader = source.stream().getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (error) {
    const advice = "Check that it is a file, and that it has not been moved or changed. Then open it again.";
    throw inputError(source.name, `This could not be read (${messageOf(error)}).`, advice);
  }
}
