// A value that is never changed in place, with undo and redo.

import { computed, signal } from "@preact/signals";

const MOST_STEPS = 500;
const MOST_BYTES = 2 ** 28;

interface State<T> {
  past: T[];
  now: T;
  future: T[];
  /** What made `now`, and the state that it began from. */
  gesture?: { key: unknown; before: State<T> };
}

export class History<T> {
  private readonly state;
  readonly now = computed(() => this.state.value.now);
  readonly canUndo = computed(() => this.state.value.past.length > 0);
  readonly canRedo = computed(() => this.state.value.future.length > 0);

  /** `bytesOf` counts what a value does not share with the one after it. */
  constructor(
    now: T,
    private readonly bytesOf: (value: T, next: T) => number,
  ) {
    this.state = signal<State<T>>({ past: [], now, future: [] });
  }

  /** Pushes in a row with the same `key`, such as those of one drag, are one step. */
  push(value: T, key?: unknown): void {
    const state = this.state.peek();
    if (key !== undefined && state.gesture?.key === key) {
      this.state.value = { ...state, now: value };
      return;
    }
    const { past, now } = state;
    let bytes = 0;
    const tooOld = past.findLastIndex(
      (old, at) => (bytes += this.bytesOf(old, past[at + 1] ?? now)) > MOST_BYTES,
    );
    this.state.value = {
      past: [...past.slice(tooOld + 1), now].slice(-MOST_STEPS),
      now: value,
      future: [],
      gesture: { key, before: { ...state, gesture: undefined } },
    };
  }

  /** Takes back the last step, if `key` made it, as if it had never been. */
  abandon(key: object): void {
    const { gesture } = this.state.peek();
    if (gesture?.key === key) this.state.value = gesture.before;
  }

  /** Forgets all that could be undone or redone. */
  forget(): void {
    this.state.value = { past: [], now: this.now.peek(), future: [] };
  }

  undo(): void {
    const { past, now, future } = this.state.value;
    const last = past.at(-1);
    if (last === undefined) return;
    this.state.value = { past: past.slice(0, -1), now: last, future: [now, ...future] };
  }

  redo(): void {
    const { past, now, future } = this.state.value;
    const [next, ...later] = future;
    if (next !== undefined) this.state.value = { past: [...past, now], now: next, future: later };
  }
}
