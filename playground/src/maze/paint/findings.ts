// What the solver found, over the map: a route, a field's arrows, or a crowd.

import type { Point } from "gridtrail";
import type { Pen } from "../../stage/pen";
import { between, distance, moved } from "../../stage/plane";
import { cellOf, indexOf } from "../model/world";
import { type Finding, type FoundRoute, LAST_RING, type Run } from "../solve/finding";
import type { ColorOf } from "./cells";
import { drawNumber, type Scene } from "./marks";

/** A longer move is a jump, through a portal or across the edge. */
const LONGEST_MOVE = 1.5;
const TAIL_TICKS = 3;

function centerOf({ world, lattice }: Scene, cell: number): Point {
  return lattice.center(cellOf(world, cell));
}

/** Lines through those of `cells` that are `kept`, with a break at each jump. */
function legsOf(scene: Scene, cells: Iterable<number>, kept?: Set<number>): Point[][] {
  const legs: Point[][] = [];
  let last: Point | undefined;
  for (const cell of cells) {
    const center = centerOf(scene, cell);
    if (!last || distance(last, center) > LONGEST_MOVE) legs.push([]);
    if (kept?.has(cell) !== false) legs.at(-1)?.push(center);
    last = center;
  }
  return legs;
}

export function routePainter(scene: Scene, { cells, waypoints }: FoundRoute) {
  const { palette } = scene;
  const legs = legsOf(scene, cells);
  const smoothed = waypoints && legsOf(scene, cells, new Set(waypoints));
  return (pen: Pen) => {
    const width = pen.atLeast(0.3, pen.view.scale < 2 ? 1.5 : 2.5);
    if (smoothed) pen.faded(0.3, () => pen.lines(legs, width / 2, palette.route));
    if (pen.view.scale > 4) pen.lines(smoothed ?? legs, width * 1.6, palette.paper);
    pen.lines(smoothed ?? legs, width, palette.route);
    smoothed?.flat().forEach((point) => pen.disc(point, width * 0.9, palette.route));
  };
}

/** Arrows toward the end or, from nearer, the distances themselves. */
export function drawField(
  pen: Pen,
  scene: Scene,
  { field, wash }: Finding,
  step: number,
  colorOf: ColorOf,
): void {
  if (!field || !wash || pen.view.scale < 12) return;
  const arrows: Point[][] = [];
  for (const cell of scene.lattice.cellsIn(pen.view.box)) {
    const index = indexOf(scene.world, cell);
    const [appears = Infinity, next = -1] = [wash.appears[index], field.next[index]];
    if (appears >= step) continue;
    if (pen.view.scale > 44) {
      drawNumber(
        pen,
        scene,
        cell,
        Math.round((10 * appears * field.farthest) / LAST_RING) / 10,
        colorOf,
      );
    } else if (next >= 0) {
      const [from, to] = [centerOf(scene, index), centerOf(scene, next)];
      const length = distance(from, to);
      if (length > LONGEST_MOVE) continue;
      const [dx, dy] = [((to.x - from.x) / length) * 0.15, ((to.y - from.y) / length) * 0.15];
      const tip = moved(from, dx / 2, dy / 2);
      arrows.push([moved(tip, -dx - dy, dx - dy), tip, moved(tip, dy - dx, -dx - dy)]);
    }
  }
  pen.faded(0.45, () => pen.lines(arrows, 0.07, scene.palette.ink));
}

export function drawCrowd(pen: Pen, scene: Scene, { ticks, sides }: Run, position: number): void {
  const tick = Math.floor(position);
  const radius = pen.atLeast(0.38, 2);
  const units = Array.from(ticks[tick] ?? [], (cell, unit) => {
    const [from, to] = [centerOf(scene, cell), centerOf(scene, ticks[tick + 1]?.[unit] ?? cell)];
    const place = distance(from, to) > LONGEST_MOVE ? from : between(from, to, position - tick);
    const past = ticks.slice(Math.max(0, tick - TAIL_TICKS), tick + 1).map((all) => all[unit] ?? 0);
    // A large unit's cell is its top-left one.
    const side = sides[unit] ?? 1;
    const middle = (point: Point) => moved(point, (side - 1) / 2, (side - 1) / 2);
    const tail = [...(legsOf(scene, past).at(-1) ?? []), place].map(middle);
    return { place: middle(place), tail, growth: (side - 1) / 2 };
  });
  [scene.palette.start, scene.palette.end].forEach((color, side) => {
    const team = units.filter((_, unit) => unit % 2 === side);
    const tails = team.map(({ tail }) => tail);
    pen.faded(0.18, () => pen.lines(tails, radius, color));
    team.forEach(({ place, growth }) => pen.disc(place, radius + growth, color));
  });
}
