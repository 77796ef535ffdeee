// Two teams change places: even units gather at the start, and odd ones at the end.

import { Crowd, Maze, type Point } from "gridtrail";
import { distance } from "../../stage/plane";
import { Lattice } from "../model/lattice";
import { type Options, sideOf } from "../model/options";
import { movementOf } from "../model/query";
import { cellOf, indexOf, isOpen, type World } from "../model/world";
import type { Finding } from "./finding";

const MOST_TICKS = 20_000;
/** Units that are stuck keep trying, and a jam can clear well after the last of them is. */
const MOST_STUCK_TICKS = 300;
/** How far a unit is put aside when a wall is drawn on it: past the widest brush. */
const MOST_ASIDE = 24;

/** Up to `count` cells that can be walked to from `center`, nearest first. */
function gathering(maze: Maze, world: World, center: Point, count: number): Point[] {
  const { reached, distances } = maze.field({ outwardFrom: center, range: count });
  return Array.from(reached.indexes, (cell, i) => ({ cell, away: distances[i] ?? 0 }))
    .sort((a, b) => a.away - b.away)
    .slice(0, count)
    .map(({ cell }) => cellOf(world, cell));
}

/** Adds a unit on the first of `cells` where it fits. */
function addAt(made: Crowd, world: World, cells: Point[], agentSize: number): number | undefined {
  for (const cell of cells) {
    try {
      if (isOpen(world, cell) && made.unitAt(cell) === null) return made.add(cell, { agentSize });
    } catch {
      // Only the library knows all that keeps a unit off a cell.
      continue;
    }
  }
  return undefined;
}

function encamp(made: Crowd, world: World, options: Options, stations: Point[]): number[] {
  const { width, height, walls, hex, wrap, thinWalls, floorCount } = world;
  const maze = new Maze({ width, height, walls, hex, wrap, thinWalls, floorCount });
  const camps = stations.map((station) => gathering(maze, world, station, 2 * options.units));
  const units: number[] = [];
  while (units.length < options.units) {
    const side = sideOf(world, options, units.length);
    const unit = addAt(made, world, camps[units.length % 2] ?? [], side);
    if (unit === undefined && side > 1 && units.length < 2) {
      throw new Error("there is no room for a large unit near the start or the end");
    }
    if (unit === undefined) break;
    units.push(unit);
  }
  return units;
}

/** Puts each unit back on its cell, and then those that no longer fit there as near as they do. */
function regroup(made: Crowd, world: World, options: Options, from: Uint32Array): number[] {
  const lattice = new Lattice(world);
  const cells = Array.from(from, (cell) => cellOf(world, cell));
  const add = (at: number, near: Point[]) => addAt(made, world, near, sideOf(world, options, at));
  const stayed = cells.map((cell, at) => add(at, [cell]));
  const aside = (cell: Point) =>
    lattice.cellsNear(cell, MOST_ASIDE).sort((a, b) => distance(a, cell) - distance(b, cell));
  return cells.map((cell, at) => {
    const unit = stayed[at] ?? add(at, aside(cell));
    if (unit === undefined) throw new Error("a unit has been left with no room");
    return unit;
  });
}

export function crowd(world: World, options: Options, from?: Uint32Array): Omit<Finding, "title"> {
  const made = new Crowd(world, { diagonals: movementOf(world, options).diagonals });
  const stations = [world.start, world.ends[0] ?? world.start];
  const units = from ? regroup(made, world, options, from) : encamp(made, world, options, stations);
  units.forEach((unit, at) => made.setGoal(unit, stations[1 - (at % 2)] ?? null));

  const places = () => Uint32Array.from(units, (unit) => indexOf(world, made.position(unit)));
  const count = (...some: string[]) => units.filter((it) => some.includes(made.status(it))).length;
  const isOnItsWay = (unit: number) => ["moving", "waiting"].includes(made.status(unit));
  const [ticks, moving] = [[places()], [0]];
  let [spent, lastMove, lastProgress] = [0, 0, 0];
  for (let tick = 1; tick <= Math.min(MOST_TICKS, lastProgress + MOST_STUCK_TICKS); tick++) {
    const began = performance.now();
    const moves = made.tick().length;
    spent += performance.now() - began;
    ticks.push(places());
    moving.push(moves);
    if (moves > 0) lastMove = tick;
    if (units.some(isOnItsWay)) lastProgress = tick;
    else if (moves === 0 && count("stuck") === 0) break;
  }
  const ms = spent / (ticks.length - 1);
  const steps = Math.min(lastMove + 1, ticks.length - 1);
  ticks.length = moving.length = steps + 1;
  const left = {
    unreachable: count("unreachable"),
    stuck: count("stuck"),
    moving: count("moving", "waiting"),
  };
  const sides = units.map((_, at) => sideOf(world, options, at));
  return { steps, ms, crowd: { ticks, moving, sides, left } };
}
