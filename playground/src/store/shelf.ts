// Work in the browser's database, which all its tabs share. This is stored data: a field that is
// added needs a default, and one that changes needs a new version.

import { signal } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Tab } from "./schema";
import type { Work } from "./work";

export interface Entry {
  key: string;
  tab: Tab;
  /** Work with no title is not worth listing. */
  title: string;
  isEdited: boolean;
  savedAt: number;
}

/** The entries stand apart, so that listing them reads no map. */
interface Stores extends DBSchema {
  entries: { key: string; value: Entry };
  works: { key: string; value: Work };
}

const VERSION = 1;
/** For each of the page's tabs. Browsing through examples then pushes no drawing off the shelf. */
const [MOST_EDITED, MOST_UNEDITED] = [30, 5];

/** Newest first. */
export const entries = signal<Entry[]>([]);
let database: IDBPDatabase<Stores> | undefined;

function list(all: Entry[]): void {
  entries.value = all.toSorted((a, b) => b.savedAt - a.savedAt);
}

export async function refresh(): Promise<void> {
  database ??= await openDB<Stores>("gridtrail-playground", VERSION, {
    upgrade(fresh) {
      fresh.createObjectStore("entries", { keyPath: "key" });
      fresh.createObjectStore("works");
    },
  });
  list(await database.getAll("entries"));
}

export async function take(key: string): Promise<Work | undefined> {
  return database?.get("works", key);
}

/** It commits before it first waits, so that it finishes even if the page is closing. */
export async function put(entry: Entry, work: Work): Promise<void> {
  if (!database) throw new Error("the browser gives this page no storage");
  const others = entries.peek().filter(({ key }) => key !== entry.key);
  const dropped = others
    .filter(({ tab, isEdited }) => tab === entry.tab && isEdited === entry.isEdited)
    .slice((entry.isEdited ? MOST_EDITED : MOST_UNEDITED) - 1);
  const writing = database.transaction(["entries", "works"], "readwrite");
  const stores = [writing.objectStore("entries"), writing.objectStore("works")] as const;
  const requests = [
    ...dropped.flatMap(({ key }) => stores.map((store) => store.delete(key))),
    stores[0].put(entry),
    stores[1].put(work, entry.key),
  ];
  writing.commit();
  list([entry, ...others.filter((other) => !dropped.includes(other))]);
  await Promise.all([...requests, writing.done]);
}
