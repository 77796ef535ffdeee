// `gridtrail/formats`: the file readers, which are a module of their own because of their size.

import * as check from "./check.js";
import { Engine } from "./engine.js";
import type { GameOptions } from "./game.js";
import * as generated from "./generated/gridtrail_formats.js";
import type * as declared from "./generated/options.js";
import type { Direction, Point } from "./geometry.js";
import { type Grid, Rows } from "./grid.js";
import { checkMap, type GridMap, type MapSource, type Placement } from "./map.js";

/** A file's bytes, or its text. */
export type Contents = Uint8Array | ArrayBuffer | string;

export type Format = Exclude<declared.Read["inputFormat"], "auto" | undefined>;

/** What a file cannot say for itself. `grid-formats` declares and checks all but these four. */
export interface ReadOptions extends declared.Read {
  /** In place of the file's own. In a classic request, it counts from the bottom left. */
  start?: Point;
  /** In place of the file's own. */
  end?: Point | readonly Point[];
  /** A raster or a table of heights. Give the map's own file, and no `costs`, if it holds only those. */
  heights?: Contents;
  /** Gives a file that this one refers to. The path comes from the file, so check it. */
  resolve?: (path: string) => Contents | undefined;
}

/** A guess that shaped the map, or a warning that an option did nothing. */
export interface Note {
  text: string;
  /** The option that changes the guess, or that the warning is about. */
  option: keyof ReadOptions | null;
  /** The value of that option which gives the other reading. */
  value: string | null;
  isWarning: boolean;
}

/** The options of a route that a map file can hold: all but those that name cells. */
export type SavedOptions = declared.Route;

export interface Reading {
  map: GridMap;
  kind: Format;
  /** What a map file holds for `Maze.route`. Any other file has none. */
  options: SavedOptions;
  /** Show these to whoever chose the file. */
  notes: Note[];
  /** The names of a Tiled map's or an LDtk level's layers, from the lowest up. */
  layers: string[];
  /** The search that a classic request names. */
  heuristic: string | null;
  /** Where a raster or a ROS map lies. The map has it too. */
  placement: Placement | null;
}

export type { Placement };

/** To replay it, step a `new Game(options)` through `moves`. */
export interface Recording {
  options: GameOptions;
  moves: Direction[];
}

const readers = new Engine(generated);

const checkContents: check.Check<Uint8Array> = (value, name) => {
  if (typeof value === "string") return new TextEncoder().encode(value);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : check.refuse(value, name, "a Uint8Array, an ArrayBuffer or a string");
};

const checkOptions = check.options({
  start: check.point,
  end: check.oneOrMore(check.point),
  heights: checkContents,
  resolve: (value, name) =>
    typeof value === "function"
      ? (value as (path: string) => unknown)
      : check.refuse(value, name, "a function"),
});

/**
 * Reads a maze in any format that the command reads, which it knows by its content. If a level needs
 * the option `layer`, the error has the names to choose from as its `layers`.
 */
export function readMap(file: Contents, options: ReadOptions = {}): Reading {
  const bytes = checkContents(file, "the file");
  const { resolve, heights, ...rest } = checkOptions(options, "the options");
  const read = (path: string): Uint8Array => {
    if (!resolve) throw new Error("give it through the option resolve");
    let contents: unknown;
    try {
      contents = resolve(path);
    } catch (cause) {
      throw new Error(cause instanceof Error ? cause.message : String(cause), { cause });
    }
    if (contents === undefined || contents === null) throw new Error("there is no such file");
    return checkContents(contents, "what resolve gave");
  };
  const reading = readers.run(
    bytes.length,
    (native) => native.readMap(bytes, heights, rest, { read }) as Reading & { options: string },
  );
  const revive = (_: string, value: unknown) => (value === "inf" ? Infinity : value);
  if (reading.placement) reading.map.placement = reading.placement;
  return { ...reading, options: JSON.parse(reading.options, revive) as SavedOptions };
}

/** The bytes of a map file, which holds all of `map`, and `options` for a route on it. */
export function writeMap(map: MapSource, options: SavedOptions = {}): Uint8Array<ArrayBuffer> {
  const flat = checkMap(map, "the map", readers);
  const given = check.options({})(options, "the options");
  // JSON has no infinity. An area's cost is written as text, and any other is refused.
  const json = JSON.stringify(given, function (this: unknown, key, value: unknown) {
    if (value === Infinity && this !== given) return "inf";
    if (value instanceof Map) return Object.fromEntries(value) as unknown;
    return typeof value === "number" && !Number.isFinite(value)
      ? check.refuse(value, key, "finite, to be saved")
      : value;
  });
  const [cells, place] = [flat.width * flat.height, flat.placement && stored(flat.placement)];
  return readers.run(
    cells,
    (native) => native.writeMap(flat, json, place) as Uint8Array<ArrayBuffer>,
  );
}

function stored(place: Placement): string {
  return check.text((place as Placement | null)?.stored, "the placement's stored");
}

/** The cell that holds a position, easting or longitude first. It may be outside the map. */
export function cellAt(place: Placement, x: number, y: number): Point {
  if (!Number.isFinite(x) || !Number.isFinite(y)) check.refuse([x, y], "the position", "finite");
  return readers.run(0, (native) => native.cellAt(stored(place), x, y) as Point);
}

/** The position of a cell's centre. */
export function centerOf(place: Placement, cell: Point): [number, number] {
  const at = check.point(cell, "the cell");
  return readers.run(0, (native) => native.centerOf(stored(place), at) as [number, number]);
}

/** A route as a line: by RFC 7946 on WGS 84, and else with its reference system named. */
export function routeToGeoJson(
  place: Placement,
  route: { points: readonly Point[]; cost?: number },
): string {
  const points = check.list(check.point)(route.points, "points");
  const cost = check.number(route.cost ?? NaN, "cost");
  return readers.run(0, (native) => native.geojson(stored(place), points, cost));
}

/** The bytes of a file whose `name` ends in `.tif`, `.asc` or `.npy`. What is not finite is no data. */
export function writeRaster(
  name: string,
  values: Grid,
  width: number,
  place?: Placement | null,
): Uint8Array {
  const [file, rows] = [
    check.text(name, "name"),
    new Rows(values, "values", check.count(width, "width")),
  ];
  const [cells, where] = [rows.within(readers).numbers(), place ? stored(place) : undefined];
  return readers.run(cells.length, (native) =>
    native.writeRaster(file, cells, rows.width, rows.height, where),
  );
}

/** Reads a game of snake that `Game.recording` or the command saved, or that was typed. */
export function readRecording(file: Contents): Recording {
  const bytes = checkContents(file, "the file");
  return readers.run(bytes.length, (native) => native.readRecording(bytes) as Recording);
}
