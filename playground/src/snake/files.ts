// Recordings, as the command reads and writes them.

import { complain, dismiss } from "../ui/notices";
import { checkSize, download } from "../ui/transfer";
import { messageOf } from "../ui/words";
import { reader } from "../work/reader";
import { recording, showMatch, timeline } from "./state";

const MOST_MIB = 16;

export function openRecording([file]: File[]): void {
  if (!file) return;
  reader.submit(async (api) => {
    try {
      checkSize(file, MOST_MIB);
      showMatch(file.name, await api.recording(file));
      timeline.replay();
      dismiss();
    } catch (error) {
      complain(`${file.name}: ${messageOf(error)}`);
    }
  });
}

export function saveRecording(): void {
  download("snake.json", `${recording()}\n`);
}
