// Routes, fields and views, each with its time and the order in which its cells appear.

import { Maze, type Point } from "gridtrail";
import { distance } from "../../stage/plane";
import type { Options } from "../model/options";
import { movementOf, queryOf } from "../model/query";
import { cellOf, indexOf, type World } from "../model/world";
import { type Finding, LAST_RING } from "./finding";

type Result = Omit<Finding, "title">;

const [ROUND_MS, TIMING_MS, SLOW_MS] = [1, 8, 200];
const MOST_ARROWS = 2 ** 18;

/** A browser's clock is coarse and its code starts cold, so quick work is timed again in rounds. */
function timed<T>(work: () => T): [T, number] {
  let began = performance.now();
  const result = work();
  const first = performance.now() - began;
  if (first > SLOW_MS) return [result, first];
  const deadline = performance.now() + TIMING_MS;
  let best = Infinity;
  while ((began = performance.now()) < deadline || best === Infinity) {
    let runs = 0;
    for (; runs === 0 || performance.now() - began < ROUND_MS; runs++) work();
    best = Math.min(best, (performance.now() - began) / runs);
  }
  return [result, best];
}

function unseen(world: World): Float32Array {
  return new Float32Array(world.walls.length).fill(Infinity);
}

export function search(world: World, options: Options): Result {
  const [maze, query] = [new Maze(world), queryOf(world, options)];
  const made = maze.search(world.start, world.ends, query);
  const [, ms] = timed(() => maze.route(world.start, world.ends, query));
  const appears = unseen(world);
  made.explored().indexes.forEach((cell, step) => {
    if (appears[cell] === Infinity) appears[cell] = step;
  });
  const indexes = (points: Point[]) => Uint32Array.from(points, (point) => indexOf(world, point));
  const route = made.route && {
    found: made.route.found,
    cost: made.route.cost,
    cells: made.route.cells.indexes,
    waypoints: made.route.waypoints && indexes(made.route.waypoints),
    bestCells: made.route.bestCells?.indexes,
  };
  return { steps: made.visited, ms, wash: { ramp: "explored", appears }, search: { route } };
}

export function field(world: World, options: Options): Result {
  const maze = new Maze(world);
  const [made, ms] = timed(() => maze.field({ toward: world.ends, ...movementOf(world, options) }));
  const { reached, distances } = made;
  const farthest = distances.reduce((a, b) => Math.max(a, b), 0);
  const appears = unseen(world);
  const next = new Int32Array(appears.length <= MOST_ARROWS ? appears.length : 0).fill(-1);
  reached.indexes.forEach((cell, i) => {
    appears[cell] = (LAST_RING * (distances[i] ?? 0)) / (farthest || 1);
    const toward = cell < next.length && made.nextToward(cellOf(world, cell));
    if (toward) next[cell] = indexOf(world, toward);
  });
  const wash = { ramp: "heat", appears } as const;
  return { steps: LAST_RING + 1, ms, wash, field: { reached: reached.length, farthest, next } };
}

export function sight(world: World, { radius }: Options): Result {
  const maze = new Maze(world);
  const [{ indexes }, ms] = timed(() => maze.fieldOfView(world.start, radius ?? undefined));
  const away = (cell: number) => distance(cellOf(world, cell), world.start);
  const farthest = indexes.reduce((most, cell) => Math.max(most, away(cell)), 1);
  const appears = unseen(world);
  indexes.forEach((cell) => (appears[cell] = (LAST_RING * away(cell)) / farthest));
  const wash = { ramp: "light", appears } as const;
  return { steps: LAST_RING + 1, ms, wash, sight: { seen: indexes.length } };
}
