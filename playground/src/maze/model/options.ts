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

export const MOST_TURN_COST = 10;
export const MOST_RADIUS = 100;
export const MOST_UNITS = 1000;

const off = v.optional(v.boolean(), false);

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
});

export type Options = v.InferOutput<typeof OPTIONS>;
export const DEFAULT_OPTIONS = v.parse(OPTIONS, {});

/** Routes on hexagons cannot be smoothed. */
export function switchesFor({ hex }: World): SwitchName[] {
  return SWITCH_NAMES.filter((name) => !hex || name !== "smooth");
}

/** Only the options that differ from the library's defaults. Hexagons have no diagonals. */
export function movementOf({ hex }: World, { diagonals, turnCost }: Options) {
  return {
    ...(diagonals !== "never" && !hex && { diagonals }),
    ...(turnCost > 0 && { turnCost }),
  };
}

export function queryOf(world: World, options: Options): Query {
  const { algorithm } = options;
  const on = switchesFor(world).filter((name) => options[name]);
  return {
    ...(algorithm !== "auto" && { algorithm }),
    ...movementOf(world, options),
    ...Object.fromEntries(on.map((name) => [name, true])),
  };
}

export type Query = Pick<RouteOptions, keyof Options & keyof RouteOptions>;
