import type { Point } from "gridtrail";
import type { SavedOptions } from "gridtrail/formats";
import { costRows, wallRows } from "../../rows";
import { snakeCase } from "../../ui/words";
import type { World } from "../model/world";

const point = ({ x, y }: Point) => `(${y}, ${x})`;

/** Keyword arguments that follow others. What is false or null is left to its default. */
function keywords(values: object): string {
  return Object.entries(values)
    .filter(([, value]) => value)
    .map(([name, to]) => `, ${snakeCase(name)}=${to === true ? "True" : JSON.stringify(to)}`)
    .join("");
}

export function python(world: World, query: SavedOptions): string {
  const { start, ends, hex, wrap } = world;
  const grid = world.costs
    ? ["costs = [  # 0 is a wall", ...costRows(world).map((row) => `    [${row.join(", ")}],`), "]"]
    : [
        "rows = [",
        ...wallRows(world).map((row) => `    "${row}",`),
        "]",
        'walls = [[cell == "#" for cell in row] for row in rows]',
      ];
  const end = ends.length > 1 ? `[${ends.map(point).join(", ")}]` : ends.map(point).join();
  return [
    "import gridtrail",
    "",
    ...grid,
    `maze = gridtrail.Maze(${world.costs ? "costs=costs" : "walls=walls"}${keywords({ hex, wrap })})`,
    ...world.thinWalls.map(
      ({ from, to, oneWay }) =>
        `maze.set_thin_wall(${point(from)}, ${point(to)}${keywords({ oneWay })})`,
    ),
    ...world.portals.map(
      ({ from, to, cost, oneWay }) =>
        `maze.add_portal(${point(from)}, ${point(to)}${keywords({ cost, oneWay })})`,
    ),
    "",
    "# Points are (row, col).",
    `route = maze.route(${point(start)}, ${end}${keywords(query)})`,
    'print("no route" if route is None else f"cost {route.cost}")',
    "",
  ].join("\n");
}
