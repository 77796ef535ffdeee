// Puts the work of one of the page's tabs on the shelf as it changes. New work gets a new entry, and
// so does work that another browser tab has written over, so nothing replaces anything else.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { complain } from "../ui/notices";
import { messageOf } from "../ui/words";
import { recall, remember } from "./remember";
import type { Tab } from "./schema";
import { entries, put, refresh, take } from "./shelf";
import type { Work } from "./work";

export interface Part<T extends Work> {
  work: ReadonlySignal<T>;
  show: (work: T) => void;
  titleOf: (work: T) => string;
  bytesOf: (work: T) => number;
}

const DELAY_MS = 250;
/** Large work is written less often, since the page waits while it is copied. */
const BYTES_PER_MS = 20_000;

const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class Keeper<T extends Work> {
  private readonly keys = new Map<Work["origin"], string>();
  private readonly currentKey = signal("");
  private readonly otherTabs;
  private waiting?: T;
  private timer?: number;
  private savedAt = 0;
  private hasFailed = false;

  /** All but the current work, newest first. */
  readonly earlier = computed(() =>
    entries.value.filter(
      ({ tab, key, title }) => tab === this.tab && key !== this.currentKey.value && title,
    ),
  );

  constructor(
    readonly tab: Tab,
    readonly part: Part<T>,
  ) {
    this.otherTabs = new BroadcastChannel(`gridtrail-${tab}`);
  }

  /** Opens what this browser tab had, or else the latest of any. */
  async resume(): Promise<void> {
    const mine = entries.value.filter(({ tab }) => tab === this.tab);
    const entry = mine.find(({ key }) => key === recall("session", this.tab)) ?? mine[0];
    if (!entry) return;
    this.savedAt = entry.savedAt;
    await this.open(entry.key);
  }

  async open(key: string): Promise<void> {
    const work = (await take(key)) as T | undefined;
    if (!work) throw new Error("it is no longer kept");
    this.keys.set(work.origin, key);
    this.part.show(work);
    this.point(key);
  }

  /** Keeps every change from now on. */
  watch(): void {
    let last = this.part.work.peek();
    this.part.work.subscribe((work) => {
      if (work === last) return;
      if (work.origin !== last.origin) void this.flush();
      this.waiting = last = work;
      const delay = DELAY_MS + this.part.bytesOf(work) / BYTES_PER_MS;
      this.timer ??= setTimeout(() => void this.flush(), delay);
      this.point(this.keyOf(work));
    });
    this.otherTabs.onmessage = ({ data }: MessageEvent<string>) => void this.yield(data);
  }

  /** Whether the work would be lost with the page, since the browser would not store it. */
  get isAtRisk(): boolean {
    return this.hasFailed && this.part.work.peek().isEdited;
  }

  /** Writes what is waiting, and says whether all is kept. */
  async flush(): Promise<boolean> {
    const work = this.waiting;
    clearTimeout(this.timer);
    this.waiting = this.timer = undefined;
    if (work) await this.write(work, (this.savedAt = Date.now()));
    return !this.hasFailed;
  }

  private keyOf({ origin }: T): string {
    const key = this.keys.get(origin) ?? newKey();
    this.keys.set(origin, key);
    return key;
  }

  private point(key: string): void {
    if (key !== this.currentKey.peek()) remember("session", this.tab, key);
    this.currentKey.value = key;
  }

  private async write(work: T, savedAt: number): Promise<void> {
    const [key, title] = [this.keyOf(work), this.part.titleOf(work)];
    try {
      await put({ key, title, savedAt, tab: this.tab, isEdited: work.isEdited }, work);
      this.hasFailed = false;
      this.otherTabs.postMessage(key);
    } catch (error) {
      const text = `The page cannot keep your work: ${messageOf(error)}. Save it as a file.`;
      if (!this.hasFailed) complain(text);
      this.hasFailed = true;
    }
  }

  /** Leaves `key` to the browser tab that has just written it. */
  private async yield(key: string): Promise<void> {
    this.keys.forEach((each, origin) => each === key && this.keys.delete(origin));
    await refresh();
    if (key !== this.currentKey.peek()) return;
    const work = this.part.work.peek();
    this.point(this.keyOf(work));
    if (work.isEdited) await this.write(work, this.savedAt);
  }
}
