// Starts a WebAssembly module at its first use, and sees that its memory is given back.
//
// An object's memory is freed by a finalizer, and finalizers never run in the middle of a loop. So
// once an arena is full, new objects go into a fresh one. The garbage collector takes the old arena
// whole, with its last object, at any time. An object that is kept keeps its arena, so objects are
// sorted by size, and small ones go into small arenas.

import { Arena, type Exports, type Instance } from "./arena.js";
import { entries, shown } from "./check.js";
import { decompress } from "./lzma.js";
import { merge } from "./streams.js";

const MB = 1 << 20;

/** Room for several maps of so many cells, each with its costs and what searches learn of it. */
function capacityFor(cells: number): number {
  return cells <= 2 ** 17 ? 8 * MB : cells <= 2 ** 19 ? 32 * MB : 128 * MB;
}

/** What the modules call. */
const HOST = {
  shown,
  entries,
  listedInJson: (grid: object) => Object.defineProperty(grid, "toJSON", { value: listed }),
};

function listed(this: Iterable<number>): number[] {
  return Array.from(this);
}

interface Generated<Native> {
  packed: string;
  length: number;
  starts: readonly number[];
  instantiate(module: WebAssembly.Module, host: object): Instance<Native>;
}

/** @internal */
export class Engine<Native extends Exports = Exports> {
  readonly #generated: Generated<Native>;
  #module: WebAssembly.Module | undefined;
  /** For each capacity, the arena that takes new objects. */
  readonly #open = new Map<number, Arena<Native>>();
  /** The latest arena of the least capacity. */
  #spare: Arena<Native> | undefined;

  constructor(generated: Generated<Native>) {
    this.#generated = generated;
  }

  /** Calls `work` in an arena that suits a job on so many `cells`. */
  run<T>(cells: number, work: (native: Native, arena: Arena<Native>) => T): T {
    const arena = this.#arena(capacityFor(cells));
    return arena.call((native) => work(native, arena));
  }

  #arena(capacity: number): Arena<Native> {
    const open = this.#open.get(capacity);
    if (open) return open;
    const arena = this.#fresh(capacity);
    this.#open.set(capacity, arena);
    arena.onFull = () => {
      for (const [key, one] of this.#open) if (one === arena) this.#open.delete(key);
    };
    return arena;
  }

  #fresh(capacity: number): Arena<Native> {
    const { packed, length, starts } = this.#generated;
    this.#module ??= new WebAssembly.Module(merge(decompress(atob(packed), length), starts));
    try {
      const arena = new Arena(this.#generated.instantiate(this.#module, HOST), capacity);
      if (capacity === capacityFor(0)) this.#spare = arena;
      return arena;
    } catch (error) {
      // A browser has addresses for only so many memories. Past that, one of them must grow.
      if (!this.#spare || this.#spare.isExhausted) throw error;
      this.#spare.growAhead();
      return this.#spare;
    }
  }
}
