// `gridtrail/formats`: the file readers, which are a module of their own because of their size.

import * as check from "./check.js";
import { Engine } from "./engine.js";
import type { GameOptions } from "./game.js";
import * as generated from "./generated/gridtrail_formats.js";
import type * as declared from "./generated/options.js";
import type { Direction, Point } from "./geometry.js";
import type { GridMap } from "./map.js";

/** A file's bytes, or its text. */
export type Contents = Uint8Array | ArrayBuffer | string;

export type Format = Exclude<declared.Read["inputFormat"], "auto" | undefined>;

/** What a file cannot say for itself. `grid-formats` declares and checks all but these three. */
export interface ReadOptions extends declared.Read {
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
  return readers.run(bytes.length, (native) => native.readMap(bytes, rest, { read }) as Reading);
}

/** Reads a game of snake that `Game.recording` or the command saved, or that was typed. */
export function readRecording(file: Contents): Recording {
  const bytes = checkContents(file, "the file");
  return readers.run(bytes.length, (native) => native.readRecording(bytes) as Recording);
}
