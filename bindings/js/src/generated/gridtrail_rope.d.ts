declare namespace wasm_bindgen {
/* tslint:disable */
/* eslint-disable */

export class Rope {
  private constructor();
  free(): void;
  [Symbol.dispose](): void;
  static coiled(knots: number, follow: string): Rope;
  head(): any;
  knots(): any;
  static laid(knots: any[], follow: string): Rope;
  step(direction: string): number;
  tail(): any;
}

/**
 * Refuses a size before JavaScript makes a grid of it.
 */
export function checkSize(width: number, height: number): void;

/**
 * Leaves the allocator with so many `bytes` free in one piece, if the memory can grow that far.
 * Nothing writes to them, so the system supplies no pages yet.
 */
export function reserve(bytes: number): void;

export function tailTrail(text: string, knots: number): any;

export function tailVisits(text: string, knots: number): number;

}
declare type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

declare interface InitOutput {
  readonly memory: WebAssembly.Memory;
  readonly __wbg_rope_free: (a: number, b: number) => void;
  readonly checkSize: (a: number, b: number) => [number, number];
  readonly reserve: (a: number) => void;
  readonly rope_coiled: (a: number, b: number, c: number) => [number, number, number];
  readonly rope_head: (a: number) => any;
  readonly rope_knots: (a: number) => any;
  readonly rope_laid: (a: number, b: number, c: number, d: number) => [number, number, number];
  readonly rope_step: (a: number, b: number, c: number) => [number, number, number];
  readonly rope_tail: (a: number) => any;
  readonly tailTrail: (a: number, b: number, c: number) => [number, number, number];
  readonly tailVisits: (a: number, b: number, c: number) => [number, number, number];
  readonly __wbindgen_externrefs: WebAssembly.Table;
  readonly __externref_table_dealloc: (a: number) => void;
  readonly __wbindgen_malloc: (a: number, b: number) => number;
  readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
  readonly __wbindgen_free: (a: number, b: number, c: number) => void;
  readonly __externref_table_alloc: () => number;
  readonly __externref_drop_slice: (a: number, b: number) => void;
  readonly __wbindgen_start: () => void;
}

declare type SyncInitInput = BufferSource | WebAssembly.Module;

declare namespace wasm_bindgen {
/**
* Instantiates the given `module`, which can either be bytes or
* a precompiled `WebAssembly.Module`.
*
* @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
*
* @returns {InitOutput}
*/
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;
}

/**
* If `module_or_path` is {RequestInfo} or {URL}, makes a request and
* for everything else, calls `WebAssembly.instantiate` directly.
*
* @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
*
* @returns {Promise<InitOutput>}
*/
declare function wasm_bindgen (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;

export import Native = wasm_bindgen;
/** The module in Base64, compressed with LZMA. */
export const packed: string;
/** The bytes of the module, uncompressed. */
export const length: number;
/** `host` has the functions that the module calls. */
export function instantiate(module: WebAssembly.Module, host: object): {
    native: typeof wasm_bindgen;
    memory: WebAssembly.Memory;
};
