// Draws a map's cells: as shapes from near by, and from afar as a bitmap, which pans at no cost.

import type { GridMap, Point } from "gridtrail";
import { bitmapOf } from "../../stage/bitmap";
import { pixelOf } from "../../stage/color";
import type { Painter, Pen } from "../../stage/pen";
import { moved } from "../../stage/plane";
import { Lattice } from "../model/lattice";
import { indexOf, isInside, isOpen } from "../model/world";
import { WALL } from "./tones";

const LEAST_SHAPE_PIXELS = 6;
const MOST_SHAPES = 9000;

export function isNear({ view }: Pen, lattice: Lattice): boolean {
  const { left, top, right, bottom } = lattice.span(view.box);
  return view.scale >= LEAST_SHAPE_PIXELS && (right - left) * (bottom - top) <= MOST_SHAPES;
}

export function cellPainter(map: GridMap, tones: Uint16Array, colors: string[]) {
  const lattice = new Lattice(map);
  let bitmap: OffscreenCanvas | undefined;
  const colorOf = (cell: Point) => colors[tones[indexOf(map, cell)] ?? WALL] ?? "";
  const draw: Painter = (pen) => {
    const { context, view } = pen;
    if (isNear(pen, lattice)) {
      return (map.hex ? drawHexagons : drawSquares)(pen, map, lattice, colorOf);
    }
    bitmap ??= fromAfar(map, lattice, tones, colors);
    const { x, y } = view.toPixel({ x: 0, y: 0 });
    const { right, bottom } = lattice.bounds;
    context.imageSmoothingEnabled = view.scale * context.getTransform().a < 2;
    context.drawImage(bitmap, x, y, right * view.scale, bottom * view.scale);
  };
  return { draw, colorOf };
}

/** A hexagon takes two pixels, so that its row or column can be shoved by half of it. */
function fromAfar(map: GridMap, lattice: Lattice, tones: Uint16Array, colors: string[]) {
  const [wide, tall] = [Math.ceil(lattice.shove.x), Math.ceil(lattice.shove.y)];
  const width = (map.width << wide) + wide;
  const table = Uint32Array.from(colors, pixelOf);
  const half = wide + tall * width;
  return bitmapOf(width, (map.height << tall) + tall, (pixels) => {
    for (let y = 0, cell = 0; y < map.height; y++) {
      const row = (y << tall) * width;
      for (let x = 0; x < map.width; x++) {
        const at = row + (x << wide) + (half && lattice.shoved(x, y) * half);
        pixels[at] = pixels[at + half] = table[tones[cell++] ?? WALL] ?? 0;
      }
    }
  });
}

export type ColorOf = (cell: Point) => string;

function drawSquares({ context, view }: Pen, map: GridMap, lattice: Lattice, colorOf: ColorOf) {
  // Edges fall on whole pixels of the screen, so that lines are even and walls have no seams.
  const density = context.getTransform().a;
  const snap = (pixels: number) => Math.round(pixels * density) / density;
  const gap = Math.max(1 / density, snap(view.scale / 30));
  for (const cell of lattice.cellsIn(view.box)) {
    const [near, far] = [view.toPixel(cell), view.toPixel(moved(cell, 1, 1))];
    const [x, y] = [snap(near.x), snap(near.y)];
    const [width, height] = [snap(far.x) - x - gap, snap(far.y) - y - gap];
    context.fillStyle = colorOf(cell);
    if (isOpen(map, cell)) {
      context.fillRect(x, y, width, height);
      continue;
    }
    const joins = (dx: number, dy: number) =>
      isInside(map, moved(cell, dx, dy)) && !isOpen(map, moved(cell, dx, dy));
    const corner = (dx: number, dy: number) => (joins(dx, 0) || joins(0, dy) ? 0 : width / 4);
    const corners = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
    context.beginPath();
    context.roundRect(x, y, width + gap * +joins(1, 0), height + gap * +joins(0, 1), corners);
    context.fill();
  }
}

function drawHexagons({ context, view }: Pen, map: GridMap, lattice: Lattice, colorOf: ColorOf) {
  const outline = lattice.outline();
  for (const cell of lattice.cellsIn(view.box)) {
    const { x, y } = view.toPixel(lattice.center(cell));
    const size = view.scale + (isOpen(map, cell) ? -Math.max(0.7, view.scale / 22) : 0.8);
    context.beginPath();
    for (const corner of outline) context.lineTo(x + corner.x * size, y + corner.y * size);
    context.fillStyle = colorOf(cell);
    context.fill();
  }
}
