import { type Point, tailTrail } from "gridtrail";
import { serve } from "../work/serve";
import { commandsFor } from "./commands";

/** The rope after `step` of the head's steps, and the extent of all of them. */
function pose(text: string, knots: number, step: number) {
  // The trail of a rope of one knot is the head's own path.
  const { corners } = tailTrail(text, 1);
  const bounds = { left: 0, top: 0, right: 0, bottom: 0 };
  let [steps, made] = [0, ""];
  let end: Point = { x: 0, y: 0 };
  for (const corner of corners.slice(1)) {
    if (steps < step) made += commandsFor(corner.x - end.x, corner.y - end.y, step - steps);
    steps += Math.abs(corner.x - end.x) + Math.abs(corner.y - end.y);
    bounds.left = Math.min(bounds.left, corner.x);
    bounds.top = Math.min(bounds.top, corner.y);
    bounds.right = Math.max(bounds.right, corner.x);
    bounds.bottom = Math.max(bounds.bottom, corner.y);
    end = corner;
  }
  const trail = tailTrail(step >= steps ? text : made, knots);
  // Numbers are posted far faster than as many objects.
  const flat = new Float64Array(2 * trail.corners.length);
  trail.corners.forEach(({ x, y }, at) => flat.set([x, y], 2 * at));
  return { ...trail, corners: flat, steps, bounds, end };
}

const api = { pose };
export type Follower = typeof api;
export type Pose = ReturnType<typeof pose>;
serve(api);
