// Finds the map among some files, and reads it. This runs in the readers' worker.

import { type Format, type Note, readMap, type ReadOptions } from "gridtrail/formats";
import { messageOf } from "../../ui/words";
import { likelyEnds } from "../model/ends";
import type { Options } from "../model/options";
import { optionsFrom } from "../model/query";
import { checkLimits, type World } from "../model/world";

export interface Report {
  /** The file that holds the map. */
  name: string;
  /** The files that it refers to, and that were not given. */
  missing: string[];
  layers: string[];
  notes: Note[];
  kind?: Format;
  error?: string;
}

interface Attempt {
  report: Report;
  found?: { world: World; options: Partial<Options> };
  /** Whether it is a kind of file that refers to others. */
  refers: boolean;
}

const REFERRING = /\.(ya?ml|tmx|tmj|ldtk)$/i;
const UNMARKED: Note = {
  text: "a start or an end is not marked, so the page has put it where there is a route",
  option: null,
  value: null,
  isWarning: false,
};

function attempt(name: string, files: Map<string, Uint8Array>, given: ReadOptions): Attempt {
  const asked: string[] = [];
  const resolve = (path: string) => {
    asked.push(path.split(/[/\\]/).at(-1) ?? "");
    return files.get(asked.at(-1) ?? "");
  };
  const missing = () => [...new Set(asked.filter((each) => !files.has(each)))];
  // Only files that the user chose can be had, so a ROS map may name its picture by any path.
  const root = /\.ya?ml$/i.test(name) ? { root: "/" } : {};
  try {
    const reading = readMap(files.get(name) ?? "", { ...root, ...given, resolve });
    const { map, kind, layers } = reading;
    checkLimits(map);
    const isMarked = map.start !== null && map.ends.length > 0;
    const [first = { x: 0, y: 0 }, last = first] = isMarked ? [] : likelyEnds(map);
    const world = { ...map, start: map.start ?? first, ends: map.ends.length ? map.ends : [last] };
    const notes = isMarked ? reading.notes : [...reading.notes, UNMARKED];
    return {
      report: { name, missing: missing(), layers, notes, kind },
      found: { world, options: kind === "gridtrail" ? optionsFrom(reading.options) : {} },
      refers: asked.length > 0 || layers.length > 0,
    };
  } catch (error) {
    const { layers = [] } = error as { layers?: string[] };
    const report = { name, missing: missing(), layers, notes: [], error: messageOf(error) };
    return { report, refers: asked.length > 0 || layers.length > 0 };
  }
}

/** The map is the file that refers to others or, with none such, the first by name that is read. */
export async function readAmong(files: File[], given: ReadOptions): Promise<Attempt> {
  const bytes = new Map<string, Uint8Array>();
  for (const file of files) bytes.set(file.name, new Uint8Array(await file.arrayBuffer()));
  const rank = ({ name, type }: File) => (REFERRING.test(name) ? 0 : /^image/.test(type) ? 2 : 1);
  let best: Attempt | undefined;
  for (const file of files.toSorted((a, b) => rank(a) - rank(b) || (a.name < b.name ? -1 : 1))) {
    const next = attempt(file.name, bytes, given);
    if (next.refers || rank(file) === 0) return next;
    if (!best || (next.found && !best.found)) best = next;
  }
  if (!best) throw new Error("there is no file");
  return best;
}
