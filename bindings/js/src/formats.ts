// `gridtrail/formats`: the file readers, which are a module of their own because of their size.

import { instantiate, packed } from "../generated/gridtrail_formats.js";
import * as check from "./check.js";
import type { GameOptions } from "./game.js";
import type { Direction, Point } from "./geometry.js";
import { loader } from "./loader.js";
import type { GridMap } from "./map.js";

/** A file's bytes, or its text. */
export type Contents = Uint8Array | ArrayBuffer | string;

export type Format =
  | "text"
  | "table"
  | "array"
  | "moving-ai"
  | "picture"
  | "thin-wall"
  | "tiled"
  | "ldtk"
  | "ros"
  | "npy"
  | "classic";

/** What a file cannot say for itself. These are the command's flags. */
export interface ReadOptions {
  /** The kind of file, where its content leaves a doubt. */
  inputFormat?: Format | "auto";
  /** Takes each number or grey as a cost. */
  costs?: boolean;
  /** Swaps 0 and 1, or dark and light. */
  invert?: boolean;
  /** Skips no line or column as a title or as names. */
  noHeader?: boolean;
  /** The walls' symbols (`X*`), numbers (`2,-1`) or words. All else is then open. */
  wall?: string;
  /** The open cells, named in the same way. All else is then a wall. */
  open?: string;
  /** Costs or walls by symbol, number or tile id, such as `S=3,W=6,T=#`. */
  terrain?: string;
  /** What marks the start, in place of `S`. */
  startMark?: string;
  /** What marks an end, in place of `E`, `G` and `F`. */
  endMark?: string;
  /** In a picture, a grey below this of 255 is a wall. */
  threshold?: number;
  /** Whether a route may go round the outside of the maze. */
  margin?: "auto" | "open" | "closed";
  /** The Tiled or LDtk layers that hold the walls. */
  layer?: string | readonly string[];
  /** The level, in an LDtk project that has several. */
  ldtkLevel?: string;
  /** What a ROS map's unknown cells are: walls unless given. */
  unknown?: "wall" | "open";
  /** Lets a ROS map's picture be under this folder, which counts from the YAML's, as `".."` does. */
  root?: string;
  /** In place of the file's own. In a classic request, it counts from the bottom left. */
  start?: Point;
  /** In place of the file's own. */
  end?: Point | readonly Point[];
  /** Gives a file that this one refers to. The path is the file's own word, so check it. */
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

export interface Reading {
  map: GridMap;
  kind: Format;
  /** Show these to whoever chose the file. */
  notes: Note[];
  /** The names of a Tiled map's or an LDtk level's layers, from the lowest up. */
  layers: string[];
  /** The search that a classic request names. */
  heuristic: string | null;
  /** A ROS map's metres to a cell, and the `[x, y, yaw]` of its bottom left corner. */
  placement: { resolution: number; origin: [number, number, number] } | null;
}

/** To replay it, step a `new Game(options)` through `moves`. */
export interface Recording {
  options: GameOptions;
  moves: Direction[];
}

const useFormats = loader(packed, instantiate);

const checkContents: check.Check<Uint8Array> = (value, name) => {
  if (typeof value === "string") return new TextEncoder().encode(value);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : check.refuse(value, name, "a Uint8Array, an ArrayBuffer or a string");
};

const checkOptions = check.fields({
  inputFormat: check.text,
  costs: check.flag,
  invert: check.flag,
  noHeader: check.flag,
  wall: check.text,
  open: check.text,
  terrain: check.text,
  startMark: check.text,
  endMark: check.text,
  threshold: check.between(0, 255),
  margin: check.text,
  layer: check.oneOrMore(check.text),
  ldtkLevel: check.text,
  unknown: check.text,
  root: check.text,
  start: check.point,
  end: check.oneOrMore(check.point),
  resolve: (value, name) =>
    typeof value === "function"
      ? (value as (path: string) => unknown)
      : check.refuse(value, name, "a function"),
});

/** Reads a maze in any format that the command reads, which it knows by its content. */
export function readMap(file: Contents, options: ReadOptions = {}): Reading {
  const bytes = checkContents(file, "the file");
  const { resolve, ...rest } = checkOptions(options, "the options");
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
  return useFormats(({ native }) => native.readMap(bytes, rest, { read }) as Reading);
}

/** Reads a game of snake that `Game.recording` or the command saved, or that was typed. */
export function readRecording(file: Contents): Recording {
  const bytes = checkContents(file, "the file");
  return useFormats(({ native }) => native.readRecording(bytes) as Recording);
}
