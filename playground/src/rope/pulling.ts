// Pulling the head, by pointer or by keyboard, adds to the commands.

import type { Point } from "gridtrail";
import type { Pointing } from "../stage/gestures";
import { distance, isSame, moved } from "../stage/plane";
import { ARROWS } from "../ui/keys";
import { withPull } from "./commands";
import {
  camera,
  commands,
  editCommands,
  history,
  isCurrent,
  pose,
  setCommands,
  timeline,
} from "./state";

const GRIP_PIXELS = 22;

/** The head's cell, if `point` is on it and the rope is at the end of its commands. */
function headAt(point?: Point): Point | undefined {
  if (!point || !pose.value || !isCurrent.value || timeline.step.value < pose.value.steps) return;
  const reach = Math.max(0.9, GRIP_PIXELS / camera.view.value.scale);
  return distance(moved(pose.value.end, 0.5, 0.5), point) <= reach ? pose.value.end : undefined;
}

export const pointing: Pointing = {
  press(point) {
    let head = headAt(point);
    if (!head) return undefined;
    // The view must hold still under the pointer as the trail grows.
    camera.pan(0, 0);
    const gesture = {};
    return {
      move({ x, y }) {
        const to = { x: Math.floor(x), y: Math.floor(y) };
        if (!head || isSame(head, to)) return;
        setCommands(withPull(commands.value, to.x - head.x, to.y - head.y), gesture);
        head = to;
      },
      abandon: () => history.abandon(gesture),
    };
  },
  hover: (point) => (headAt(point) ? "move" : "grab"),
};

export const PULLING_KEYS = Object.fromEntries(
  Object.entries(ARROWS).map(([key, { x, y }]) => [
    key,
    () => editCommands(withPull(commands.value, x, y)),
  ]),
);
