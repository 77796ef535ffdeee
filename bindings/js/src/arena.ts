// An instance of a WebAssembly module, whose memory several objects share.

/** The most that a memory grows ahead of need, since it has only 4 GB of addresses. */
const MOST_HEADROOM = 64 << 20;

/** @internal What every module exports. */
export interface Exports {
  reserve(bytes: number): void;
  checkSize(width: number, height: number): void;
  joinFloors(floors: object[]): unknown;
}

/** @internal */
export interface Instance<Native> {
  native: Native;
  memory: WebAssembly.Memory;
}

/** @internal An allocation failed in the middle of a call, and left its objects half changed. */
export class Trap extends Error {
  constructor(cause: unknown) {
    super("there is not enough memory; WebAssembly has at most 4 GB", { cause });
  }
}

/** Bad input is a plain `Error` or a `TypeError`, so the others are failed allocations. */
function isTrap(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
}

/** @internal */
export function isOutOfMemory(error: unknown): boolean {
  return isTrap(error) || (error instanceof Error && error.message.includes("not enough memory"));
}

/** @internal */
export class Arena<Native extends Exports = Exports> {
  readonly native: Native;
  /** The bytes that it starts with. */
  readonly capacity: number;
  /** Called once, when it outgrows its memory or runs out. */
  onFull: (() => void) | undefined;
  /** Whether it ran out of memory. Objects that can leave it do so at their next call. */
  isExhausted = false;
  readonly #memory: WebAssembly.Memory;
  /** Growth detaches it, which is the cheapest way to notice that. */
  #words = new Uint32Array();

  constructor({ native, memory }: Instance<Native>, capacity: number) {
    [this.native, this.#memory, this.capacity] = [native, memory, capacity];
    this.#reserve(capacity);
  }

  /** Everything that may allocate in the arena goes through here. */
  call<T>(work: (native: Native) => T): T {
    try {
      return work(this.native);
    } catch (error) {
      this.isExhausted ||= isOutOfMemory(error);
      throw isTrap(error) ? new Trap(error) : error;
    } finally {
      if (this.#words.length === 0 || this.isExhausted) this.#noteFull();
    }
  }

  /**
   * Doubles the memory. Rust's allocator would grow it 64 KB at a time, and at each growth V8 counts
   * all of it as newly allocated, which soon starts a full collection.
   */
  growAhead(): void {
    this.#reserve(Math.min(this.#memory.buffer.byteLength, MOST_HEADROOM));
  }

  /** A trap never lets go of its objects, so those of an exhausted arena go when it does. */
  free(object: { free(): void }): void {
    if (!this.isExhausted) object.free();
  }

  /**
   * Lets an object be read after a trap. wasm-bindgen, whose version is pinned, counts an object's
   * borrows in its first word, and a trap skips the code that would count down.
   */
  unlock(object: object): void {
    this.#words[(object as { __wbg_ptr: number }).__wbg_ptr >>> 2] = 0;
  }

  #noteFull(): void {
    // Most arenas never grow again once they take no new objects.
    if (this.onFull ?? this.isExhausted) this.#reserve(0);
    else this.growAhead();
    this.onFull?.();
    this.onFull = undefined;
  }

  #reserve(bytes: number): void {
    this.native.reserve(bytes);
    this.#words = new Uint32Array(this.#memory.buffer);
  }
}
