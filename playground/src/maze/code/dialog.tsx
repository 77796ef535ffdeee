// Shows a whole program that finds the current route.

import { signal } from "@preact/signals";
import { Copy, Download, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton, Segmented } from "../../ui/controls";
import { copy } from "../../ui/transfer";
import { SAVED_NAME, saveMap } from "../files/save";
import { queryOf } from "../model/query";
import { options, world } from "../state";
import { FROM_FILE, needsFile } from "./from-file";
import { javascript } from "./javascript";
import { python } from "./python";
import { rust } from "./rust";

const WRITERS = { rust, python, javascript };
const NAMES = { rust: "Rust", python: "Python", javascript: "JavaScript" };
const MOST_SHOWN = 50_000;

export const isCodeOpen = signal(false);
const language = signal<keyof typeof WRITERS>("rust");

export function CodeDialog() {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => ref.current?.showModal(), []);
  const isFromFile = needsFile(world.value, options.value.others);
  const code = isFromFile
    ? FROM_FILE[language.value]
    : WRITERS[language.value](world.value, queryOf(world.value, options.value));
  const close = () => ref.current?.close();
  const copyCode = () => {
    close();
    void copy("Code", Promise.resolve(code));
  };
  return (
    <dialog ref={ref} aria-label="Code for this route" onClose={() => (isCodeOpen.value = false)}>
      <div class="row heading">
        <Segmented
          label="Language"
          names={NAMES}
          value={language.value}
          onChange={(to) => (language.value = to)}
        />
        <Button label="Copy" icon={Copy} look="primary" onClick={copyCode} />
        <IconButton label="Close" icon={X} onClick={close} />
      </div>
      {isFromFile && (
        <p class="row heading hint">
          <span>This reads the map and its options from a file.</span>
          <Button label={`Save ${SAVED_NAME}`} icon={Download} onClick={() => void saveMap()} />
        </p>
      )}
      <pre tabIndex={0}>
        {code.slice(0, MOST_SHOWN)}
        {code.length > MOST_SHOWN && "\n… The copy holds the rest."}
      </pre>
    </dialog>
  );
}
