// What a version-1 link may hold. Links are stored data: a field that is added needs a default,
// and one that changes needs a new version.

import * as v from "valibot";
import { OPTIONS } from "../maze/model/options";
import { MOST_CELLS, MOST_COST, MOST_SIDE } from "../maze/model/world";
import { MOST_KNOTS, MOST_MIB } from "../rope/commands";
import { MOST_SIDE as MOST_BOARD_SIDE, SPEEDS } from "../snake/match";
import { keyOf, whole, within } from "./values";

const point = v.object({ x: whole(0, MOST_SIDE), y: whole(0, MOST_SIDE) });
const cost = within(Number.MIN_VALUE, MOST_COST);
const link = { from: point, to: point, oneWay: v.boolean() };

function rows(mostSide: number) {
  return v.pipe(
    v.array(v.pipe(v.string(), v.maxLength(mostSide), v.regex(/^[#.]+$/))),
    v.nonEmpty(),
    v.maxLength(mostSide),
    v.everyItem(
      (row, _, all) => row.length === all[0]?.length && row.length * all.length <= MOST_CELLS,
    ),
  );
}

const placement = v.object({
  resolution: v.number(),
  origin: v.tuple([v.number(), v.number(), v.number()]),
  transform: v.array(v.number()),
  crs: v.nullable(v.string()),
  unit: v.picklist(["m", "ft", "deg"]),
  prj: v.nullable(v.string()),
  stored: v.string(),
});

const map = v.pipe(
  v.object({
    walls: rows(MOST_SIDE),
    costs: v.nullable(v.array(within(0, MOST_COST))),
    hex: v.nullable(v.picklist(["odd-r", "even-r", "odd-q", "even-q"])),
    wrap: v.union([v.boolean(), v.picklist(["x", "y"])]),
    portals: v.array(v.object({ ...link, cost })),
    thinWalls: v.array(v.object(link)),
    start: point,
    ends: v.pipe(v.array(point), v.nonEmpty()),
    areas: v.optional(v.array(whole(0, 255))),
    heights: v.optional(v.array(v.nullable(v.number()))),
    edges: v.optional(v.array(v.object({ ...link, scale: cost, extra: within(0, MOST_COST) }))),
    floorCount: v.optional(whole(1, MOST_SIDE)),
    cellSize: v.optional(v.object({ width: cost, height: cost })),
    zero: v.optional(v.picklist(["wall", "free"])),
    resolution: v.optional(cost),
    placement: v.optional(placement),
  }),
  v.check(({ walls, costs, areas, heights, portals, thinWalls, edges = [], start, ends }) => {
    const [width, height] = [walls[0]?.length ?? 0, walls.length];
    const linked = [...portals, ...thinWalls, ...edges].flatMap(({ from, to }) => [from, to]);
    const areInside = [start, ...ends, ...linked].every(({ x, y }) => x < width && y < height);
    return (
      areInside && [costs, areas, heights].every((grid) => !grid || grid.length === width * height)
    );
  }),
);

const match = v.object({
  walls: rows(MOST_BOARD_SIDE),
  wrap: v.boolean(),
  strictTail: v.boolean(),
  body: v.array(point),
  food: v.union([whole(0, 2 ** 32), v.array(point)]),
  moves: v.pipe(v.string(), v.regex(/^[UDLR]*$/)),
});

export const TABS = ["maze", "snake", "rope"] as const;
export type Tab = (typeof TABS)[number];

export const CONTENTS = v.object({
  tab: v.picklist(TABS),
  theme: v.optional(v.nullable(v.picklist(["light", "dark"]))),
  maze: v.optional(v.object({ map, options: OPTIONS })),
  snake: v.optional(
    v.object({
      match,
      speed: keyOf(SPEEDS),
      isPiloted: v.optional(v.boolean(), false),
      place: v.nullish(whole(0, 2 ** 32), null),
    }),
  ),
  rope: v.optional(
    v.object({
      commands: v.pipe(v.string(), v.maxLength(MOST_MIB * 2 ** 20)),
      knots: whole(1, MOST_KNOTS),
    }),
  ),
});

export type Contents = v.InferOutput<typeof CONTENTS>;
