import type { Point } from "gridtrail";
import type { SavedOptions } from "gridtrail/formats";
import { costRows, wallRows } from "../../rows";
import { snakeCase } from "../../ui/words";
import type { World } from "../model/world";

const point = ({ x, y }: Point) => `Point::new(${x}, ${y})`;
const float = (value: number) => String(value).replace(/^\d+$/, "$&.0");
const variant = (name: string) => name.replace(/(?:^|-)(.)/g, (_, a: string) => a.toUpperCase());
const LIBRARY_NAMES =
  /\b(Algorithm|Diagonals|Grid|HexLayout|Map|Maze|Movement|Outcome|Point|Portal|Query|Searcher|Size)\b/g;

function mapLines(world: World): string[] {
  const edits = [
    world.hex && `map.set_hex(Some(HexLayout::${variant(world.hex)}))?;`,
    world.wrap && "map.set_wrap(true)?;",
    ...world.thinWalls.map(
      ({ from, to, oneWay }) =>
        `map.set_${oneWay ? "one_way" : "thin"}_wall(${point(from)}, ${point(to)}, true)?;`,
    ),
    ...world.portals.map(({ from, to, cost, oneWay }) => {
      const portal = `Portal::${oneWay ? "one" : "two"}_way(${point(from)}, ${point(to)})`;
      return `map.add_portal(${portal}${cost === 1 ? "" : `.with_cost(${float(cost)})`})?;`;
    }),
  ].filter((line) => typeof line === "string");
  const binding = edits.length > 0 ? "let mut map" : "let map";
  if (!world.costs) return [`${binding}: Map = WALLS.parse()?;`, ...edits];
  return [
    "let costs = COSTS.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;",
    `let costs = Grid::from_vec(Size::new(${world.width}, ${world.height})?, costs);`,
    `${binding} = Map::from_costs(costs.ok_or("too few or too many costs")?)?;`,
    ...edits,
  ];
}

function queryLines({ start, ends }: World, query: SavedOptions): string[] {
  const rule = query.diagonals && `Diagonals::${variant(query.diagonals)}`;
  const base = rule ? `Movement::from(${rule})` : "Movement::new()";
  const movement = query.turnCost ? `${base}.turn_cost(${float(query.turnCost)})` : rule;
  const setters = [
    query.algorithm && `.algorithm(Algorithm::${variant(query.algorithm)})`,
    movement && `.movement(${movement})`,
    // Smoothing is a call of its own.
    ...Object.entries(query).map(
      ([name, value]) => value === true && name !== "smooth" && `.${snakeCase(name)}(true)`,
    ),
  ].filter((line) => typeof line === "string");
  const list = ends.map(point).join(", ");
  const call =
    ends.length > 1 ? `any(${point(start)}, [${list}])` : `new(${point(start)}, ${list})`;
  return [`let query = Query::${call}`, ...setters.map((setter) => `    ${setter}`)];
}

export function rust(world: World, query: SavedOptions): string {
  const body = [
    ...mapLines(world),
    "let (maze, mut searcher) = (Maze::new(map), Searcher::new());",
    "",
    `${queryLines(world, query).join("\n    ")};`,
    "if searcher.search(&maze, &query)? == Outcome::Unreachable {",
    '    return Err("no route".into());',
    "}",
    "let route = searcher.route();",
    'println!("cost {}", route.cost());',
    ...(query.allBest ? ['println!("{} best cells", searcher.best_cells().len());'] : []),
    ...(query.smooth
      ? [
          "let smoothed = searcher.smooth(&maze)?; // with maze-search's `smooth` feature",
          'println!("{} waypoints", smoothed.waypoints().len());',
        ]
      : []),
    "Ok(())",
  ]
    .map((line) => line && `    ${line}`)
    .join("\n");
  const grid = world.costs
    ? `/// 0 is a wall.\nconst COSTS: &str = "\\\n${costRows(world)
        .map((row) => row.join(" "))
        .join("\n")}";`
    : `const WALLS: &str = "\\\n${wallRows(world).join("\n")}";`;
  return `use maze_search::{${[...new Set(body.match(LIBRARY_NAMES))].sort().join(", ")}};

fn main() -> Result<(), Box<dyn std::error::Error>> {
${body}
}

${grid}
`;
}
