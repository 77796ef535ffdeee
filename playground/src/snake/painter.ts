// Draws the board, the food and the snake.

import { computed } from "@preact/signals";
import type { Point } from "gridtrail";
import { bitmapOf } from "../stage/bitmap";
import { pixelOf, ramp } from "../stage/color";
import type { Painter, Pen } from "../stage/pen";
import { distance, moved } from "../stage/plane";
import { type Palette, palette } from "../ui/theme";
import { board, level } from "./state";

const HEADINGS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;
/** The body fades from head to tail in this many bands. */
const BANDS = 64;

const centerOf = (cell: Point) => moved(cell, 0.5, 0.5);

function drawBody(pen: Pen, body: Point[], colors: Palette): void {
  const band = Math.ceil(body.length / BANDS);
  for (let last = body.length - 1; last > 0; last -= band) {
    const cells = body.slice(Math.max(0, last - band), last + 1).map(centerOf);
    // A link across the edge is left out.
    const links = cells.slice(1).map((cell, i): [Point, Point] => [cell, cells[i] ?? cell]);
    const shown = links.map(([a, b]) => (distance(a, b) > 1 ? [a, moved(a, 0.01, 0)] : [a, b]));
    pen.lines(shown, 0.7, ramp(colors.body, last / Math.max(8, body.length)));
  }
}

const walls = computed(() => {
  const { width, height, walls } = level.value;
  const wall = pixelOf(palette.value.wall);
  return bitmapOf(width, height, (pixels) => walls.forEach((is, at) => (pixels[at] = is * wall)));
});

export const painter = computed((): Painter => {
  const [{ width, height }, wallsBitmap] = [level.value, walls.value];
  const { body, food, heading, ended } = board.value;
  const colors = palette.value;
  return (pen) => {
    pen.rectangle({ x: 0, y: 0 }, width, height, colors.floor, 0.2);
    pen.bitmap(wallsBitmap, { x: 0, y: 0 }, 1);
    pen.grid(colors.paper);
    if (food) {
      pen.faded(0.18, () => pen.disc(centerOf(food), 0.48, colors.end));
      pen.disc(centerOf(food), 0.3, colors.end);
    }
    drawBody(pen, body, colors);

    const head = centerOf(body[0] ?? { x: 0, y: 0 });
    const [dx, dy] = HEADINGS[heading ?? "right"];
    pen.disc(head, 0.44, ended && ended !== "filled the board" ? colors.end : colors.route);
    for (const side of [-0.19, 0.19]) {
      const eye = moved(head, 0.12 * dx + side * dy, 0.12 * dy + side * dx);
      pen.disc(eye, 0.125, "#ffffff");
      pen.disc(moved(eye, 0.04 * dx, 0.04 * dy), 0.065, "#1d212b");
    }
  };
});
