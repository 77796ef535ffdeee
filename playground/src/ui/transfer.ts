// Files and text on their way in and out of the page.

import { complain, tell } from "./notices";

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function chooseFiles(open: (files: File[]) => unknown, multiple = false): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  input.addEventListener("change", () => open([...(input.files ?? [])]));
  input.click();
}

export async function copy(what: string, text: Promise<string>): Promise<void> {
  try {
    // Safari lets only the click itself write, so the clipboard is given the text's promise.
    const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
    await Promise.all([
      blob,
      navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
    ]);
    tell(`${what} copied.`);
  } catch (error) {
    complain(error);
  }
}

export function checkSize(file: File, mebibytes: number): void {
  if (file.size > mebibytes * 2 ** 20) {
    throw new Error(`the file is larger than the limit of ${mebibytes} MiB`);
  }
}

/** Unlike `File.text`, a `FileReader` reads the UTF-16 that Windows programs save. */
export function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("the file cannot be read"));
    reader.readAsText(file);
  });
}
