// A start and an end for a map that marks none.

import type { GridMap, Point } from "gridtrail";
import { cellOf, indexOf, isOpen } from "./world";

/** Walls up the open cells that are joined to `seed` by their sides, and says what they were. */
function fill(walls: Uint8Array, width: number, seed: number) {
  const region = { size: 0, first: seed, last: seed };
  const stack: number[] = [];
  const visit = (cell: number) => {
    if (walls[cell] !== 0) return;
    walls[cell] = 1;
    stack.push(cell);
  };
  visit(seed);
  for (let cell; (cell = stack.pop()) !== undefined; region.size++) {
    region.first = Math.min(region.first, cell);
    region.last = Math.max(region.last, cell);
    if (cell % width > 0) visit(cell - 1);
    if (cell % width < width - 1) visit(cell + 1);
    visit(cell - width);
    visit(cell + width);
  }
  return region;
}

/** The first and the last cell of the region that has a mark or, with none, of the largest. */
export function likelyEnds(map: GridMap): [Point, Point] {
  const walls = map.walls.slice();
  const mark = [map.start, ...map.ends].find((cell) => cell && isOpen(map, cell));
  let best = fill(walls, map.width, mark ? indexOf(map, mark) : 0);
  for (let seed = 0; !mark && (seed = walls.indexOf(0, seed)) >= 0;) {
    const region = fill(walls, map.width, seed);
    if (region.size > best.size) best = region;
  }
  return [cellOf(map, best.first), cellOf(map, best.last)];
}
