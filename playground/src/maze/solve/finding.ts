// What the solver found, ready to be drawn at any step. Cells are indexes, row by row.

import type { Remedy } from "../model/remedies";

export interface Finding {
  title: string;
  /** The length of its timeline. */
  steps: number;
  ms?: number;
  /** Why the library refused, and what would let it go on. */
  refusal?: { cause: string; remedies: Remedy[] };
  wash?: Wash;
  search?: { route: FoundRoute | null };
  field?: {
    reached: number;
    farthest: number;
    /** Each cell's next toward an end, or -1. It is empty on a large map. */
    next: Int32Array;
  };
  sight?: { seen: number };
  crowd?: Run;
}

/** A crowd, tick by tick. */
export interface Run {
  /** Each unit's cell. */
  ticks: Uint32Array[];
  /** How many moved. */
  moving: number[];
  /** Each unit's side, in cells. */
  sides: number[];
  /** How many had not arrived by the last tick, and why. */
  left: { unreachable: number; stuck: number; moving: number };
}

/** `rest`, whose crowd began where that of `past` stood at `tick`, with the ticks before it. */
export function continued(past: Run, tick: number, rest: Finding): Finding {
  if (!rest.crowd) return rest;
  const ticks = [...past.ticks.slice(0, tick), ...rest.crowd.ticks];
  const moving = [...past.moving.slice(0, tick + 1), ...rest.crowd.moving.slice(1)];
  return { ...rest, steps: tick + rest.steps, crowd: { ...rest.crowd, ticks, moving } };
}

/** A colour that spreads over the map. */
export interface Wash {
  ramp: "explored" | "heat" | "light";
  /** A cell is coloured once the step is past its number here. */
  appears: Float32Array;
}

export interface FoundRoute {
  found: boolean;
  cost: number;
  cells: Uint32Array;
  waypoints?: Uint32Array;
  bestCells?: Uint32Array;
}

/** The step at which the farthest cell of a field or a view appears. */
export const LAST_RING = 99;
