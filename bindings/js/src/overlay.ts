// Costs and walls that a query adds to its maze.

import * as check from "./check.js";
import { indexOf, type Layout, layoutOf, type Point, type Size } from "./geometry.js";
import { type Grid, Rows } from "./grid.js";
import { coordinates, type Where } from "./terrain.js";

/** What an overlay adds to a cell. `Infinity` makes it a wall. */
export interface OverlayCell extends Point {
  readonly cost: number;
}

export type OverlaySource = Overlay | readonly OverlayCell[] | Grid;

const checkCost: check.Check<number> = (value, name) =>
  typeof value === "number" && value >= 0 ? value : check.refuse(value, name, "a number from 0");

/**
 * Costs and walls for queries to add to a maze, without editing it: other units, or danger. Keep one
 * from tick to tick. A query takes it as it is then.
 */
export class Overlay {
  readonly #layout: Layout;
  /** By the number of the cell. */
  readonly #costs = new Map<number, number>();
  #packed: Float64Array | undefined;

  constructor(maze: Size & { readonly floorCount?: number }) {
    const [width, height] = [check.count(maze.width, "width"), check.count(maze.height, "height")];
    this.#layout = layoutOf({ width, height }, maze.floorCount);
  }

  /** How many cells it adds to. */
  get size(): number {
    return this.#costs.size;
  }

  /** Adds one cost to all, or one to each, in place of what it had there. 0 takes a cell out. */
  set(where: Where, cost: number | ArrayLike<number>): void {
    const flat = coordinates(where, this.#layout);
    const costs = check.valuesFor(flat.length / 2, checkCost)(cost, "cost");
    const cells = Array.from({ length: flat.length / 2 }, (_, at) =>
      this.#cell({ x: flat[2 * at] ?? 0, y: flat[2 * at + 1] ?? 0 }),
    );
    cells.forEach((cell, at) => {
      const added = costs[at % costs.length];
      if (added) this.#costs.set(cell, added);
      else this.#costs.delete(cell);
    });
    this.#packed = undefined;
  }

  get(point: Point): number {
    return this.#costs.get(this.#cell(check.place(point, "point", this.#layout))) ?? 0;
  }

  clear(): void {
    this.#costs.clear();
    this.#packed = undefined;
  }

  /** @internal `x, y, cost…`, in an array that never changes. */
  packed(): Float64Array {
    if (this.#packed) return this.#packed;
    const [packed, { width }] = [new Float64Array(3 * this.size), this.#layout];
    let at = 0;
    this.#costs.forEach((cost, cell) => {
      packed[at++] = cell % width;
      packed[at++] = Math.floor(cell / width);
      packed[at++] = cost;
    });
    return (this.#packed = packed);
  }

  #cell(point: Point): number {
    const [cell, { width, height }] = [indexOf(point, this.#layout), this.#layout];
    if (cell >= 0) return cell;
    throw new Error(`(${point.x}, ${point.y}) is outside the ${width} × ${height} map`);
  }
}

/** @internal An `OverlaySource` as `x, y, cost…`. */
export function checkOverlay(value: unknown, name: string, layout: Layout): Float64Array {
  if (value instanceof Overlay) return value.packed();
  if (!check.isList(value)) return check.refuse(value, name, "an Overlay, a list or a grid");
  const [first, packed] = [value[0], new Array<number>()];
  if (value.length === 0 || (typeof first === "object" && !check.isList(first))) {
    Array.from(value).forEach((cell, at) => {
      const { x, y } = check.place(cell, `${name}[${at}]`, layout);
      packed.push(x, y, checkCost((cell as OverlayCell).cost, `${name}[${at}].cost`));
    });
  } else {
    const costs = new Rows(value, name, layout.width).sized(layout, "the map").numbers();
    costs.forEach((cost, cell) => {
      if (cost !== 0) packed.push(cell % layout.width, Math.floor(cell / layout.width), cost);
    });
  }
  return Float64Array.from(packed);
}
