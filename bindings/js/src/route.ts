import type { Native } from "./generated/gridtrail_maze.js";
import { Cells } from "./cells.js";
import type { Point, Size } from "./geometry.js";

export interface Route {
  /** False if it only goes as near as it can, as `closest` allows. */
  found: boolean;
  /** For each move, the cell that it enters, times √2 on a diagonal. */
  cost: number;
  /** Every cell, from the start to the end. The objects are made when this is first read. */
  points: Point[];
  /** The same cells, whose `indexes` are a typed array. JSON and other copies leave it out. */
  readonly cells: Cells;
  /** With `allBest`: every cell that is on any cheapest route. */
  bestCells?: Cells;
  /** With `smooth`: a few of the points, which straight legs at any angle can join. */
  waypoints?: Point[];
  /** With `smooth`: the length of those legs. */
  length?: number;
}

/** `stale` says that an edit made during a pause may have changed the answer: search again. */
export type Outcome = "found" | "closest" | "unreachable" | "paused" | "stale";

/** @internal The options, of which `allBest` and `smooth` add to a route. */
export type Extras = Record<string, unknown>;

/** @internal Copies the route out of `searcher`, if `outcome` has one. */
export function routeOf(
  searcher: Native.Searcher,
  maze: Native.Maze,
  outcome: Outcome,
  size: Size,
  options: Extras,
): Route | null {
  if (outcome !== "found" && outcome !== "closest") return null;
  const route = lazyRoute(outcome === "found", searcher.cost(), searcher.route(), size);
  if (options.allBest) route.bestCells = new Cells(searcher.bestCells(), size);
  if (options.smooth) Object.assign(route, searcher.smooth(maze));
  return route;
}

/** It is the route's own and enumerable, so that a copy of the route has it as plain data. */
const POINTS = {
  enumerable: true,
  configurable: true,
  get(this: Route): Point[] {
    return this.cells.points();
  },
  set(this: Route, value: Point[]) {
    Object.defineProperty(this, "points", { value, writable: true });
  },
};

function lazyRoute(found: boolean, cost: number, indexes: Uint32Array, size: Size): Route {
  // Reactive frameworks leave a frozen object alone. Their proxy would hide its private fields.
  const value = Object.freeze(new Cells(indexes, size));
  const route = Object.defineProperty({ found, cost }, "points", POINTS);
  return Object.defineProperty(route, "cells", { value }) as Route;
}
