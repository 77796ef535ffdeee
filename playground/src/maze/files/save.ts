// Saves the map, with the options of its route, as the map file that every Gridtrail reads.

import { signal } from "@preact/signals";
import type { Remote } from "comlink";
import { complain } from "../../ui/notices";
import { download } from "../../ui/transfer";
import { messageOf } from "../../ui/words";
import { once } from "../../work/once";
import type { Reader } from "../../work/reader.worker";
import ReaderWorker from "../../work/reader.worker?worker";
import { queryOf } from "../model/query";
import { history } from "../state";

export const SAVED_NAME = "maze.json";

export const isSaving = signal(false);

export async function saveMap(): Promise<void> {
  const { world, options } = history.now.value;
  isSaving.value = true;
  try {
    const write = (api: Remote<Reader>) => api.writeMap(world, queryOf(world, options));
    download(SAVED_NAME, await once(new ReaderWorker(), write));
  } catch (error) {
    complain(`The map cannot be saved: ${messageOf(error)}.`);
  }
  isSaving.value = false;
}
