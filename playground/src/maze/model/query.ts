// The page's options as the library's, and back.

import type { SavedOptions } from "gridtrail/formats";
import * as v from "valibot";
import {
  AREA_COSTS,
  DEFAULT_OPTIONS,
  OPTIONS,
  type Options,
  SWITCHES,
  switchesFor,
} from "./options";
import type { World } from "./world";

/** What a map file may hold that means nothing to a field. */
const ROUTE_ONLY = ["leaveBlockedStart", "enterBlockedEnd", "stopBesideEnd", "within", "maxCost"];

/** Only the options that differ from the library's defaults, and that the map has a use for. */
export function movementOf({ hex, areas, heights }: World, options: Options): SavedOptions {
  const { diagonals, turnCost, kind, slope, others } = options;
  return {
    ...(diagonals !== "never" && !hex && { diagonals }),
    ...(turnCost > 0 && { turnCost }),
    ...(areas && kind !== "any" && { areaCosts: AREA_COSTS[kind === "both" ? "walker" : kind] }),
    ...(heights && slope && { slope: "tobler" as const }),
    ...Object.fromEntries(Object.entries(others).filter(([name]) => !ROUTE_ONLY.includes(name))),
  };
}

export function queryOf(world: World, options: Options): SavedOptions {
  const { algorithm } = options;
  const on = switchesFor(world).filter((name) => options[name]);
  return {
    ...(algorithm !== "auto" && { algorithm }),
    ...movementOf(world, options),
    ...Object.fromEntries(on.map((name) => [name, true])),
    ...options.others,
  };
}

/** The options that give `saved` as their query. What no control can show goes among `others`. */
export function optionsFrom(saved: SavedOptions): Partial<Options> {
  const { diagonals, turnCost, straight, allBest, closest, smooth, kind, slope } = DEFAULT_OPTIONS;
  const shown = { diagonals, turnCost, straight, allBest, closest, smooth, kind, slope };
  const options: Partial<Options> = { ...shown, algorithm: "auto" };
  const others: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(saved)) {
    const change = controlFor(name, value);
    if (change) Object.assign(options, change);
    else others[name] = value;
  }
  // Links are JSON, so an area that is a wall costs "inf", which the library also takes.
  const json = JSON.stringify(others, (_, value: unknown) => (value === Infinity ? "inf" : value));
  return { ...options, others: v.parse(OPTIONS.entries.others, JSON.parse(json)) };
}

function controlFor(name: string, value: unknown): Partial<Options> | undefined {
  if (name === "slope") return value === "tobler" ? { slope: true } : undefined;
  if (name === "areaCosts") {
    const text = (costs: unknown) => Object.entries(costs as object).join();
    const kind = (["walker", "swimmer"] as const).find(
      (it) => text(AREA_COSTS[it]) === text(value),
    );
    return kind && { kind };
  }
  const isShown = ["algorithm", "diagonals", "turnCost"].includes(name) || name in SWITCHES;
  return isShown && v.is(OPTIONS, { [name]: value }) ? { [name]: value } : undefined;
}
