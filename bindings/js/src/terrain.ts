// What a maze and a crowd share: a map to read and to edit.

import * as check from "./check.js";
import type { Native as Crowd } from "./generated/gridtrail_crowd.js";
import type { Native as Maze } from "./generated/gridtrail_maze.js";
import { type Direction8, indexOf, type Layout, type Point, type Size } from "./geometry.js";
import { type Grid, Rows } from "./grid.js";
import { Owner } from "./handle.js";
import { checkEdge, checkGrids, checkPortal, checkThinWall } from "./map.js";
import type { Edge, GridMap, Kept, Portal, ThinWall } from "./map.js";

/** One cell or many: a point, an array of points, or `Cells`. */
export type Where = Point | Iterable<Point>;

/** Each is a number, or a grid with a value for each cell that the move leaves. */
export interface EdgeCosts {
  scale?: number | Grid;
  extra?: number | Grid;
}

function checkEdgeCosts(value: unknown, size: Size) {
  const cells = (given: unknown, name: string) =>
    typeof given === "number"
      ? Float64Array.of(given)
      : new Rows(given, name, size.width).sized(size, "the map").numbers();
  return check.fields({ scale: cells, extra: cells })(value, "the costs");
}

/** The methods that both modules export. */
type Methods = Pick<Crowd.Crowd, keyof Crowd.Crowd & keyof Maze.Maze>;

interface Shared {
  use<Result>(work: (map: Methods) => Result): Result;
  dispose(): void;
}

/** A map inside an engine. An edit of many cells is made whole or, if it throws, not at all. */
export abstract class Terrain extends Owner implements Size {
  readonly #handle: Shared;
  readonly #size: Layout;
  readonly #kept: Kept;

  /** @internal */
  protected constructor(handle: Shared, size: Layout, { nodata, placement }: Kept) {
    super();
    this.#kept = { nodata, placement };
    [this.#handle, this.#size] = [handle, size];
  }

  // Getters, so that a copy by `structuredClone` or `...` is not taken for an open map of this size.
  get width(): number {
    return this.#size.width;
  }

  get height(): number {
    return this.#size.height;
  }

  /** The floors lie side by side in `width`. */
  get floorCount(): number {
    return this.width / (this.#size.floorWidth ?? this.width);
  }

  /** The floor that a point of the whole map is on, and its cell there. */
  floorOf(point: Point): Required<Point> {
    const { x, y } = this.#inside(point);
    const { width, floorWidth = width } = this.#size;
    return { floor: Math.floor(x / floorWidth), x: x % floorWidth, y };
  }

  /** A cell of a floor as a point of the whole map, such as routes and fields give. */
  pointOn(floor: number, cell: Point): Point {
    check.between(0, this.floorCount - 1)(floor, "floor");
    return this.#inside({ ...check.point(cell, "cell"), floor });
  }

  #inside(point: Point): Point {
    const at = check.place(point, "point", this.#size);
    if (indexOf(at, this.#size) >= 0) return at;
    throw new Error(`(${at.x}, ${at.y}) is outside the ${this.width} × ${this.height} map`);
  }

  isWall(point: Point): boolean {
    return this.#handle.use((map) => map.isWall(check.place(point, "point", this.#size)));
  }

  /** What it costs to enter a cell, wall or not. */
  cost(point: Point): number {
    return this.#handle.use((map) => map.cost(check.place(point, "point", this.#size)));
  }

  /** Blocks or opens cells. They keep their costs. */
  setWall(where: Where, isWall: boolean): void {
    const cells = coordinates(where, this.#size);
    this.#handle.use((map) => map.setWalls(cells, check.flag(isWall, "isWall")));
  }

  /**
   * Sets what it costs to enter cells: one cost for all, or one for each. A cost must be above 0. A
   * wall stays a wall, and `Infinity` makes one.
   */
  setCost(where: Where, cost: number | ArrayLike<number>): void {
    const cells = coordinates(where, this.#size);
    const costs = check.valuesFor(cells.length / 2, check.number)(cost, "cost");
    this.#handle.use((map) => map.setCosts(cells, costs));
  }

  /**
   * Edits the cells that differ from these grids, which are read as in a new map: the walls are those
   * of `walls` and those of `costs`. With no `costs`, the costs stay.
   */
  update(grids: { walls?: Grid; costs?: Grid | null }): void {
    const flat = checkGrids(grids, this.#size, this.#kept.nodata);
    this.#handle.use((map) => map.update(flat));
  }

  /** Puts up a thin wall, or takes it away. */
  setThinWall(wall: ThinWall, isWall: boolean): void {
    const checked = checkThinWall(wall, "wall", this.#size);
    this.#handle.use((map) => map.setThinWall(checked, check.flag(isWall, "isWall")));
  }

  /** Sets the heights of cells: one for all, or one for each. NaN makes a wall. */
  setHeight(where: Where, height: number | ArrayLike<number>): void {
    const cells = coordinates(where, this.#size);
    const heights = check.valuesFor(cells.length / 2, check.number)(height, "height");
    this.#handle.use((map) => map.setHeights(cells, heights));
  }

  /** A cell's area: 0 unless set. */
  area(point: Point): number {
    return this.#handle.use((map) => map.area(check.place(point, "point", this.#size)));
  }

  /** Puts cells in areas from 0 to 255: one for all, or one for each. */
  setArea(where: Where, area: number | ArrayLike<number>): void {
    const cells = coordinates(where, this.#size);
    const areas = check.valuesFor(cells.length / 2, check.area)(area, "area");
    this.#handle.use((map) => map.setAreas(cells, areas));
  }

  setEdgeCost(edge: Edge): void {
    this.#handle.use((map) => map.setEdgeCost(checkEdge(edge, "edge", this.#size), true));
  }

  /** Makes the moves between two neighbours ordinary ones again. */
  removeEdgeCost(edge: Edge): void {
    this.#handle.use((map) => map.setEdgeCost(checkEdge(edge, "edge", this.#size), false));
  }

  /** Replaces the edge of every move in a direction, which on hexagons too is the change in x and y. */
  setEdgeCosts(direction: Direction8, costs: EdgeCosts): void {
    const way = check.text(direction, "direction");
    const { scale = [1], extra = [0] } = checkEdgeCosts(costs, this.#size);
    this.#handle.use((map) => map.setEdgeCosts(way, scale, extra));
  }

  addPortal(portal: Portal): void {
    this.#handle.use((map) => map.addPortal(checkPortal(portal, "portal", this.#size)));
  }

  /** Adds a portal between two floors, whose points name them. */
  addStairs(stairs: Portal): void {
    this.addPortal(stairs);
  }

  /** Removes every portal that leads from one cell to the other, and says if there was any. */
  removePortal(from: Point, to: Point): boolean {
    const [near, far] = [check.place(from, "from", this.#size), check.place(to, "to", this.#size)];
    return this.#handle.use((map) => map.removePortal(near, far));
  }

  /** A copy of the map, with every edit made. */
  toMap(): GridMap {
    const map = this.#handle.use((native) => native.toMap() as GridMap);
    if (this.#kept.placement) map.placement = this.#kept.placement;
    return map;
  }

  dispose(): void {
    this.#handle.dispose();
  }
}

/** @internal `x, y, x, y…` */
export function coordinates(where: unknown, layout: Layout): number[] {
  if (typeof where !== "object" || where === null || !(Symbol.iterator in where)) {
    const { x, y } = check.place(where, "point", layout);
    return [x, y];
  }
  const flat: number[] = [];
  for (const item of where as Iterable<unknown>) {
    const { x, y } = check.place(item, `where[${flat.length / 2}]`, layout);
    flat.push(x, y);
  }
  return flat;
}
