// Each edit gives a new world, or the same one if there is nothing to change.

import type { Point } from "gridtrail";
import { isSame } from "../../stage/plane";
import { indexOf, isInside, isOpen, type World } from "./world";

function indexesOf(world: World, cells: Point[]): Set<number> {
  return new Set(cells.filter((cell) => isInside(world, cell)).map((cell) => indexOf(world, cell)));
}

/** No wall is built on the start, an end or a portal. */
export function withWalls(world: World, cells: Point[], isWall: boolean): World {
  const indexes = indexesOf(world, cells);
  const marks = [
    world.start,
    ...world.ends,
    ...world.portals.flatMap(({ from, to }) => [from, to]),
  ];
  if (isWall) marks.forEach((mark) => indexes.delete(indexOf(world, mark)));
  if ([...indexes].every((index) => world.walls[index] === Number(isWall))) return world;
  const walls = world.walls.slice();
  indexes.forEach((index) => (walls[index] = Number(isWall)));
  return { ...world, walls };
}

/** On a large map, `every` takes several times as long. */
function areAllOne(costs: Float64Array): boolean {
  let cell = 0;
  while (cell < costs.length && costs[cell] === 1) cell++;
  return cell === costs.length;
}

/** Walls are left alone. */
export function withCost(world: World, cells: Point[], cost: number): World {
  const indexes = [...indexesOf(world, cells)].filter((index) => !world.walls[index]);
  if (indexes.every((index) => (world.costs?.[index] ?? 1) === cost)) return world;
  const costs = world.costs?.slice() ?? new Float64Array(world.walls.length).fill(1);
  indexes.forEach((index) => (costs[index] = cost));
  return { ...world, costs: cost === 1 && areAllOne(costs) ? null : costs };
}

export function erased(world: World, cells: Point[]): World {
  const indexes = indexesOf(world, cells);
  const stays = ({ from, to }: { from: Point; to: Point }) =>
    !indexes.has(indexOf(world, from)) && !indexes.has(indexOf(world, to));
  const bare = withCost(withWalls(world, cells, false), cells, 1);
  if (world.portals.every(stays) && world.thinWalls.every(stays)) return bare;
  return {
    ...bare,
    portals: world.portals.filter(stays),
    thinWalls: world.thinWalls.filter(stays),
  };
}

export function withPortal(world: World, from: Point, to: Point): World {
  if (isSame(from, to) || !isOpen(world, from) || !isOpen(world, to)) return world;
  return { ...world, portals: [...world.portals, { from, to, cost: 1, oneWay: false }] };
}

export function withStart(world: World, start: Point): World {
  return isOpen(world, start) && !isSame(start, world.start) ? { ...world, start } : world;
}

export function withEnd(world: World, which: number, end: Point): World {
  if (!isOpen(world, end) || world.ends.some((other) => isSame(other, end))) return world;
  return { ...world, ends: world.ends.with(which, end) };
}

export function cleared(world: World): World {
  const walls = new Uint8Array(world.walls.length);
  const ground = { costs: null, areas: undefined, heights: undefined, edges: undefined };
  return { ...world, ...ground, walls, portals: [], thinWalls: [] };
}
