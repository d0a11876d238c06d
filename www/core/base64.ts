// The readers use these too, and a reader cannot import the stored state, which names the site's files.

export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += 3 << 12)
    pieces.push(btoa(String.fromCharCode(...bytes.subarray(at, at + (3 << 12)))));
  return pieces.join("");
}

/** Reads Base64url too. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** Base64url uses only characters that mail and chat programs do not change. */
export function toBase64Url(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
