// A field that has been copied out of WebAssembly.

import { Cells } from "./cells.js";
import { type Direction8, indexOf, type Point, pointAt, type Size } from "./geometry.js";

/** @internal A row for each cell that is reached. A step is a place in `directions`, or past it. */
export interface Columns {
  cells: Uint32Array;
  distances: Float64Array;
  /** A source's is itself. */
  next: Uint32Array;
  nearest: Uint32Array;
  toward: Uint8Array;
  away: Uint8Array;
  directions: Direction8[];
}

/** @internal It answers as the module's `Field` does. */
export class FieldTable {
  readonly reached: Cells;
  readonly columns: Columns;
  readonly #size: Size;

  constructor(columns: Columns, size: Size) {
    [this.reached, this.columns, this.#size] = [new Cells(columns.cells, size), columns, size];
  }

  distance(point: Point): number | undefined {
    return this.columns.distances[this.#row(point)];
  }

  nextToward(point: Point): Point | null {
    const row = this.#row(point);
    const next = this.columns.next[row];
    return next === undefined || next === this.columns.cells[row]
      ? null
      : pointAt(next, this.#size.width);
  }

  nearest(point: Point): number | undefined {
    return this.columns.nearest[this.#row(point)];
  }

  /** The cells from `point` to its source. */
  wayBack(point: Point): Point[] | null {
    const way = [];
    for (let at: Point | null = point; at; at = this.nextToward(at)) way.push(at);
    return this.#row(point) < 0 ? null : way;
  }

  stepToward(point: Point): Direction8 | null {
    return this.#step(this.columns.toward, point);
  }

  stepAway(point: Point): Direction8 | null {
    return this.#step(this.columns.away, point);
  }

  #step(steps: Uint8Array, point: Point): Direction8 | null {
    return this.columns.directions[steps[this.#row(point)] ?? -1] ?? null;
  }

  /** -1 if the cell is not reached. */
  #row(point: Point): number {
    const { cells } = this.columns;
    const cell = indexOf(point, this.#size);
    let [low, high] = [0, cells.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((cells[middle] ?? 0) < cell) low = middle + 1;
      else high = middle;
    }
    return cells[low] === cell ? low : -1;
  }
}
