// Makes and reads links, which on a large map takes seconds.

import { getDotPath, safeParse } from "valibot";
import type { World } from "../maze/model/world";
import { mapFromRows, wallRows } from "../rows";
import { serve } from "../work/serve";
import { decode, encode } from "./link";
import { CONTENTS, type Contents } from "./schema";

type Maze = NonNullable<Contents["maze"]>;

/** A link's contents, with its map in typed arrays. */
export type Linked = Omit<Contents, "maze"> & { maze?: Omit<Maze, "map"> & { world: World } };

function mapOf(world: World): object {
  const { costs, areas, heights } = world;
  const grids = {
    walls: wallRows(world),
    costs: costs && Array.from(costs),
    areas: areas && Array.from(areas),
    heights: heights && Array.from(heights),
  };
  return { ...world, width: undefined, height: undefined, ...grids };
}

function worldOf({ walls, costs, areas, heights, ...rest }: Maze["map"]): World {
  return {
    ...mapFromRows(walls),
    ...rest,
    costs: costs && new Float64Array(costs),
    areas: areas && new Uint8Array(areas),
    heights: heights && Float64Array.from(heights, (height) => height ?? NaN),
  };
}

function write({ maze, ...rest }: Linked): string {
  return encode({ ...rest, maze: maze && { map: mapOf(maze.world), options: maze.options } });
}

async function read(text: string): Promise<Linked> {
  const { success, output, issues } = safeParse(CONTENTS, await decode(text), { abortEarly: true });
  if (!success) throw new Error(`is damaged: its ${getDotPath(issues[0]) ?? "form"} is wrong`);
  const { maze } = output;
  return { ...output, maze: maze && { world: worldOf(maze.map), options: maze.options } };
}

const api = { write, read };
export type Linker = typeof api;
serve(api);
