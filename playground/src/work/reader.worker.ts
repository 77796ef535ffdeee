// The file readers are large, so they have a worker that starts only when a file is opened.

import { Maze } from "gridtrail";
import { type Note, readMap, type ReadOptions, readRecording } from "gridtrail/formats";
import { savedFlags } from "../maze/files/saved-map";
import { worldFrom } from "../maze/model/world";
import { matchFrom } from "../snake/match";
import { serve } from "./serve";

const UNMARKED: Note = {
  text: "a start or an end is not marked, so it is on the first or last open cell",
  option: null,
  value: null,
  isWarning: false,
};

const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer());

/** `others` are the files that a map may refer to, such as a tileset or a ROS map's picture. */
async function map(file: File, others: File[], given: ReadOptions) {
  const bytes = await bytesOf(file);
  const named = await Promise.all(others.map(async (f) => [f.name, await bytesOf(f)] as const));
  const resolve = (path: string) => new Map(named).get(path.split(/[/\\]/).at(-1) ?? "");
  const { options, shape } = savedFlags(bytes);
  // Only files that the user chose can be had, so a ROS map may name its picture by any path.
  const root = /\.ya?ml$/i.test(file.name) ? { root: "/" } : {};
  const { map, kind, notes } = readMap(bytes, { ...root, ...options, ...given, resolve });
  const world = worldFrom({ ...map, ...shape });
  // Only the library can tell whether the comment's portals and hexagons fit the map.
  if (shape.portals) new Maze(world);
  const isMarked = map.start && map.ends.length > 0;
  return { world, kind, notes: isMarked ? notes : [...notes, UNMARKED] };
}

async function recording(file: File) {
  return matchFrom(readRecording(await bytesOf(file)));
}

const api = { map, recording };
export type Reader = typeof api;
serve(api);
