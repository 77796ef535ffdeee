import { isOutOfMemory } from "./arena.js";
import { Cells } from "./cells.js";
import * as check from "./check.js";
import type { Native } from "./generated/gridtrail_maze.js";
import type { Point, Size } from "./geometry.js";
import { Owner } from "./handle.js";
import { type Extras, type Outcome, type Route, routeOf } from "./route.js";
import { type Lease, type MazeHandle, Workspace } from "./workspace.js";

/** @internal */
export interface Trip {
  start: Point;
  ends: Point[];
  options: Extras;
}

/** A search to watch, or to spread over frames. The maze may be edited while it is paused. */
export class Search extends Owner {
  readonly #maze: MazeHandle;
  readonly #size: Size;
  readonly #trip: Trip;
  /** Held only during a pause, and not always then. */
  #lease: Lease<Native.Searcher> | undefined;
  /** How many budgets it has spent. */
  #turns = 0;
  #outcome: Outcome = "paused";
  #route: Route | null = null;
  #explored: Uint32Array = new Uint32Array();

  /** @internal */
  constructor(maze: MazeHandle, size: Size, trip: Trip) {
    super();
    [this.#maze, this.#size, this.#trip] = [maze, size, trip];
    this.resume();
  }

  get outcome(): Outcome {
    return this.#outcome;
  }

  /** The route, once the outcome is `found` or `closest`. */
  get route(): Route | null {
    return this.#route;
  }

  /** How many cells it has looked at. */
  get visited(): number {
    return this.#lease?.object.visited() ?? this.#explored.length;
  }

  /** The cells that it has looked at, in order, leaving out the first `from`. */
  explored(from = 0): Cells {
    check.count(from, "from");
    const lease = this.#lease;
    const cells = lease?.workspace.arena.call(() => lease.object.explored(from));
    return new Cells(cells ?? this.#explored.slice(from), this.#size);
  }

  /** Spends another budget, if it is paused. */
  resume(): Outcome {
    if (this.#outcome !== "paused") return this.#outcome;
    // So it stands if the work throws.
    this.#outcome = "stale";
    try {
      this.#outcome = this.#maze.use((maze, arena) => this.#spend(maze, Workspace.of(arena)));
      return this.#outcome;
    } finally {
      if (this.#outcome !== "paused") this.#release();
    }
  }

  /** Gives up a paused search, which is then `stale`, and frees its memory now. */
  dispose(): void {
    if (this.#outcome === "paused") this.#outcome = "stale";
    this.#release();
  }

  #spend(maze: Native.Maze, workspace: Workspace): Outcome {
    if (this.#lease?.workspace !== workspace) this.#release();
    const paused = this.#lease;
    const object = paused?.object ?? workspace.takeSearcher();
    const evict = () => {
      this.#explored = object.explored(0);
      this.#release();
    };
    this.#lease ??= { object, workspace, size: this.#size, evict };
    const outcome = paused ? object.resume(maze) : this.#replay(object, maze, workspace);
    this.#turns++;
    this.#route = routeOf(object, maze, outcome, this.#size, this.#trip.options);
    if (outcome === "paused") workspace.hold(this.#lease);
    else this.#explored = object.explored(0);
    return outcome;
  }

  /** Begins the search. One that was evicted spends its earlier budgets again, and then one more. */
  #replay(searcher: Native.Searcher, maze: Native.Maze, workspace: Workspace): Outcome {
    const { start, ends, options } = this.#trip;
    if (this.#turns > 0) workspace.widen(this.#size);
    try {
      let outcome = searcher.search(maze, start, ends, options, true);
      for (let turn = 0; turn < this.#turns && outcome === "paused"; turn++) {
        outcome = searcher.resume(maze);
      }
      return outcome;
    } catch (error) {
      if (this.#turns === 0 || isOutOfMemory(error)) throw error;
      // The query was taken once, so an edit has since blocked one of its points.
      return "stale";
    }
  }

  #release(): void {
    this.#lease?.workspace.release(this.#lease);
    this.#lease?.workspace.giveBack(this.#lease.object);
    this.#lease = undefined;
  }
}
