// An object inside an arena, and the class that owns it.

import { type Arena, type Exports, Trap } from "./arena.js";
import type { Engine } from "./engine.js";

declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** @internal */
export const DISPOSED = "has been disposed of";

/** Holds memory in WebAssembly. The garbage collector frees it, unless `dispose` does so sooner. */
export abstract class Owner {
  /** Frees the memory now. The object cannot be used afterwards. */
  abstract dispose(): void;

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** @internal */
export interface Freeable {
  free(): void;
}

interface Recipe<Native, T> {
  /** What errors call it. */
  name: string;
  /** The size of its map, or of whatever else its memory follows. */
  cells: number;
  /** Copies it out of an exhausted arena, and gives the way to make it again in another. */
  rescue?: (old: T) => (native: Native) => T;
}

/** @internal */
export class Handle<Native extends Exports, T extends Freeable> {
  readonly #engine: Engine<Native>;
  readonly #recipe: Recipe<Native, T>;
  /** Where it is, or else why it is gone. */
  #place: { object: T; arena: Arena<Native> } | string;

  constructor(engine: Engine<Native>, recipe: Recipe<Native, T>, make: (native: Native) => T) {
    [this.#engine, this.#recipe] = [engine, recipe];
    this.#place = this.#settle(make);
  }

  use<Result>(work: (object: T, arena: Arena<Native>) => Result): Result {
    const { object, arena } = this.#locate();
    try {
      return arena.call(() => work(object, arena));
    } catch (error) {
      if (error instanceof Trap && !this.#recipe.rescue)
        this.#place = "was lost when memory ran out";
      throw error;
    }
  }

  dispose(): void {
    if (typeof this.#place !== "string") this.#place.arena.free(this.#place.object);
    this.#place = DISPOSED;
  }

  #locate(): { object: T; arena: Arena<Native> } {
    const { name, rescue } = this.#recipe;
    if (typeof this.#place === "string") throw new Error(`this ${name} ${this.#place}`);
    const { object, arena } = this.#place;
    if (arena.isExhausted && rescue) {
      arena.unlock(object);
      this.#place = this.#settle(arena.call(() => rescue(object)));
    }
    return this.#place;
  }

  #settle(make: (native: Native) => T): { object: T; arena: Arena<Native> } {
    return this.#engine.run(this.#recipe.cells, (native, arena) => ({
      object: make(native),
      arena,
    }));
  }
}
