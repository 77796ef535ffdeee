// Maps, which are plain data.

import * as check from "./check.js";
import type { Engine } from "./engine.js";
import { type HexLayout, type Layout, layoutOf, type Point, type Size } from "./geometry.js";
import { type Grid, Rows } from "./grid.js";

/** Blocks the moves between two neighbours. */
export interface ThinWall {
  from: Point;
  to: Point;
  /** Leaves the way back open. */
  oneWay?: boolean;
}

/** One move between two open cells, however far apart. */
export interface Portal {
  from: Point;
  to: Point;
  /** What the move costs in place of the cell: 1 unless given. */
  cost?: number;
  oneWay?: boolean;
}

/** Multiplies the cost of the moves between two neighbours by `scale`, and adds `extra`. */
export interface Edge {
  from: Point;
  to: Point;
  scale?: number;
  extra?: number;
  /** Leaves the way back as it is. */
  oneWay?: boolean;
}

/** Where a map lies: plain data from `readMap`, for `cellAt`, `centerOf`, `routeToGeoJson` and `writeRaster`. */
export interface Placement {
  /** A cell's width in metres. */
  resolution: number;
  /** The `[x, y, yaw]` of the bottom left corner. */
  origin: [number, number, number];
  /** GDAL's geotransform. */
  transform: number[];
  /** Such as `"EPSG:32616"`, or well-known text. */
  crs: string | null;
  unit: "m" | "ft" | "deg";
  /** The text of the `.prj` file that goes with an `.asc`, if it is known. */
  prj: string | null;
  /** All of it, as the readers keep it. */
  stored: string;
}

/** Give `walls`, `costs` or both. `width` and `height` alone make an open map. */
export interface MapOptions {
  /** Nonzero is a wall. */
  walls?: Grid;
  /** What each cell costs to enter. 0, a negative number, `Infinity` or NaN is a wall. */
  costs?: Grid | null;
  /** Each cell's area, from 0 to 255, which `areaCosts` prices. */
  areas?: Grid;
  /** Each cell's height, for `slope`, `climbCost`, `maxClimb` and `maxDrop`. NaN is a wall. */
  heights?: Grid;
  /** The size of a cell in the unit of the heights, by which moves are then measured. */
  cellSize?: Size;
  /** One more cost that is a wall. It is no height either, if it is -999 or less or has no costs. */
  nodata?: number;
  /** What a cost of 0 is: a wall unless given. */
  zero?: "wall" | "free";
  width?: number;
  height?: number;
  hex?: HexLayout | null;
  /** Joins each edge to the opposite one, or only those on one axis. */
  wrap?: boolean | "x" | "y";
  /** Parts the grids into so many floors of equal width, which only portals join. */
  floorCount?: number;
  edges?: readonly Edge[];
  portals?: readonly Portal[];
  thinWalls?: readonly ThinWall[];
  /** Where a snake starts. A maze only keeps it, as it keeps `ends`. */
  start?: Point | null;
  ends?: readonly Point[];
  /** Metres to a cell, as on a ROS map. A clearance can then be in metres, such as `"0.2m"`. */
  resolution?: number;
  /** A maze only keeps it, for `writeMap`. */
  placement?: Placement;
}

/** Maps to lay side by side, each padded with walls to the size of the largest. */
export interface Floors {
  floors: readonly MapSource[];
  /** Their points name a floor. */
  stairs?: readonly Portal[];
}

/** A map, or anything that holds one, such as a `Maze`. */
export type MapSource = MapOptions | Floors | { toMap(): GridMap };

/** A whole map, which can be posted to a worker or written as JSON. */
export interface GridMap extends MapOptions {
  width: number;
  height: number;
  /** 1 for a wall and 0 for an open cell, row by row. */
  walls: Uint8Array;
  /** Row by row, unless all are 1. A wall has a cost too, for when it is opened. */
  costs: Float64Array | null;
  heights?: Float64Array;
  hex: HexLayout | null;
  areas?: Uint8Array;
  wrap: boolean | "x" | "y";
  edges?: Required<Edge>[];
  portals: Required<Portal>[];
  thinWalls: Required<ThinWall>[];
  start: Point | null;
  ends: Point[];
}

const asIs = (value: unknown) => value;

function link(others: Record<string, check.Check<unknown>>) {
  const checkFields = check.fields({ from: asIs, to: asIs, ...others });
  return (value: unknown, name: string, layout: Layout): object => {
    const { from, to, ...rest } = checkFields(value, name);
    const at = check.placeOn(layout);
    return { from: at(from, `${name}.from`), to: at(to, `${name}.to`), ...rest };
  };
}

/** @internal */
export const checkThinWall = link({ oneWay: check.flag });
/** @internal */
export const checkPortal = link({ cost: check.number, oneWay: check.flag });
/** @internal */
export const checkEdge = link({ scale: check.number, extra: check.number, oneWay: check.flag });

/** The lists that hold points, which can be checked only once the floors are known. */
const LISTS = {
  portals: checkPortal,
  thinWalls: checkThinWall,
  edges: checkEdge,
  ends: check.place,
};

const GRIDS = { walls: asIs, costs: asIs };
const checkGridFields = check.fields(GRIDS);
const checkCellSize = check.fields({ width: check.number, height: check.number });
const checkMapFields = check.fields({
  ...GRIDS,
  heights: asIs,
  areas: asIs,
  cellSize: (value: unknown, name: string) => {
    const { width, height } = checkCellSize(value, name);
    return {
      width: check.positive(width, `${name}.width`),
      height: check.positive(height, `${name}.height`),
    };
  },
  nodata: check.number,
  zero: check.text,
  width: check.count,
  height: check.count,
  hex: check.text,
  wrap: (value: unknown, name: string) => {
    if (typeof value === "boolean") return value ? "both" : "none";
    return value === "x" || value === "y"
      ? value
      : check.refuse(value, name, 'true, false, "x" or "y"');
  },
  floorCount: check.between(1, 2 ** 32 - 1),
  portals: asIs,
  thinWalls: asIs,
  edges: asIs,
  start: asIs,
  ends: asIs,
  resolution: check.positive,
  placement: asIs as check.Check<Placement>,
});

type Grids = Partial<Record<keyof typeof GRIDS | "heights" | "areas", Rows>>;

/** Above this, the costs' no-data value may well be a real height. */
const HIGHEST_SHARED_NODATA = -999;

/** @internal What only the TypeScript side keeps of a map. */
export interface Kept {
  nodata?: number | undefined;
  placement?: Placement | undefined;
}

/** @internal The map with flat grids, and its size, for `engine` to take. */
export function checkMap(
  value: unknown,
  name: string,
  engine: Engine,
): Size & Kept & { floorCount?: number } {
  const holder = value as { toMap?: () => unknown; floors?: unknown } | null | undefined;
  if (typeof holder?.toMap !== "function" && holder?.floors !== undefined) {
    return checkMap(joinFloors(value, name, engine), name, engine);
  }
  const map = checkMapFields(typeof holder?.toMap === "function" ? holder.toMap() : value, name);
  const grids = rowsOf(map, map.width);
  const first = (grids.walls ?? grids.costs ?? grids.heights ?? grids.areas)?.within(engine);
  const [width, height] = [map.width ?? first?.width, map.height ?? first?.height];
  if (width === undefined || height === undefined) {
    throw new TypeError(`${name} needs walls, costs, or a width and a height`);
  }
  const layout = layoutOf({ width, height }, map.floorCount);
  for (const key of Object.keys(LISTS) as (keyof typeof LISTS)[]) {
    if (map[key] === undefined) continue;
    map[key] = check.list((item, place) => LISTS[key](item, place, layout))(map[key], key);
  }
  if (map.start !== undefined) map.start = check.place(map.start, "start", layout);
  const flat = flatten(grids, { width, height }, name, map.nodata);
  return Object.assign(map, { width, height }, flat);
}

function joinFloors(value: unknown, name: string, engine: Engine): GridMap {
  const floor = (item: unknown, place: string) => checkMap(item, place, engine);
  const checkFields = check.fields({ floors: check.list(floor), stairs: asIs });
  const { floors = [], stairs = [] } = checkFields(value, name);
  const cells = floors.reduce((sum, { width, height }) => sum + width * height, 0);
  const map = engine.run(cells, (native) => native.joinFloors(floors) as GridMap);
  const layout = layoutOf(map, map.floorCount);
  const joins = check.list((item, place) => checkPortal(item, place, layout))(stairs, "stairs");
  return { ...map, portals: [...map.portals, ...(joins as GridMap["portals"])] };
}

/** @internal Flat grids for a map of this size. */
export function checkGrids(value: unknown, size: Size, nodata?: number): object {
  const grids = rowsOf(checkGridFields(value, "the grids"), size.width);
  if (!grids.walls && !grids.costs) throw new TypeError("an update needs walls, costs or both");
  return flatten(grids, size, "the map", nodata);
}

function rowsOf(map: Record<string, unknown>, width?: number): Grids {
  const given = [...Object.keys(GRIDS), "heights", "areas"].filter((key) => map[key] !== undefined);
  return Object.fromEntries(given.map((key) => [key, new Rows(map[key], key, width)]));
}

function flatten(grids: Grids, { width, height }: Size, name: string, nodata = NaN): object {
  for (const grid of Object.values(grids)) grid.sized({ width, height }, name);
  const isShared = !grids.costs || nodata <= HIGHEST_SHARED_NODATA;
  return {
    walls: grids.walls?.walls(),
    costs: grids.costs?.numbers(nodata),
    areas: grids.areas?.areas(),
    heights: grids.heights?.numbers(isShared ? nodata : NaN),
  };
}
