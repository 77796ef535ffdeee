// A map with a start and an end. It is never changed in place, so that undo can keep old ones.

import type { GridMap, Point } from "gridtrail";
import { figure } from "../../ui/words";

export interface World extends GridMap {
  start: Point;
}

export const MOST_SIDE = 16_000;
export const MOST_CELLS = 2 ** 24;
export const MOST_COST = 1e15;

export function isInside({ width, height }: GridMap, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function indexOf({ width }: GridMap, { x, y }: Point): number {
  return y * width + x;
}

export function cellOf({ width }: GridMap, index: number): Point {
  return { x: index % width, y: Math.floor(index / width) };
}

export function isOpen(map: GridMap, cell: Point): boolean {
  return isInside(map, cell) && !map.walls[indexOf(map, cell)];
}

/** The bytes of a map's grids, but for those that it shares with `other`. */
export function bytesOf(map: GridMap, other?: GridMap): number {
  return (["walls", "costs", "areas", "heights"] as const)
    .filter((grid) => map[grid] !== other?.[grid])
    .reduce((bytes, grid) => bytes + (map[grid]?.byteLength ?? 0), 0);
}

export function checkLimits({ width, height }: GridMap): void {
  if (Math.max(width, height) <= MOST_SIDE && width * height <= MOST_CELLS) return;
  const limit = `${figure(MOST_CELLS)} cells and ${figure(MOST_SIDE)} a side`;
  throw new Error(`the map is ${width} × ${height}, and the playground's limit is ${limit}`);
}
