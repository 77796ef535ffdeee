// What is asked of the map, and the page's names for the choices.

import type { Algorithm, Diagonals, RouteOptions } from "gridtrail";
import * as v from "valibot";
import { keyOf, whole, within } from "../../store/values";
import type { World } from "./world";

export const VIEWS = {
  route: "Route",
  compare: "Compare",
  field: "Field",
  sight: "Sight",
  crowd: "Crowd",
};

export const ALGORITHMS: Record<Algorithm, string> = {
  "a-star": "A*",
  "jump-point": "Jump point search",
  "breadth-first": "Breadth-first",
  "depth-first": "Depth-first",
  linear: "Linear walk",
  manhattan: "Manhattan walk",
  auto: "Automatic",
};

export const DIAGONALS: Record<Diagonals, string> = {
  never: "Never",
  "no-corners": "Cutting no corners",
  "one-corner": "Cutting one corner",
  always: "Always",
};

/** The library's flags that the page offers. Its links, controls and code all follow this table. */
export const SWITCHES = {
  straight: "Keep near the straight line",
  allBest: "Show every cheapest route",
  closest: "Go as close as possible",
  smooth: "Smooth the route",
} satisfies { [Key in keyof RouteOptions]?: string };

export type SwitchName = keyof typeof SWITCHES;
const SWITCH_NAMES = Object.keys(SWITCHES) as SwitchName[];

/** Who crosses a map that has areas. */
export const KINDS = { any: "Ignores areas", walker: "Walker", swimmer: "Swimmer", both: "Both" };
/** Area 1 is water, and area 2 is woods. */
export const AREA_COSTS = { walker: { 1: Infinity, 2: 2 }, swimmer: { 1: 0.4, 2: Infinity } };

export const MOST_TURN_COST = 10;
export const MOST_RADIUS = 100;
export const MOST_UNITS = 1000;

const off = v.optional(v.boolean(), false);
const scalar = v.union([v.boolean(), v.number(), v.string()]);

/** Links hold these, so none may be renamed or lose a value. */
export const OPTIONS = v.object({
  view: v.optional(keyOf(VIEWS), "route"),
  algorithm: v.optional(keyOf(ALGORITHMS), "a-star"),
  /** The second method of a comparison. */
  rival: v.optional(keyOf(ALGORITHMS), "breadth-first"),
  diagonals: v.optional(keyOf(DIAGONALS), "never"),
  turnCost: v.optional(within(0, MOST_TURN_COST), 0),
  ...v.entriesFromList(SWITCH_NAMES, off),
  /** How far the start sees, or null for no limit. */
  radius: v.nullish(whole(1, MOST_RADIUS), null),
  units: v.optional(whole(2, MOST_UNITS), 60),
  largeUnits: off,
  kind: v.optional(keyOf(KINDS), "any"),
  slope: off,
  /** The library's options that came with a map file, and that the page has no control for. */
  others: v.optional(v.record(v.string(), v.union([scalar, v.record(v.string(), scalar)])), {}),
});

export type Options = v.InferOutput<typeof OPTIONS>;
export const DEFAULT_OPTIONS = v.parse(OPTIONS, {});

/** Routes on hexagons cannot be smoothed. */
export function switchesFor({ hex }: World): SwitchName[] {
  return SWITCH_NAMES.filter((name) => !hex || name !== "smooth");
}

/** The side of a crowd's unit. The first of each team is large, and every fifth after it. */
export function sideOf({ hex }: World, { largeUnits }: Options, unit: number): number {
  return largeUnits && !hex && unit % 10 < 2 ? 2 : 1;
}
