// The map by keyboard: arrows move a cursor, Enter uses the tool there, and Shift uses it on the way.

import type { Point } from "gridtrail";
import { moved } from "../stage/plane";
import { ARROWS } from "../ui/keys";
import { isInside } from "./model/world";
import { camera, lattice, world } from "./state";
import { applyTool, cursor, dropEntrance, pointAt, tool } from "./tools";

const PAN_PIXELS = 60;

/** All that is drawn while Shift stays down is one step of the history. */
let sweep = {};
addEventListener("keydown", ({ key, repeat }) => key === "Shift" && !repeat && (sweep = {}));

/** Gives the centre of the cursor's new cell, unless that is off the map. */
function moveCursor({ x, y }: Point): Point | undefined {
  const to = moved(cursor.value ?? world.value.start, x, y);
  if (!isInside(world.value, to)) return undefined;
  pointAt(to);
  const center = lattice.value.center(to);
  camera.reveal(center);
  return center;
}

function move(arrow: Point): void {
  if (tool.value === "pan") camera.pan(-PAN_PIXELS * arrow.x, -PAN_PIXELS * arrow.y);
  else moveCursor(arrow);
}

function draw(arrow: Point, gesture?: object): void {
  const center = moveCursor(arrow);
  if (center) applyTool(center, gesture)?.end?.();
}

export const MAP_KEYS = {
  ...Object.fromEntries(
    Object.entries(ARROWS).flatMap(([key, arrow]) => [
      [key, () => move(arrow)],
      [`shift+${key}`, () => draw(arrow, sweep)],
    ]),
  ),
  enter: () => draw({ x: 0, y: 0 }),
  escape: dropEntrance,
};
