// Draws the tail's trail through a bitmap, since a shape for each of its runs would take seconds.

import { bitmapOf } from "../stage/bitmap";
import { pixelOf, ramp } from "../stage/color";
import type { Pen } from "../stage/pen";

const SHADES = 128;

/** The first of a run's steps along one axis that is in `0..size`. It may be far outside. */
function entering(from: number, way: number, size: number): number {
  if (way === 0) return from >= 0 && from < size ? 0 : Infinity;
  return way > 0 ? -from : from - size + 1;
}

/** `corners` are `x, y, x, y…`, and straight or diagonal runs join them. */
export function drawTrail(pen: Pen, corners: Float64Array, stops: string[]): void {
  const { box } = pen.view;
  // A pixel of the bitmap is one cell or, from afar, as many as a pixel of the screen.
  const side = pen.atLeast(1, 1);
  const [left, top] = [Math.floor(box.left / side), Math.floor(box.top / side)];
  const width = Math.ceil(box.right / side) - left + 1;
  const height = Math.ceil(box.bottom / side) - top + 1;
  const shades = Uint32Array.from({ length: SHADES }, (_, i) => pixelOf(ramp(stops, i / SHADES)));
  const placeOf = (at: number) => Math.floor((corners[at] ?? 0) / side) - (at & 1 ? top : left);
  const bitmap = bitmapOf(width, height, (pixels) => {
    let [x0, y0] = [placeOf(0), placeOf(1)];
    for (let at = 0; at < corners.length; at += 2) {
      const [x1, y1] = [placeOf(at), placeOf(at + 1)];
      const [dx, dy] = [Math.sign(x1 - x0), Math.sign(y1 - y0)];
      const last = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
      const shade = shades[Math.floor((at / corners.length) * SHADES)] ?? 0;
      const first = Math.max(0, entering(x0, dx, width), entering(y0, dy, height));
      for (let step = first; step <= last; step++) {
        const [x, y] = [x0 + dx * step, y0 + dy * step];
        if (x < 0 || y < 0 || x >= width || y >= height) break;
        pixels[y * width + x] = shade;
      }
      [x0, y0] = [x1, y1];
    }
  });
  pen.bitmap(bitmap, { x: left * side, y: top * side }, side);
}
