// The box of commands. A browser takes seconds to lay out a long text, so that is shown in part.

import { counted, figure } from "../ui/words";
import { commands, editCommands } from "./state";

const MOST_LINES = 2000;
const MOST_CHARACTERS = 50_000;

const shownOf = (text: string) => text.slice(0, MOST_CHARACTERS).split("\n", MOST_LINES).join("\n");

function linesIn(text: string): number {
  let lines = 1;
  for (let at = 0; (at = text.indexOf("\n", at) + 1) > 0 && at < text.length;) lines++;
  return lines;
}

function onInput({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }): void {
  if (!editCommands(box.value, "typing")) box.value = shownOf(commands.value);
}

function onPaste(event: ClipboardEvent): void {
  const { value, selectionStart, selectionEnd, readOnly } = event.target as HTMLTextAreaElement;
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  const text = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
  if (readOnly || shownOf(text) === text) return;
  event.preventDefault();
  editCommands(text);
}

export function CommandBox() {
  const shown = shownOf(commands.value);
  const isCut = shown !== commands.value;
  return (
    <>
      <textarea
        aria-label="Commands"
        placeholder={"R 4\nU 2"}
        spellcheck={false}
        readOnly={isCut}
        value={shown}
        {...{ onInput, onPaste }}
      />
      {isCut && (
        <p class="remark">
          The box shows the first {figure(linesIn(shown))} of{" "}
          {counted(linesIn(commands.value), "line")}, and all of them count. To edit so many, save
          them as a file.
        </p>
      )}
    </>
  );
}
