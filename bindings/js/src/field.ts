import type { Cells } from "./cells.js";
import * as check from "./check.js";
import { type Columns, FieldTable } from "./field-table.js";
import type { Native } from "./generated/gridtrail_maze.js";
import type { Direction8, Layout, Point, Size } from "./geometry.js";
import { DISPOSED, Owner } from "./handle.js";
import { type Lease, type MazeHandle, Workspace } from "./workspace.js";

/** Each cell's distance toward or from some sources, and its next step. Edits leave it as it was. */
export class Field extends Owner {
  readonly #maze: MazeHandle;
  readonly #size: Layout;
  readonly #options: Record<string, unknown>;
  /** The field in WebAssembly, unless it was evicted. */
  #lease: Lease<Native.Field> | undefined;
  /** Its copy, made for a reader of every cell or at an eviction. */
  #table: FieldTable | undefined;
  /** Why it has neither. */
  #fate = "";

  /** @internal */
  constructor(maze: MazeHandle, size: Size, options: Record<string, unknown>) {
    super();
    [this.#maze, this.#size, this.#options] = [maze, size, options];
    this.repair();
  }

  /** The cells that have a distance, row by row. */
  get reached(): Cells {
    return this.#copy().reached;
  }

  /** One for each of `reached`. */
  get distances(): Float64Array {
    return this.#copy().columns.distances;
  }

  /** For each of `reached`, its source's index among the sources. */
  get nearestSources(): Uint32Array {
    return this.#copy().columns.nearest;
  }

  /** Every cell's distance, row by row, with `Infinity` where it is not reached. */
  toGrid(): Float64Array {
    const { cells, distances } = this.#copy().columns;
    const grid = new Float64Array(this.#size.width * this.#size.height).fill(Infinity);
    cells.forEach((cell, row) => (grid[cell] = distances[row] ?? Infinity));
    return grid;
  }

  /** The index of the source that `point` is nearest to, or null if it is not reached. */
  nearest(point: Point): number | null {
    return (this.#table ?? this.#reader()).nearest(check.place(point, "point", this.#size)) ?? null;
  }

  /** A cheapest route between `point` and its source, in the direction of travel, or null. */
  path(point: Point): Point[] | null {
    const [at, reader] = [check.place(point, "point", this.#size), this.#reader()];
    if (!(reader instanceof FieldTable)) return reader.path(at) as Point[] | null;
    // The copy has one step for each cell, and with a turn cost the step depends on the heading.
    if (this.#options.turnCost) throw new Error("this field was copied out; repair it for a path");
    const way = reader.wayBack(at);
    return this.#options.toward ? way : (way?.reverse() ?? null);
  }

  /** The cost between `point` and its nearest source, or null if it is not reached. */
  distance(point: Point): number | null {
    return this.#reader().distance(check.place(point, "point", this.#size)) ?? null;
  }

  /** The next cell of a cheapest route to a source. Null on a source, or with no distance. */
  nextToward(point: Point): Point | null {
    return this.#reader().nextToward(check.place(point, "point", this.#size)) as Point | null;
  }

  /** The move to `nextToward`, unless that is through a portal. */
  stepToward(point: Point): Direction8 | null {
    return this.#reader().stepToward(check.place(point, "point", this.#size)) as Direction8 | null;
  }

  /** The move to the farthest neighbour, to flee by. Null if none is farther. */
  stepAway(point: Point): Direction8 | null {
    return this.#reader().stepAway(check.place(point, "point", this.#size)) as Direction8 | null;
  }

  /**
   * Takes in the edits of its maze, in time that follows what changed. If that throws, as when every
   * source has been blocked, the field cannot be read until a repair succeeds.
   */
  repair(): void {
    if (this.#fate === DISPOSED) throw new Error(`this field ${DISPOSED}`);
    this.#maze.use((maze, arena) => {
      const workspace = Workspace.of(arena);
      if (this.#lease?.workspace !== workspace) this.#release();
      if (!this.#lease && this.#table) workspace.widen(this.#size);
      const lease = this.#lease;
      [this.#lease, this.#table, this.#fate] = [undefined, undefined, "could not be repaired"];
      lease?.workspace.release(lease);
      const object = workspace.withSearcher((searcher) => {
        lease?.object.repair(searcher, maze);
        return lease?.object ?? new arena.native.Field(searcher, maze, this.#options);
      });
      const evict = () => {
        this.#copy();
        this.#release();
      };
      workspace.hold((this.#lease = { object, workspace, size: this.#size, evict }));
    });
  }

  dispose(): void {
    this.#release();
    [this.#table, this.#fate] = [undefined, DISPOSED];
  }

  #reader(): FieldTable | Native.Field {
    return this.#lease?.object ?? this.#copy();
  }

  #copy(): FieldTable {
    if (this.#table) return this.#table;
    if (!this.#lease) throw new Error(`this field ${this.#fate}`);
    const { object, workspace } = this.#lease;
    const columns = workspace.arena.call(() => object.columns() as Columns);
    return (this.#table = new FieldTable(columns, this.#size));
  }

  #release(): void {
    this.#lease?.workspace.release(this.#lease);
    this.#lease?.workspace.arena.free(this.#lease.object);
    this.#lease = undefined;
  }
}
