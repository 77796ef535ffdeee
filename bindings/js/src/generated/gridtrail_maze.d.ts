declare namespace wasm_bindgen {
/* tslint:disable */
/* eslint-disable */

export type Outcome = "found" | "closest" | "unreachable" | "paused" | "stale";

export class Field {
  free(): void;
  [Symbol.dispose](): void;
  /**
   * The package's `Columns`.
   */
  columns(): any;
  distance(point: any): number | undefined;
  constructor(searcher: Searcher, maze: Maze, options: any);
  nextToward(point: any): any;
  repair(searcher: Searcher, maze: Maze): void;
  stepAway(point: any): any;
  stepToward(point: any): any;
}

export class Maze {
  free(): void;
  [Symbol.dispose](): void;
  addPortal(portal: any): void;
  connected(from: any, to: any, options: any): boolean;
  cost(point: any): number;
  fieldOfView(origin: any, radius: number): Uint32Array;
  fits(point: any, options: any): boolean;
  isWall(point: any): boolean;
  lineOfSight(from: any, to: any): boolean;
  constructor(map: any);
  prepare(options: any): any;
  removePortal(from: any, to: any): boolean;
  /**
   * There is one cost for each cell, or one for all.
   */
  setCosts(cells: Float64Array | number[], costs: Float64Array | number[]): void;
  setThinWall(wall: any, is_wall: boolean): void;
  setWalls(cells: Float64Array | number[], is_wall: boolean): void;
  toMap(): any;
  update(map: any): void;
}

export class Searcher {
  free(): void;
  [Symbol.dispose](): void;
  bestCells(): Uint32Array;
  cost(): number;
  explored(from: number): Uint32Array;
  constructor();
  resume(maze: Maze): Outcome;
  route(): Uint32Array;
  search(maze: Maze, start: any, ends: any[], options: any, can_pause: boolean): Outcome;
  smooth(maze: Maze): any;
  visited(): number;
}

/**
 * Refuses a size before JavaScript makes a grid of it.
 */
export function checkSize(width: number, height: number): void;

export function generate(width: number, height: number, style: string, seed: bigint, spacing?: number | null, density?: number | null): any;

/**
 * Leaves the allocator with so many `bytes` free in one piece, if the memory can grow that far.
 * Nothing writes to them, so the system supplies no pages yet.
 */
export function reserve(bytes: number): void;

}
declare type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

declare interface InitOutput {
  readonly memory: WebAssembly.Memory;
  readonly __wbg_field_free: (a: number, b: number) => void;
  readonly __wbg_maze_free: (a: number, b: number) => void;
  readonly __wbg_searcher_free: (a: number, b: number) => void;
  readonly checkSize: (a: number, b: number) => [number, number];
  readonly field_columns: (a: number) => any;
  readonly field_distance: (a: number, b: any) => [number, number];
  readonly field_new: (a: number, b: number, c: any) => [number, number, number];
  readonly field_nextToward: (a: number, b: any) => any;
  readonly field_repair: (a: number, b: number, c: number) => [number, number];
  readonly field_stepAway: (a: number, b: any) => any;
  readonly field_stepToward: (a: number, b: any) => any;
  readonly generate: (a: number, b: number, c: number, d: number, e: bigint, f: number, g: number) => [number, number, number];
  readonly maze_addPortal: (a: number, b: any) => [number, number];
  readonly maze_connected: (a: number, b: any, c: any, d: any) => [number, number, number];
  readonly maze_cost: (a: number, b: any) => [number, number, number];
  readonly maze_fieldOfView: (a: number, b: any, c: number) => [number, number, number, number];
  readonly maze_fits: (a: number, b: any, c: any) => [number, number, number];
  readonly maze_isWall: (a: number, b: any) => [number, number, number];
  readonly maze_lineOfSight: (a: number, b: any, c: any) => [number, number, number];
  readonly maze_new: (a: any) => [number, number, number];
  readonly maze_prepare: (a: number, b: any) => [number, number, number];
  readonly maze_removePortal: (a: number, b: any, c: any) => [number, number, number];
  readonly maze_setCosts: (a: number, b: number, c: number, d: number, e: number) => [number, number];
  readonly maze_setThinWall: (a: number, b: any, c: number) => [number, number];
  readonly maze_setWalls: (a: number, b: number, c: number, d: number) => [number, number];
  readonly maze_toMap: (a: number) => any;
  readonly maze_update: (a: number, b: any) => [number, number];
  readonly reserve: (a: number) => void;
  readonly searcher_bestCells: (a: number) => [number, number];
  readonly searcher_cost: (a: number) => number;
  readonly searcher_explored: (a: number, b: number) => [number, number];
  readonly searcher_new: () => number;
  readonly searcher_resume: (a: number, b: number) => [number, number, number];
  readonly searcher_route: (a: number) => [number, number];
  readonly searcher_search: (a: number, b: number, c: any, d: number, e: number, f: any, g: number) => [number, number, number];
  readonly searcher_smooth: (a: number, b: number) => [number, number, number];
  readonly searcher_visited: (a: number) => number;
  readonly __wbindgen_malloc: (a: number, b: number) => number;
  readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
  readonly __wbindgen_free: (a: number, b: number, c: number) => void;
  readonly __externref_table_alloc: () => number;
  readonly __wbindgen_externrefs: WebAssembly.Table;
  readonly __externref_drop_slice: (a: number, b: number) => void;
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
