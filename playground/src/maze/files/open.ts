// Opens a map file, and keeps it so that it can be read again with other options.

import { computed, signal } from "@preact/signals";
import type { ReadOptions } from "gridtrail/formats";
import type { Work } from "../../store/work";
import { complain, dismiss } from "../../ui/notices";
import { checkSize, chooseFiles } from "../../ui/transfer";
import { messageOf } from "../../ui/words";
import { reader } from "../../work/reader";
import { history, showWorld } from "../state";
import { errorText } from "./labels";
import type { Report } from "./read";

export interface Opened extends Report {
  files: File[];
  options: ReadOptions;
  /** That of the map that was on show once the file had been read. */
  origin: Work["origin"];
}

const MOST_MIB = 300;

const last = signal<Opened | null>(null);
/** It goes when another map takes the place of the file's. */
export const opened = computed(() =>
  last.value?.origin === history.now.value.origin ? last.value : null,
);

export function close(): void {
  last.value = null;
}

export function addFiles(): void {
  chooseFiles(openMap, true);
}

/** What the visitor must do before the file can be read, or else why it cannot be. */
export function demandOf({ name, missing, layers, error = "" }: Report): string {
  const files = new Intl.ListFormat("en").format(missing);
  if (files) return `It needs ${/\.ya?ml$/i.test(name) ? "its picture, " : ""}${files}.`;
  return layers.length > 0 ? "Pick the layers that hold the walls." : errorText(error);
}

export function read(files: File[], options: ReadOptions): void {
  reader.submit(async (api) => {
    for (const file of files) {
      try {
        checkSize(file, MOST_MIB);
      } catch (error) {
        return complain(`${file.name}: ${messageOf(error)}.`);
      }
    }
    const { report, found } = await api.map(files, options);
    if (found) showWorld(report.name, found.world, found.options);
    last.value = { ...report, files, options, origin: history.now.value.origin };
    if (found) return dismiss();
    const offer = report.missing.length > 0 ? { label: "Add the file", act: addFiles } : undefined;
    complain(`${report.name}: ${demandOf(report)}`, offer);
  });
}

/** Files that the last map lacked are joined to it. */
export function openMap(files: File[]): void {
  const waiting = opened.value;
  const isLacked = ({ name }: File) => waiting?.missing.includes(name);
  if (files.length === 0) return;
  if (waiting && files.every(isLacked)) read([...waiting.files, ...files], waiting.options);
  else read(files, {});
}
