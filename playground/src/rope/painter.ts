// Draws the tail's trail and the rope.

import { computed } from "@preact/signals";
import type { Point } from "gridtrail";
import { ramp } from "../stage/color";
import type { Painter } from "../stage/pen";
import { moved } from "../stage/plane";
import { palette } from "../ui/theme";
import { pose } from "./state";
import { drawTrail } from "./trail";

const centerOf = (cell: Point) => moved(cell, 0.5, 0.5);

export const painter = computed((): Painter => {
  const { corners, knots = [] } = pose.value ?? {};
  const colors = palette.value;
  return (pen) => {
    const { box } = pen.view;
    pen.rectangle(
      { x: box.left, y: box.top },
      box.right - box.left,
      box.bottom - box.top,
      colors.floor,
    );
    if (corners) drawTrail(pen, corners, colors.trail);
    pen.grid(colors.paper);
    pen.disc(centerOf({ x: 0, y: 0 }), pen.atLeast(0.16, 2), colors.wall);

    const centers = knots.map(centerOf);
    pen.lines([centers], 0.22, colors.route);
    centers.forEach((center, i) => {
      pen.disc(center, 0.36, ramp(colors.body, (0.8 * i) / centers.length));
    });
    const pin = (center: Point | undefined, letter: string, color: string) =>
      center && pen.pin(center, letter, color, colors.paper);
    pin(centers.at(-1), "T", colors.route);
    pin(centers[0], "H", colors.start);
  };
});
