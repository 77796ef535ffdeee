// What a maze and a crowd share: a map to read and to edit.

import * as check from "./check.js";
import type { Native as Crowd } from "./generated/gridtrail_crowd.js";
import type { Native as Maze } from "./generated/gridtrail_maze.js";
import type { Point, Size } from "./geometry.js";
import type { Grid } from "./grid.js";
import { Owner } from "./handle.js";
import { checkGrids, checkPortal, checkThinWall } from "./map.js";
import type { GridMap, Portal, ThinWall } from "./map.js";

/** One cell or many: a point, an array of points, or `Cells`. */
export type Where = Point | Iterable<Point>;

/** The methods that both modules export. */
type Methods = Pick<Crowd.Crowd, keyof Crowd.Crowd & keyof Maze.Maze>;

interface Shared {
  use<Result>(work: (map: Methods) => Result): Result;
  dispose(): void;
}

/** A map inside an engine. An edit of many cells is made whole or, if it throws, not at all. */
export abstract class Terrain extends Owner implements Size {
  readonly #handle: Shared;
  readonly #size: Size;
  readonly #nodata: number | undefined;

  /** @internal */
  protected constructor(handle: Shared, size: Size, nodata?: number) {
    super();
    this.#nodata = nodata;
    [this.#handle, this.#size] = [handle, size];
  }

  // Getters, so that a copy by `structuredClone` or `...` is not taken for an open map of this size.
  get width(): number {
    return this.#size.width;
  }

  get height(): number {
    return this.#size.height;
  }

  isWall(point: Point): boolean {
    return this.#handle.use((map) => map.isWall(check.point(point, "point")));
  }

  /** What it costs to enter a cell, wall or not. */
  cost(point: Point): number {
    return this.#handle.use((map) => map.cost(check.point(point, "point")));
  }

  /** Blocks or opens cells. They keep their costs. */
  setWall(where: Where, isWall: boolean): void {
    const cells = coordinates(where);
    this.#handle.use((map) => map.setWalls(cells, check.flag(isWall, "isWall")));
  }

  /**
   * Sets what it costs to enter cells: one cost for all, or one for each. A cost must be above 0. A
   * wall stays a wall, and `Infinity` makes one.
   */
  setCost(where: Where, cost: number | ArrayLike<number>): void {
    const cells = coordinates(where);
    const costs = check.valuesFor(cells.length / 2, check.number)(cost, "cost");
    this.#handle.use((map) => map.setCosts(cells, costs));
  }

  /**
   * Edits the cells that differ from these grids, which are read as in a new map: the walls are those
   * of `walls` and those of `costs`. With no `costs`, the costs stay.
   */
  update(grids: { walls?: Grid; costs?: Grid | null }): void {
    const flat = checkGrids(grids, this.#size, this.#nodata);
    this.#handle.use((map) => map.update(flat));
  }

  /** Puts up a thin wall, or takes it away. */
  setThinWall(wall: ThinWall, isWall: boolean): void {
    const checked = checkThinWall(wall, "wall");
    this.#handle.use((map) => map.setThinWall(checked, check.flag(isWall, "isWall")));
  }

  addPortal(portal: Portal): void {
    this.#handle.use((map) => map.addPortal(checkPortal(portal, "portal")));
  }

  /** Removes every portal that leads from one cell to the other, and says if there was any. */
  removePortal(from: Point, to: Point): boolean {
    const [near, far] = [check.point(from, "from"), check.point(to, "to")];
    return this.#handle.use((map) => map.removePortal(near, far));
  }

  /** A copy of the map, with every edit made. */
  toMap(): GridMap {
    return this.#handle.use((map) => map.toMap() as GridMap);
  }

  dispose(): void {
    this.#handle.dispose();
  }
}

/** @internal `x, y, x, y…` */
export function coordinates(where: unknown): number[] {
  if (typeof where !== "object" || where === null || !(Symbol.iterator in where)) {
    const { x, y } = check.point(where, "point");
    return [x, y];
  }
  const flat: number[] = [];
  for (const item of where as Iterable<unknown>) {
    const { x, y } = check.point(item, `where[${flat.length / 2}]`);
    flat.push(x, y);
  }
  return flat;
}
