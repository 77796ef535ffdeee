import { Cells } from "./cells.js";
import * as check from "./check.js";
import { Field } from "./field.js";
import type { Native } from "./generated/gridtrail_maze.js";
import { type Layout, layoutOf, type Point } from "./geometry.js";
import { Handle } from "./handle.js";
import { checkMap, type GridMap, type MapSource } from "./map.js";
import { checkFieldOptions, checkMovement, checkPrepareOptions } from "./query.js";
import { checkRouteOptions, checkSearchOptions } from "./query.js";
import type { FieldOptions, Movement, PrepareOptions } from "./query.js";
import type { RouteOptions, SearchOptions } from "./query.js";
import { type Route, routeOf } from "./route.js";
import { Search } from "./search.js";
import { coordinates, Terrain, type Where } from "./terrain.js";
import { type MazeHandle, mazes, Workspace } from "./workspace.js";

export interface SightOptions {
  /** Do not see between two walls that touch at a corner. */
  solidCorners?: boolean;
}

const checkSightOptions = check.fields({ solidCorners: check.flag });

export interface Preparation {
  /** The bytes that the tables take. */
  memory: number;
  /** If they did not all fit, the bytes that they would take. Routes use those that did. */
  overBudget: number | null;
}

/** Makes a maze again from its map, with the tables that it had. */
function rescuer(prepared: Map<string, object>) {
  return (old: Native.Maze) => {
    const map = checkMap(old.toMap(), "the map", mazes);
    return (native: typeof Native) => {
      const maze = new native.Maze(map);
      // If the tables no longer fit, the next try goes without them.
      const all = [...prepared];
      prepared.clear();
      for (const [, options] of all) maze.prepare(options);
      for (const [key, options] of all) prepared.set(key, options);
      return maze;
    };
  };
}

/** A copy of a map that is ready to search, and can still be edited. */
export class Maze extends Terrain {
  readonly #handle: MazeHandle;
  readonly #size: Layout;
  /** Made once, since making them takes a good part of a prepared route's time. */
  readonly #checkRouteOptions: ReturnType<typeof checkRouteOptions>;
  readonly #checkSearchOptions: ReturnType<typeof checkSearchOptions>;
  /** The options of each call of `prepare`, by their JSON. */
  readonly #prepared: Map<string, object>;

  constructor(map: MapSource) {
    const flat = checkMap(map, "the map", mazes);
    const [size, prepared] = [layoutOf(flat, flat.floorCount), new Map<string, object>()];
    const recipe = { name: "maze", cells: size.width * size.height, rescue: rescuer(prepared) };
    const handle = new Handle(mazes, recipe, (native) => new native.Maze(flat));
    super(handle, size, flat);
    [this.#handle, this.#size, this.#prepared] = [handle, size, prepared];
    this.#checkRouteOptions = checkRouteOptions(size);
    this.#checkSearchOptions = checkSearchOptions(size);
  }

  /** A cheapest route to `end`, or to the cheapest of several. Null if there is none. */
  route(start: Point, end: Point | readonly Point[], options: RouteOptions = {}): Route | null {
    const from = check.place(start, "start", this.#size);
    const ends = check.oneOrMore(check.placeOn(this.#size))(end, "end");
    const query = this.#checkRouteOptions(options, "the options");
    return this.#handle.use((maze, arena) =>
      Workspace.of(arena).withSearcher((searcher) => {
        const outcome = searcher.search(maze, from, ends, query, false);
        return routeOf(searcher, maze, outcome, this.#size, query);
      }),
    );
  }

  /** As `route`, but it tells what it explored, and pauses if it has a `budget`. */
  search(start: Point, end: Point | readonly Point[], options: SearchOptions = {}): Search {
    return new Search(this.#handle, this.#size, {
      start: check.place(start, "start", this.#size),
      ends: check.oneOrMore(check.placeOn(this.#size))(end, "end"),
      options: this.#checkSearchOptions(options, "the options"),
    });
  }

  /** Builds tables that make routes with this movement many times faster. Edits keep them right. */
  prepare(options: PrepareOptions = {}): Preparation {
    const checked = checkPrepareOptions(options, "the options");
    const preparation = this.#handle.use((maze) => maze.prepare(checked) as Preparation);
    this.#prepared.set(JSON.stringify(checked), checked);
    return preparation;
  }

  field(options: FieldOptions): Field {
    return new Field(
      this.#handle,
      this.#size,
      checkFieldOptions(this.#size)(options, "the options"),
    );
  }

  /** A row for each start, with its cost to each end: `Infinity` for no route, or for a wall. */
  distances(starts: Where, ends: Where, movement: Movement = {}): Float64Array[] {
    const [from, to] = [coordinates(starts, this.#size), coordinates(ends, this.#size)];
    const checked = checkMovement(movement, "the movement");
    const all = this.#handle.use((maze, arena) =>
      Workspace.of(arena).withSearcher((searcher) => maze.distances(searcher, from, to, checked)),
    );
    const length = to.length / 2;
    return Array.from({ length: from.length / 2 }, (_, row) =>
      all.slice(row * length, (row + 1) * length),
    );
  }

  /** Whether an agent can stand at `point`, given its size and its clearance. */
  fits(point: Point, movement: Movement = {}): boolean {
    const [at, checked] = [
      check.place(point, "point", this.#size),
      checkMovement(movement, "the movement"),
    ];
    return this.#handle.use((maze) => maze.fits(at, checked));
  }

  /** Whether there is a route. This seldom takes a search. */
  connected(from: Point, to: Point, movement: Movement = {}): boolean {
    const [near, far] = [check.place(from, "from", this.#size), check.place(to, "to", this.#size)];
    const checked = checkMovement(movement, "the movement");
    return this.#handle.use((maze) => maze.connected(near, far, checked));
  }

  /** The cells that are seen from `origin`, walls among them, by symmetric shadowcasting. */
  fieldOfView(origin: Point, radius = Infinity, options: SightOptions = {}): Cells {
    const [at, range] = [check.place(origin, "origin", this.#size), check.number(radius, "radius")];
    const { solidCorners = false } = checkSightOptions(options, "options");
    const cells = this.#handle.use((maze) => maze.fieldOfView(at, range, solidCorners));
    return new Cells(cells, this.#size);
  }

  /** Whether `to` is in the field of view from `from`. */
  lineOfSight(from: Point, to: Point, options: SightOptions = {}): boolean {
    const [near, far] = [check.place(from, "from", this.#size), check.place(to, "to", this.#size)];
    const { solidCorners = false } = checkSightOptions(options, "options");
    return this.#handle.use((maze) => maze.lineOfSight(near, far, solidCorners));
  }

  /** `JSON.stringify` writes a maze as its map. */
  toJSON(): GridMap {
    return this.toMap();
  }
}
