import * as check from "./check.js";
import { Engine } from "./engine.js";
import * as generated from "./generated/gridtrail_crowd.js";
import type { Native } from "./generated/gridtrail_crowd.js";
import { type Layout, layoutOf, type Point, type Size } from "./geometry.js";
import { Handle } from "./handle.js";
import { checkMap, type Kept, type MapSource, type Placement } from "./map.js";
import type { Preparation } from "./maze.js";
import { checkMovement, type Movement } from "./query.js";
import { Terrain } from "./terrain.js";

/** A route's options for moving, but for those that a crowd cannot honour. A size is up to 4. */
export type UnitOptions = Omit<Movement, "turnCost" | "facing" | "clearance">;

export interface CrowdOptions extends UnitOptions {
  /** Breaks ties. */
  seed?: number | bigint;
  /** As `Crowd.budget`. */
  budget?: number | null;
}

/** Plain data, which survives `JSON.stringify` and `structuredClone`. Later releases read it. */
export interface SavedCrowd extends Size {
  version: 1;
  floorCount: number;
  resolution: number | null;
  placement?: Placement;
  /** As text, since JSON has no infinity. */
  nodata: string | null;
  /** The map, the units and their orders, in base64. */
  state: string;
}

export interface Move {
  unit: number;
  from: Point;
  to: Point;
}

/**
 * `waiting` has no route yet, since the tick's budget ran out. `settled` is as near a shared goal as
 * there is room, and `stuck` is held up by others.
 */
export type Status =
  "idle" | "waiting" | "moving" | "arrived" | "settled" | "held" | "unreachable" | "stuck";

const crowds = new Engine(generated);
const checkUnit = check.atLeast(0);
const checkBudget: check.Check<number> = (work, name) =>
  work === Infinity ? work : check.atLeast(1)(work, name);
const checkOptions = check.options({ seed: check.seed, budget: checkBudget });
const checkSaved = check.fields({
  version: check.number,
  width: check.count,
  height: check.count,
  floorCount: check.count,
  resolution: check.positive,
  placement: (value: unknown) => value as Placement,
  nodata: check.text,
  state: check.text,
});

/** What the constructor needs, from a map or from a saved crowd. */
class Source {
  constructor(
    readonly map: Size & Kept & Partial<Record<"floorCount" | "resolution", number | undefined>>,
    readonly make: (native: typeof Native) => Native.Crowd,
  ) {}
}

function sourceOf(map: MapSource, options: CrowdOptions): Source {
  const [flat, checked] = [checkMap(map, "the map", crowds), checkOptions(options, "the options")];
  return new Source(flat, (native) => {
    const crowd = new native.Crowd(flat, checked, checked.seed ?? 0n);
    crowd.setBudget(checked.budget);
    return crowd;
  });
}

/**
 * Units that walk a copy of a map, a tick at a time, and never collide. A unit is a number. Costs
 * choose the routes, but each move takes one tick. A wall cannot fall on a unit.
 */
export class Crowd extends Terrain {
  readonly #handle: Handle<typeof Native, Native.Crowd>;
  readonly #layout: Layout;
  readonly #mapFacts: Pick<SavedCrowd, "resolution" | "placement" | "nodata">;

  /** The options for moving are those of every unit that is not given its own. */
  constructor(map: MapSource, options: CrowdOptions = {}) {
    const source = map instanceof Source ? map : sourceOf(map, options);
    const { width, height, floorCount, resolution = null, placement, nodata } = source.map;
    const handle = new Handle(crowds, { name: "crowd", cells: width * height }, source.make);
    const layout = layoutOf({ width, height }, floorCount);
    super(handle, layout, source.map);
    [this.#handle, this.#layout] = [handle, layout];
    this.#mapFacts = { resolution, nodata: nodata?.toString() ?? null };
    if (placement) this.#mapFacts.placement = placement;
  }

  /** The crowd that was saved. Given the same calls, the two make the same moves. */
  static restore(saved: SavedCrowd): Crowd {
    const { version, width, height, floorCount, resolution, placement, nodata, state } = checkSaved(
      saved,
      "the saved crowd",
    );
    if (version !== 1 || width === undefined || height === undefined || state === undefined) {
      throw new TypeError("this is not a saved crowd of version 1");
    }
    const map = {
      width,
      height,
      floorCount,
      resolution,
      placement,
      nodata: nodata === undefined ? nodata : Number(nodata),
    };
    const source = new Source(map, (native) =>
      native.Crowd.restore(state, width, height, resolution),
    );
    return new Crowd(source as unknown as MapSource);
  }

  /** The crowd as plain data. It first rebuilds the tables of a prepared crowd. */
  save(): SavedCrowd {
    const state = this.#handle.use((crowd) => crowd.save());
    const { width, height, floorCount } = this;
    return { version: 1, width, height, floorCount, ...this.#mapFacts, state };
  }

  /** Prepares the map for units that are added with these options, so that they set out sooner. */
  prepare(options: UnitOptions = {}): Preparation {
    const movement = checkMovement(options, "the options");
    return this.#handle.use((crowd) => crowd.prepare(movement) as Preparation);
  }

  /** About how many cells a tick may search. Null restores the default, and `Infinity` lifts it. */
  get budget(): number {
    return this.#handle.use((crowd) => crowd.budget());
  }

  set budget(work: number | null) {
    this.#handle.use((crowd) =>
      crowd.setBudget(work === null ? null : checkBudget(work, "budget")),
    );
  }

  /** Adds an idle unit, whose options replace the crowd's. A large one's point is its top-left cell. */
  add(point: Point, options: UnitOptions = {}): number {
    const [at, movement] = [
      check.place(point, "point", this.#layout),
      checkMovement(options, "the options"),
    ];
    return this.#handle.use((crowd) => crowd.add(at, movement) as number);
  }

  /** Makes a unit stay where it is, so that others go round it, or lets it go on. */
  hold(unit: number, isHeld = true): void {
    this.#handle.use((crowd) => crowd.hold(checkUnit(unit, "unit"), check.flag(isHeld, "isHeld")));
  }

  remove(unit: number): void {
    this.#handle.use((crowd) => crowd.remove(checkUnit(unit, "unit")));
  }

  /** Gives a unit a goal, which others may share, or with null makes it idle. */
  setGoal(unit: number, goal: Point | null): void {
    this.#handle.use((crowd) =>
      crowd.setGoal(
        checkUnit(unit, "unit"),
        goal === null ? null : check.place(goal, "goal", this.#layout),
      ),
    );
  }

  /** Moves every unit at once, by one move at most. */
  tick(): Move[] {
    const numbers = this.#handle.use((crowd) => crowd.tick());
    const number = (index: number) => numbers[index] ?? NaN;
    const point = (index: number) => ({ x: number(index), y: number(index + 1) });
    const moves: Move[] = [];
    for (let at = 0; at < numbers.length; at += 5) {
      moves.push({ unit: number(at), from: point(at + 1), to: point(at + 3) });
    }
    return moves;
  }

  /** The units' points as `x, y, x, y…`, in the order of `units`. */
  positions(): Int32Array {
    return this.#handle.use((crowd) => crowd.positions());
  }

  /** The units, in the order in which they were added. */
  units(): number[] {
    return this.#handle.use((crowd) => crowd.units() as number[]);
  }

  unitAt(point: Point): number | null {
    return this.#handle.use(
      (crowd) => crowd.unitAt(check.place(point, "point", this.#layout)) as number | null,
    );
  }

  position(unit: number): Point {
    return this.#handle.use((crowd) => crowd.position(checkUnit(unit, "unit")) as Point);
  }

  goal(unit: number): Point | null {
    return this.#handle.use((crowd) => crowd.goal(checkUnit(unit, "unit")) as Point | null);
  }

  status(unit: number): Status {
    return this.#handle.use((crowd) => crowd.status(checkUnit(unit, "unit")) as Status);
  }
}
