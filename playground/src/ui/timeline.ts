// A position among the steps of something that can be played, paused and scrubbed.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";

/** Calls `step` on each frame with the seconds since the last, until the result is called. */
export function everyFrame(step: (seconds: number) => void): () => void {
  let last: number | undefined;
  let frame = requestAnimationFrame(function next(now) {
    frame = requestAnimationFrame(next);
    // A page that was hidden carries on from where it was.
    step(Math.min(now - (last ?? now), 100) / 1000);
    last = now;
  });
  return () => cancelAnimationFrame(frame);
}

export class Timeline {
  readonly isPlaying = signal(false);
  readonly speed = signal(1);
  /** Infinite at the end, so that it stays there when the length changes. */
  private readonly wanted = signal(Infinity);
  /** Has a fraction while playing. */
  readonly position = computed(() => Math.min(this.wanted.value, this.length.value));
  readonly step = computed(() => Math.floor(this.position.value));

  /** The step that it was last put at, whatever its length is now, or null at the end. */
  readonly place = computed(() =>
    this.wanted.value < Infinity ? Math.floor(this.wanted.value) : null,
  );

  /** `pace` gives the steps in a second at normal speed. */
  constructor(
    readonly length: ReadonlySignal<number>,
    pace: (length: number) => number,
  ) {
    const advance = (seconds: number) => {
      if (length.value === 0) return;
      this.wanted.value += seconds * pace(length.value) * this.speed.value;
      if (this.wanted.value >= length.value) this.skip();
    };
    effect(() => (this.isPlaying.value ? everyFrame(advance) : undefined));
  }

  standAt(place: number | null): void {
    this.isPlaying.value = false;
    this.wanted.value = place ?? Infinity;
  }

  seek(step: number): void {
    this.standAt(step >= this.length.peek() ? null : Math.max(0, step));
  }

  skip(): void {
    this.seek(Infinity);
  }

  toggle(): void {
    if (this.position.value === this.length.value) this.wanted.value = 0;
    this.isPlaying.value = !this.isPlaying.value;
  }

  /** Plays, unless the visitor has asked for less motion. */
  replay(from = 0): void {
    if (matchMedia("(prefers-reduced-motion)").matches) return this.skip();
    this.wanted.value = from;
    this.isPlaying.value = true;
  }
}
