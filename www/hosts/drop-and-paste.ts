// Files can be dropped or pasted anywhere on the page.
import { PASTED } from "../state/linked-files.ts";

/** `expect` is called when a file is likely to follow. */
export function acceptDropAndPaste(open: (files: File[]) => void, expect: () => void): void {
  addEventListener("dragenter", expect);
  addEventListener("click", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "file") expect();
  });
  const mark = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (mark(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    open(files);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    // A spreadsheet puts a picture of the cells beside their text. One line is meant for a field.
    const isTable = /[\r\n]/.test(text.trim()) && files.every((file) => file.type.startsWith("image/"));
    if (!isTable && files.length === 0) return;
    event.preventDefault();
    open(isTable ? [new File([text], PASTED)] : files);
  });
}
