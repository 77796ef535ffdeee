// Gives dropped and pasted files to the tab that is open.

import { openMap } from "./maze/files/open";
import { openCommands } from "./rope/state";
import { openRecording } from "./snake/files";
import { tab } from "./store/keepers";
import { isTyping } from "./ui/keys";

const OPENERS = {
  maze: { open: openMap, invitation: "Drop a map" },
  snake: { open: openRecording, invitation: "Drop a recording" },
  rope: { open: openCommands, invitation: "Drop rope commands" },
};

function take(event: Event, transfer: DataTransfer | null): void {
  const [files, text] = [[...(transfer?.files ?? [])], transfer?.getData("text/plain")];
  if (files.length === 0 && (!text || isTyping(event))) return;
  event.preventDefault();
  // A spreadsheet's cells come both as text and as a picture of themselves.
  const isText = text && (files.length === 0 || text.includes("\t"));
  void OPENERS[tab.value].open(isText ? [new File([text], "Pasted text")] : files);
}

export function acceptFiles(): void {
  const { dataset } = document.body;
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    dataset.dropping = OPENERS[tab.value].invitation;
  });
  addEventListener("dragleave", (event) => event.relatedTarget ?? delete dataset.dropping);
  addEventListener("drop", (event) => {
    delete dataset.dropping;
    take(event, event.dataTransfer);
  });
}
