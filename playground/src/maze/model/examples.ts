// The maps that come with the page.

import type { Point } from "gridtrail";
import { emptyMap, mapFromRows } from "../../rows";
import { withPortal } from "./edits";
import { Lattice } from "./lattice";
import { cellOf, type World } from "./world";

const COURTYARD = `
.........#..............#...........
.........#..............#...........
..#####..#..#########...#...#####...
..#......#..........#...........#...
..#......#..........#...........#...
..#..........####...#...#####...#...
..#..........#......#...#.......#...
..########...#......#...#.......#...
.............#...####...#...#####...
.............#..........#...........
.......#######..........#...........
.............#..........#######..###
.............#...#####..#...........
.............#.......#..............
.............#.......#..............
.......#######.......#..#...##..##..
.....................#..#...##..##..
.................#####..#...........
####..####..............#...........
.........#..............#...##..##..
.........#...########...#...##..##..
...###...#..........#...............
...###..............#...............
....................#...#...........`;

export function courtyard(): World {
  const map = mapFromRows(COURTYARD.trim().split("\n"));
  return { ...map, start: { x: 3, y: 13 }, ends: [{ x: 29, y: 6 }] };
}

/** Rolling ground from a few waves: cheap valleys, costly slopes, and walls for peaks. */
function hills(width: number, height: number, hex: World["hex"]): World {
  const map = { ...emptyMap(width, height), hex };
  const lattice = new Lattice(map);
  const costs = new Float64Array(map.walls).map((_, index) => {
    const { x, y } = lattice.center(cellOf(map, index));
    const level =
      Math.sin(x * 0.42 + Math.sin(y * 0.33) * 1.6 - 2.6) +
      Math.sin(y * 0.52 + Math.sin(x * 0.24) * 1.9) +
      Math.sin((x - y) * 0.19) * 0.5;
    map.walls[index] = Number(level > 1.15);
    return level > 1.15 ? 1 : Math.max(1, Math.round(3 + level * 5));
  });
  return { ...map, costs, start: { x: 2, y: height - 4 }, ends: [{ x: width - 3, y: 3 }] };
}

export function valleys(): World {
  return withPortal(hills(48, 32, null), { x: 16, y: 22 }, { x: 31, y: 7 });
}

export function honeycomb(): World {
  return hills(36, 28, "odd-r");
}

/** A river (area 1) with one bridge, between woods (area 2). */
export function river(): World {
  const map = emptyMap(26, 30);
  const areas = map.walls.map((_, index) => {
    const { x, y } = cellOf(map, index);
    const aside = Math.abs(x - 12.5 - 5 * Math.sin(y * 0.24 + 2.2));
    if (aside < 2.2) return y === 25 || y === 26 ? 0 : 1;
    return aside > 3.5 && Math.sin(x * 0.55) + Math.sin(y * 0.42 + x * 0.2 + 1) > 0.75 ? 2 : 0;
  });
  return { ...map, areas, start: { x: 2, y: 22 }, ends: [{ x: 23, y: 3 }] };
}

const TOWER = `
....#........ ......#...... .............
....#........ ......#...... .#####.#####.
....#..####.. .####.#.####. .#.........#.
.......#..... .#....#....#. .#.#######.#.
#####..#..... .#.#######.#. .#.#.....#.#.
.......#..### .#....#....#. .#.#.###.#.#.
..######..... .####.#.####. .#.#.#...#...
..#.......... ......#...... .#.#.#####.##
..#..######## ###.#####.### .#.#.......#.
..#.......... ......#...... .#.#########.
..########... .####.#.####. .#...........
............. ....#.#.#.... .###########.
.......#..... ....#.#.#.... .............`;

/** Three floors side by side. Only one of the stairs from the ground leads on to the top. */
export function tower(): World {
  const map = mapFromRows(TOWER.trim().replaceAll(" ", "").split("\n"));
  const stairs = (floor: number, x: number, y: number) => {
    const [from, to] = [floor, floor + 1].map((each) => ({ x: 13 * each + x, y })) as [
      Point,
      Point,
    ];
    return { from, to, cost: 3, oneWay: false };
  };
  const portals = [stairs(0, 1, 1), stairs(0, 11, 12), stairs(1, 12, 0)];
  return { ...map, floorCount: 3, portals, start: { x: 11, y: 1 }, ends: [{ x: 32, y: 6 }] };
}

/** A ridge with a pass in it, and two hills. Its heights are in the unit of a cell's side. */
export function ridge(): World {
  const map = emptyMap(48, 32);
  const bump = (away: number, width: number) => Math.exp(-((away / width) ** 2));
  const heights = new Float64Array(map.walls).map((_, index) => {
    const { x, y } = cellOf(map, index);
    const crest = 7 * bump(x - 24 - 3 * Math.sin(y * 0.2), 5) * (1 - 0.85 * bump(y - 25, 4));
    return crest + 4 * bump(Math.hypot(x - 9, y - 22), 5) + 5 * bump(Math.hypot(x - 38, y - 16), 4);
  });
  return { ...map, heights, start: { x: 4, y: 7 }, ends: [{ x: 44, y: 6 }] };
}

/** Two yards. The near gates are one cell wide, so large units go round by the far ones. */
export function gates(): World {
  const map = emptyMap(36, 24);
  const isGate = (y: number) => [1, 2, 3, 9, 12, 15, 20, 21, 22].includes(y);
  const walls = map.walls.map((_, index) => {
    const { x, y } = cellOf(map, index);
    return Number((x === 17 || x === 18) && !isGate(y));
  });
  return { ...map, walls, start: { x: 5, y: 12 }, ends: [{ x: 30, y: 12 }] };
}
