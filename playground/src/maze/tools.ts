// What a press on the map does, by pointer or by keyboard.

import { computed, signal } from "@preact/signals";
import type { Point } from "gridtrail";
import type { Drag, Pointing } from "../stage/gestures";
import { distance, isSame } from "../stage/plane";
import { erased, withCost, withEnd, withPortal, withStart, withWalls } from "./model/edits";
import { isInside, isOpen, type World } from "./model/world";
import { camera, edit, history, lattice, world } from "./state";

export type Tool = "pan" | "wall" | "terrain" | "portal" | "erase" | "start" | "end";

export const tool = signal<Tool>("wall");
export const terrainCost = signal(5);
export const brush = signal(1);
const pointed = signal<Point | null>(null);
/** The cell under the pointer, or the one that the arrow keys move, while it is on the map. */
export const cursor = computed(() =>
  pointed.value && isInside(world.value, pointed.value) ? pointed.value : null,
);
/** The first cell of a portal that has no second yet. Any change to the map drops it. */
export const entrance = signal<Point | null>(null);
world.subscribe(dropEntrance);

/** The radius of a pin from afar. A press that moves less is a tap. */
const GRIP_PIXELS = 8;

export function pointAt(cell: Point | null): void {
  if (!cell || !pointed.value || !isSame(pointed.value, cell)) pointed.value = cell;
}

export function dropEntrance(): void {
  entrance.value = null;
}

export function pick(next: Tool): void {
  tool.value = next;
  dropEntrance();
}

type Place = (world: World, cell: Point) => World;

/** One step of the history, in which `change` is given the cells that the pointer crosses. */
function stroke(from: Point, gesture: object, change: (world: World, cells: Point[]) => World) {
  const move = (to: Point) => {
    edit(change(world.value, lattice.value.cellsAlong(from, to)), gesture);
    from = to;
  };
  move(from);
  return { move, abandon: () => history.abandon(gesture) } satisfies Drag;
}

function carry(from: Point, gesture: object, place: Place): Drag {
  return stroke(from, gesture, (now, cells) => {
    const cell = cells.findLast((each) => isOpen(now, each));
    return cell ? place(now, cell) : now;
  });
}

function brushed(cells: Point[]): Point[] {
  return cells.flatMap((cell) => lattice.value.cellsNear(cell, brush.value - 0.5));
}

/** A portal is dragged from one cell to the other, or pressed at each in turn. */
function link(cell: Point): Drag {
  const first = entrance.value;
  if (!first && isOpen(world.value, cell)) entrance.value = cell;
  return {
    move: (point) => (cell = lattice.value.cellAt(point)),
    abandon: () => (entrance.value = first),
    end() {
      if (!entrance.value || (!first && isSame(entrance.value, cell))) return;
      edit(withPortal(world.value, entrance.value, cell));
      dropEntrance();
    },
  };
}

/** A `sweep` is a gesture that several uses share, and in which the wall tool only builds. */
export function applyTool(point: Point, sweep?: object): Drag | undefined {
  const cell = lattice.value.cellAt(point);
  const [gesture, isBuilding] = [sweep ?? {}, sweep !== undefined || isOpen(world.value, cell)];
  const paint = (change: (world: World, cells: Point[]) => World) =>
    stroke(point, gesture, (now, cells) => change(now, brushed(cells)));
  if (!isInside(world.value, cell)) return undefined;
  switch (tool.value) {
    case "pan":
      return undefined;
    case "wall":
      return paint((now, cells) => withWalls(now, cells, isBuilding));
    case "terrain":
      return paint((now, cells) => withCost(now, cells, terrainCost.value));
    case "erase":
      return paint(erased);
    case "portal":
      return link(cell);
    case "start":
      return carry(point, gesture, withStart);
    case "end":
      return carry(point, gesture, (now, to) =>
        withEnd({ ...now, ends: now.ends.slice(0, 1) }, 0, to),
      );
  }
}

/** The way to move the start or the end that is at `point`, if one is and the tool allows it. */
function markAt(point: Point): Place | undefined {
  if (tool.value === "portal" || tool.value === "pan") return undefined;
  const reach = Math.max(0.55, GRIP_PIXELS / camera.view.value.scale);
  const isHeld = (cell: Point) => distance(lattice.value.center(cell), point) <= reach;
  const which = world.value.ends.findIndex(isHeld);
  if (isHeld(world.value.start)) return withStart;
  return which < 0 ? undefined : (now, cell) => withEnd(now, which, cell);
}

/** A drag moves the mark. A tap uses the tool, since from afar a pin covers the cells beside it. */
function grip(from: Point, place: Place): Drag {
  let carrying: Drag | undefined;
  return {
    move(to) {
      const isDragged = distance(from, to) * camera.view.value.scale > GRIP_PIXELS;
      if (isDragged) carrying ??= carry(from, {}, place);
      carrying?.move(to);
    },
    end: () => carrying ?? applyTool(from),
    abandon: () => carrying?.abandon?.(),
  };
}

export const pointing: Pointing = {
  press(at) {
    const place = markAt(at);
    return place ? grip(at, place) : applyTool(at);
  },
  hover(at) {
    pointAt(at ? lattice.value.cellAt(at) : null);
    if (at && markAt(at)) return "move";
    return cursor.value && tool.value !== "pan" ? "crosshair" : "grab";
  },
};
