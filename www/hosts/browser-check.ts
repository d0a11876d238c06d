// A browser that cannot run the explorer is told so at once, before a file fails to open.

/** This module has one function, with a local variable of SIMD's type v128. */
const SIMD_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

const BROWSERS = "It works in Chrome or Edge 111, Firefox 121, Safari 16.4, and all later versions.";

function obstacle(): string | undefined {
  if (typeof WebAssembly === "undefined")
    return "ROC Explorer needs WebAssembly, which is missing or turned off in this browser. Safari's Lockdown Mode and other strict security settings turn it off.";
  if (!WebAssembly.validate(Uint8Array.from(SIMD_MODULE)))
    return "ROC Explorer needs WebAssembly with SIMD, which this browser or its processor lacks.";
  // This is the newest feature of JavaScript that the page uses.
  return "toSorted" in Array.prototype ? undefined : "This browser is too old for ROC Explorer.";
}

export function browserFault(): string | undefined {
  const cause = obstacle();
  return cause && `${cause} ${BROWSERS}`;
}

/** Throws after it has shown the reason, so that the page does not start. */
export function checkBrowser(root: HTMLElement): void {
  const message = browserFault();
  if (!message) return;
  root.innerHTML = `<p class="loading" role="alert">${message}</p>`;
  throw new Error(message);
}
