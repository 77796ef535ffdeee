// What stands on the map's cells: costs, thin walls, portals, the start and the ends.

import type { Point, ThinWall } from "gridtrail";
import { inkOn } from "../../stage/color";
import type { Pen } from "../../stage/pen";
import { between, contains, distance, moved } from "../../stage/plane";
import type { Palette } from "../../ui/theme";
import { figure } from "../../ui/words";
import type { Lattice } from "../model/lattice";
import { indexOf, isOpen, type World } from "../model/world";
import type { ColorOf } from "./cells";

export interface Scene {
  world: World;
  lattice: Lattice;
  palette: Palette;
}

const MOST_MARKS = 2000;

/** A number in the middle of a cell, small enough to fit. */
export function drawNumber(pen: Pen, scene: Scene, cell: Point, value: number, colorOf: ColorOf) {
  const text = figure(value);
  const height = Math.min(0.48, 1.3 / text.length, 15 / pen.view.scale);
  pen.text(text, scene.lattice.center(cell), height, inkOn(colorOf(cell)));
}

export function drawCosts(pen: Pen, scene: Scene, colorOf: ColorOf): void {
  const { world, lattice } = scene;
  if (!world.costs || pen.view.scale < 18) return;
  for (const cell of lattice.cellsIn(pen.view.box)) {
    const cost = world.costs[indexOf(world, cell)] ?? 1;
    if (cost !== 1 && isOpen(world, cell))
      pen.faded(0.75, () => drawNumber(pen, scene, cell, cost, colorOf));
  }
}

/** The borders between pairs of neighbours, of those that are in view. */
function bordersOf(pen: Pen, { world, lattice }: Scene, pairs: ThinWall[]): Point[][] {
  const half = world.hex ? 0.5 / Math.sqrt(3) : 0.5;
  return pairs.flatMap(({ from, to }) => {
    const [a, b] = [lattice.center(from), lattice.center(to)];
    const middle = between(a, b, 0.5);
    if (distance(a, b) > 1.1 || !contains(pen.view.box, middle)) return [];
    const [dx, dy] = [(a.y - b.y) * half, (b.x - a.x) * half];
    return [[moved(middle, dx, dy), moved(middle, -dx, -dy)]];
  });
}

/** Edges with costs of their own, and thin walls. */
export function drawBorders(pen: Pen, scene: Scene): void {
  const { world, palette } = scene;
  pen.lines(bordersOf(pen, scene, world.edges ?? []), 0.12, palette.best);
  pen.lines(bordersOf(pen, scene, world.thinWalls), 0.16, palette.wall);
}

/** Floors lie side by side. Each has its number above it, and a wall after it. */
export function drawFloors(pen: Pen, { world, lattice, palette }: Scene): void {
  const { floorCount = 1 } = world;
  const [width, { bottom }] = [(world.width / floorCount) * lattice.pitch.x, lattice.bounds];
  for (let floor = 0; floorCount > 1 && floor < floorCount; floor++) {
    const x = floor * width;
    const name = { x: x + width / 2, y: -12 / pen.view.scale };
    if (width * pen.view.scale > 50)
      pen.text(`Floor ${floor}`, name, 12 / pen.view.scale, palette.ink);
    if (floor > 0)
      pen.lines(
        [
          [
            { x, y: -0.6 },
            { x, y: bottom + 0.6 },
          ],
        ],
        pen.atLeast(0.2, 2),
        palette.ink,
      );
  }
}

export function drawPortal(pen: Pen, { lattice, palette }: Scene, cells: Point[], number: number) {
  const color = palette.portals[number % palette.portals.length] ?? palette.ink;
  const centers = cells.map((cell) => lattice.center(cell));
  pen.context.setLineDash([0.1, Math.max(5, pen.view.scale * 0.3)]);
  pen.lines([centers], pen.atLeast(0.12, 2), color);
  pen.context.setLineDash([]);
  const radius = pen.atLeast(0.5, 5);
  for (const center of centers) {
    pen.disc(center, radius, color);
    pen.disc(center, radius * 0.64, palette.paper);
    pen.disc(center, radius * 0.34, color);
  }
}

export function drawPortals(pen: Pen, scene: Scene): void {
  const portals = scene.world.portals.slice(0, MOST_MARKS);
  portals.forEach(({ from, to }, number) => drawPortal(pen, scene, [from, to], number));
}

export function drawEnds(pen: Pen, { world, lattice, palette }: Scene): void {
  const ends = world.ends.slice(0, MOST_MARKS);
  ends.forEach((end) => pen.pin(lattice.center(end), "E", palette.end, palette.paper));
  pen.pin(lattice.center(world.start), "S", palette.start, palette.paper);
}

export function drawCursor(pen: Pen, { lattice, palette }: Scene, cell: Point): void {
  const center = lattice.center(cell);
  const corners = lattice.outline().map(({ x, y }) => moved(center, x, y));
  pen.lines([[...corners, ...corners.slice(0, 1)]], pen.atLeast(0, 2), palette.route);
}
