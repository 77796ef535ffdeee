declare namespace wasm_bindgen {
/* tslint:disable */
/* eslint-disable */

export class Classic {
  free(): void;
  [Symbol.dispose](): void;
  /**
   * The points count from the bottom left.
   */
  constructor(walls: Uint8Array | number[], width: number, start: any, end: any, heuristic: string);
  paint(route: any[], is_colored: boolean): string;
  solve(): any;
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

}
declare type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

declare interface InitOutput {
  readonly memory: WebAssembly.Memory;
  readonly __wbg_classic_free: (a: number, b: number) => void;
  readonly checkSize: (a: number, b: number) => [number, number];
  readonly classic_new: (a: number, b: number, c: number, d: any, e: any, f: number, g: number) => [number, number, number];
  readonly classic_paint: (a: number, b: number, c: number, d: number) => [number, number];
  readonly classic_solve: (a: number) => any;
  readonly reserve: (a: number) => void;
  readonly __wbindgen_externrefs: WebAssembly.Table;
  readonly __externref_table_dealloc: (a: number) => void;
  readonly __wbindgen_malloc: (a: number, b: number) => number;
  readonly __wbindgen_free: (a: number, b: number, c: number) => void;
  readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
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
