declare namespace wasm_bindgen {
/* tslint:disable */
/* eslint-disable */

export class Crowd {
  free(): void;
  [Symbol.dispose](): void;
  addPortal(portal: any): void;
  add(point: any): any;
  cost(point: any): number;
  goal(number: number): any;
  isWall(point: any): boolean;
  constructor(map: any, diagonals: string, seed: bigint);
  position(number: number): any;
  removePortal(from: any, to: any): boolean;
  remove(number: number): void;
  /**
   * There is one cost for each cell, or one for all.
   */
  setCosts(cells: Float64Array | number[], costs: Float64Array | number[]): void;
  setGoal(number: number, goal?: any | null): void;
  setThinWall(wall: any, is_wall: boolean): void;
  setWalls(cells: Float64Array | number[], is_wall: boolean): void;
  status(number: number): string;
  tick(): any;
  toMap(): any;
  unitAt(point: any): any;
  units(): any;
  update(map: any): void;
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
  readonly __wbg_crowd_free: (a: number, b: number) => void;
  readonly checkSize: (a: number, b: number) => [number, number];
  readonly crowd_add: (a: number, b: any) => [number, number, number];
  readonly crowd_addPortal: (a: number, b: any) => [number, number];
  readonly crowd_cost: (a: number, b: any) => [number, number, number];
  readonly crowd_goal: (a: number, b: number) => [number, number, number];
  readonly crowd_isWall: (a: number, b: any) => [number, number, number];
  readonly crowd_new: (a: any, b: number, c: number, d: bigint) => [number, number, number];
  readonly crowd_position: (a: number, b: number) => [number, number, number];
  readonly crowd_remove: (a: number, b: number) => [number, number];
  readonly crowd_removePortal: (a: number, b: any, c: any) => [number, number, number];
  readonly crowd_setCosts: (a: number, b: number, c: number, d: number, e: number) => [number, number];
  readonly crowd_setGoal: (a: number, b: number, c: number) => [number, number];
  readonly crowd_setThinWall: (a: number, b: any, c: number) => [number, number];
  readonly crowd_setWalls: (a: number, b: number, c: number, d: number) => [number, number];
  readonly crowd_status: (a: number, b: number) => [number, number, number, number];
  readonly crowd_tick: (a: number) => any;
  readonly crowd_toMap: (a: number) => any;
  readonly crowd_unitAt: (a: number, b: any) => any;
  readonly crowd_units: (a: number) => any;
  readonly crowd_update: (a: number, b: any) => [number, number];
  readonly reserve: (a: number) => void;
  readonly __wbindgen_malloc: (a: number, b: number) => number;
  readonly __wbindgen_free: (a: number, b: number, c: number) => void;
  readonly __externref_table_alloc: () => number;
  readonly __wbindgen_externrefs: WebAssembly.Table;
  readonly __externref_drop_slice: (a: number, b: number) => void;
  readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
  readonly __externref_table_dealloc: (a: number) => void;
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
