import type { SavedOptions } from "gridtrail/formats";
import { costRows, wallRows } from "../../rows";
import type { World } from "../model/world";

/** JSON as people write it. No string here holds punctuation. */
function literal(value: unknown): string {
  return JSON.stringify(value)
    .replace(/"(\w+)":/g, "$1: ")
    .replace(/,|\{(?!\})/g, "$& ")
    .replace(/(?<!\{)\}/g, " }");
}

function list(name: string, items: string[]): string[] {
  return items.length > 0 ? [`  ${name}: [`, ...items.map((item) => `    ${item},`), "  ],"] : [];
}

export function javascript(world: World, query: SavedOptions): string {
  const { start, ends, hex, wrap } = world;
  const grid = world.costs
    ? [
        "  // 0 is a wall.",
        ...list(
          "costs",
          costRows(world).map((row) => `[${row.join(", ")}]`),
        ),
      ]
    : [
        ...list("walls", wallRows(world).map(literal)).slice(0, -1),
        '  ].map((row) => [...row].map((cell) => cell === "#")),',
      ];
  return [
    'import { Maze } from "gridtrail";',
    "",
    "const maze = new Maze({",
    ...grid,
    ...(hex ? [`  hex: "${hex}",`] : []),
    ...(wrap ? ["  wrap: true,"] : []),
    ...list("thinWalls", world.thinWalls.map(literal)),
    ...list("portals", world.portals.map(literal)),
    "});",
    "",
    `const start = ${literal(start)};`,
    `const end = ${literal(ends.length > 1 ? ends : ends[0])};`,
    `const route = maze.route(start, end, ${literal(query)});`,
    'console.log(route ? `cost ${route.cost}` : "no route");',
    "",
  ].join("\n");
}
