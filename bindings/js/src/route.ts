import type { Native } from "../generated/gridtrail_core.js";
import { Cells } from "./cells.js";
import type { Core } from "./core.js";
import { type Point, pointAt, type Size } from "./geometry.js";

export interface Route {
  /** False if it only goes as near as it can, as `closest` allows. */
  found: boolean;
  /** For each move, the cell that it enters, times √2 on a diagonal. */
  cost: number;
  /** Every cell, from the start to the end. */
  points: Point[];
  /** With `allBest`: every cell that is on any cheapest route. */
  bestCells?: Cells;
  /** With `smooth`: a few of the points, which straight legs at any angle can join. */
  waypoints?: Point[];
  /** With `smooth`: the length of those legs. */
  length?: number;
}

/** `stale` says that an edit made during a pause may have changed the answer: search again. */
export type Outcome = "found" | "closest" | "unreachable" | "paused" | "stale";

/** @internal A maze inside its instance. */
export interface Engine extends Size {
  readonly core: Core;
  readonly maze: Native.Maze;
}

/** @internal What a route is to hold beside its points. */
export interface Extras {
  allBest?: boolean;
  smooth?: boolean;
}

/** @internal Copies the route out of `searcher`, if `outcome` has one. */
export function routeOf(
  engine: Engine,
  searcher: Native.Searcher,
  outcome: Outcome,
  options: Extras,
): Route | null {
  if (outcome !== "found" && outcome !== "closest") return null;
  const points = pointsOf(searcher.route(engine.maze), engine.width);
  const route: Route = { found: outcome === "found", cost: searcher.cost(), points };
  if (options.allBest) route.bestCells = new Cells(searcher.bestCells(engine.maze), engine);
  if (options.smooth) Object.assign(route, searcher.smooth(engine.maze));
  return route;
}

function pointsOf(cells: Uint32Array, width: number): Point[] {
  const points = new Array<Point>(cells.length);
  for (let step = 0; step < cells.length; step++) points[step] = pointAt(cells[step] ?? 0, width);
  return points;
}
