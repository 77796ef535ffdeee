// Programs that read the saved map file, for a map that is too large or too rich to write out.

import { SAVED_NAME } from "../files/save";
import type { World } from "../model/world";

const MOST_WRITTEN_CELLS = 2 ** 16;

export function needsFile(world: World, others: object): boolean {
  const { areas, heights, edges, floorCount, cellSize, zero, resolution } = world;
  return (
    world.walls.length > MOST_WRITTEN_CELLS ||
    typeof world.wrap === "string" ||
    zero === "free" ||
    [areas, heights, edges, floorCount, cellSize, resolution, ...Object.keys(others)].some(Boolean)
  );
}

export const FROM_FILE = {
  rust: `use maze_search::{Maze, Options, Outcome, Query, RouteOptions, Searcher, Spelling};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let reading = grid_formats::ReadOptions::new().inspect(&std::fs::read("${SAVED_NAME}")?)?;
    // With maze-search's \`serde\` feature.
    let options = RouteOptions::deserialize_spelled(reading.options(), Spelling::Snake)?;
    let resolution = reading.resolution();
    let map = reading.into_map();
    let query = Query::any(map.start().ok_or("no start")?, map.ends().iter().copied());
    let query = options.apply(query, resolution)?;

    let mut searcher = Searcher::new();
    if searcher.search(&Maze::new(map), &query)? == Outcome::Unreachable {
        return Err("no route".into());
    }
    println!("cost {}", searcher.route().cost());
    Ok(())
}
`,
  python: `import gridtrail

maze = gridtrail.Maze.read("${SAVED_NAME}")
route = maze.route(**maze.options)
print("no route" if route is None else f"cost {route.cost}")
`,
  javascript: `import { readFileSync } from "node:fs";
import { Maze } from "gridtrail";
import { readMap } from "gridtrail/formats";

const { map, options } = readMap(readFileSync("${SAVED_NAME}"));
const route = new Maze(map).route(map.start, map.ends, options);
console.log(route ? \`cost \${route.cost}\` : "no route");
`,
};
