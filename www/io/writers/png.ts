// A canvas writes no resolution into its PNG, but journals check for one.
import CRC32 from "crc-32";

const DOTS_PER_METRE = 11_811;
/** The new chunk follows the signature and the header chunk. */
const HEAD_BYTES = 33;

export async function pngAt300Dpi(canvas: HTMLCanvasElement): Promise<BlobPart[]> {
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("the picture could not be made");
  const chunk = new Uint8Array(21);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  view.setUint32(8, DOTS_PER_METRE);
  view.setUint32(12, DOTS_PER_METRE);
  view.setUint8(16, 1);
  view.setInt32(17, CRC32.buf(chunk.subarray(4, 17)));
  return [png.slice(0, HEAD_BYTES), chunk, png.slice(HEAD_BYTES)];
}
