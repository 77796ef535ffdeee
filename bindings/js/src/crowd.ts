import * as check from "./check.js";
import { Engine } from "./engine.js";
import * as generated from "./generated/gridtrail_crowd.js";
import type { Native } from "./generated/gridtrail_crowd.js";
import { layoutOf, type Point } from "./geometry.js";
import { Handle } from "./handle.js";
import { checkMap, type MapSource } from "./map.js";
import type { Diagonals } from "./query.js";
import { Terrain } from "./terrain.js";

export interface CrowdOptions {
  diagonals?: Diagonals;
  /** Breaks ties. */
  seed?: number | bigint;
}

export interface Move {
  unit: number;
  from: Point;
  to: Point;
}

/** `settled` is as near a shared goal as there is room, and `stuck` is held up by others. */
export type Status = "idle" | "moving" | "arrived" | "settled" | "unreachable" | "stuck";

const crowds = new Engine(generated);
const checkOptions = check.fields({ diagonals: check.text, seed: check.seed });
const checkUnit = check.atLeast(0);

/**
 * Units that walk a copy of a map, a tick at a time, and never collide. A unit is a number. Costs
 * choose the routes, but each move takes one tick. A wall cannot fall on a unit.
 */
export class Crowd extends Terrain {
  readonly #handle: Handle<typeof Native, Native.Crowd>;

  constructor(map: MapSource, options: CrowdOptions = {}) {
    const flat = checkMap(map, "the map", crowds);
    const { diagonals = "never", seed = 0n } = checkOptions(options, "the options");
    const { width, height } = flat;
    const recipe = { name: "crowd", cells: width * height };
    const handle = new Handle(crowds, recipe, (native) => new native.Crowd(flat, diagonals, seed));
    super(handle, layoutOf(flat, flat.floorCount));
    this.#handle = handle;
  }

  /** Adds an idle unit. */
  add(point: Point): number {
    return this.#handle.use((crowd) => crowd.add(check.point(point, "point")) as number);
  }

  remove(unit: number): void {
    this.#handle.use((crowd) => crowd.remove(checkUnit(unit, "unit")));
  }

  /** Gives a unit a goal, which others may share, or with null makes it idle. */
  setGoal(unit: number, goal: Point | null): void {
    this.#handle.use((crowd) =>
      crowd.setGoal(checkUnit(unit, "unit"), goal === null ? null : check.point(goal, "goal")),
    );
  }

  /** Moves every unit at once, by one move at most. */
  tick(): Move[] {
    return this.#handle.use((crowd) => crowd.tick() as Move[]);
  }

  /** The units, in the order in which they were added. */
  units(): number[] {
    return this.#handle.use((crowd) => crowd.units() as number[]);
  }

  unitAt(point: Point): number | null {
    return this.#handle.use((crowd) => crowd.unitAt(check.point(point, "point")) as number | null);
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
