// Grids as callers write them, made flat.

import { area, isList, refuse } from "./check.js";
import type { Engine } from "./engine.js";
import type { Size } from "./geometry.js";

/** An array of rows from the top, or one flat array, typed or not, that comes with a `width`. */
export type Grid = ArrayLike<number | boolean> | readonly ArrayLike<number | boolean>[];

/** @internal A grid whose size is known, and whose cells are yet to be checked. */
export class Rows implements Size {
  readonly width: number;
  readonly height: number;
  readonly #name: string;
  /** A flat grid is one long run. */
  readonly #runs: readonly ArrayLike<unknown>[];

  constructor(given: unknown, name: string, width?: number) {
    const grid = fromJson(given);
    if (!isList(grid)) refuse(grid, name, "an array of rows, or a flat array");
    if (grid.length === 0) throw new RangeError(`${name} has no cells`);
    this.#name = name;
    if (typeof grid[0] === "number" || typeof grid[0] === "boolean" || grid[0] === null) {
      if (width === undefined) {
        throw new TypeError(`${name} is one flat array, so it needs a width; or give its rows`);
      }
      if (grid.length % width !== 0) {
        throw new RangeError(
          `${name} has ${grid.length} cells, which do not make rows of ${width}`,
        );
      }
      [this.#runs, this.width, this.height] = [[grid], width, grid.length / width];
    } else {
      const rows = rowsOf(grid, name);
      [this.#runs, this.width, this.height] = [rows, rows[0]?.length ?? 0, rows.length];
    }
  }

  /** Throws if `engine` takes no map of this size, before any time or memory is spent on it. */
  within(engine: Engine): this {
    engine.run(0, (native) => native.checkSize(this.width, this.height));
    return this;
  }

  /** Throws unless it has the size of `map`. */
  sized({ width, height }: Size, map: string): this {
    if (this.width === width && this.height === height) return this;
    const sizes = `${this.width} × ${this.height}, but ${map} is ${width} × ${height}`;
    throw new RangeError(`${this.#name} is ${sizes}`);
  }

  /** Nonzero where the grid is. */
  walls(): Uint8Array {
    const [first] = this.#runs;
    if (this.#runs.length === 1 && first instanceof Uint8Array) return first;
    const walls = new Uint8Array(this.width * this.height);
    let index = 0;
    for (const run of this.#runs) {
      for (let x = 0; x < run.length; x++, index++) {
        if (this.#number(run[x], index) !== 0) walls[index] = 1;
      }
    }
    return walls;
  }

  areas(): Uint8Array {
    const [first] = this.#runs;
    if (this.#runs.length === 1 && first instanceof Uint8Array) return first;
    return Uint8Array.from(this.numbers(), (cell) => area(cell, `a cell of ${this.#name}`));
  }

  /** With NaN for `nodata`, and for the null that JSON makes of NaN. */
  numbers(nodata = NaN): Float64Array {
    const [first] = this.#runs;
    const isFlat = this.#runs.length === 1 && first instanceof Float64Array;
    if (isFlat && Number.isNaN(nodata)) return first;
    const numbers = new Float64Array(this.width * this.height);
    let index = 0;
    for (const run of this.#runs) {
      const missing = run instanceof Float32Array ? Math.fround(nodata) : nodata;
      for (let x = 0; x < run.length; x++, index++) {
        const cell = run[x];
        const isMissing = cell === missing || cell === null || Number.isNaN(cell);
        numbers[index] = isMissing ? NaN : this.#number(cell, index);
      }
    }
    return numbers;
  }

  #number(cell: unknown, index: number): number {
    if (typeof cell === "number" && !Number.isNaN(cell)) return cell;
    if (typeof cell === "boolean") return Number(cell);
    const place = `(${index % this.width}, ${Math.floor(index / this.width)})`;
    return refuse(cell, `the cell ${place} of ${this.#name}`, "a number");
  }
}

/** `JSON.stringify` writes a typed array as `{"0": …, "1": …}`, if it is the caller's or a clone. */
function fromJson(grid: unknown): unknown {
  if (typeof grid !== "object" || grid === null || isList(grid) || !(0 in grid)) return grid;
  return Object.keys(grid).every((key, index) => key === String(index))
    ? Object.values(grid)
    : grid;
}

function rowsOf(grid: ArrayLike<unknown>, name: string): ArrayLike<unknown>[] {
  let width: number | undefined;
  return Array.from(grid, (given, y) => {
    const row = fromJson(given);
    if (!isList(row)) return refuse(row, `${name}[${y}]`, "an array of numbers");
    width ??= row.length;
    if (row.length === width) return row;
    throw new RangeError(
      `${name}[${y}] has a length of ${row.length}, but ${name}[0] has ${width}`,
    );
  });
}
