import * as check from "./check.js";
import { Engine } from "./engine.js";
import * as generated from "./generated/gridtrail_rope.js";
import type { Native } from "./generated/gridtrail_rope.js";
import type { Direction8, Point } from "./geometry.js";
import { Handle, Owner } from "./handle.js";

export interface Trail {
  /** How many different cells it covers, the start included. */
  visits: number;
  /** The start, each cell where the tail turned, and its end. Straight lines join them. */
  corners: Point[];
  /** The rope as the commands leave it, head first. */
  knots: Point[];
}

export interface RopeOptions {
  /** With `trail`, each knot takes the cell that its leader has just left. */
  follow?: "rope" | "trail";
}

const ropes = new Engine(generated);

/** How many cells the last knot stands on as the head follows lines such as `R 4`. */
export function tailVisits(commands: string, knots: number): number {
  check.text(commands, "commands");
  check.count(knots, "knots");
  return ropes.run(commands.length + knots, (native) => native.tailVisits(commands, knots));
}

/** Where the last knot goes, from `{x: 0, y: 0}`. `U` is toward smaller `y`. */
export function tailTrail(commands: string, knots: number): Trail {
  check.text(commands, "commands");
  check.count(knots, "knots");
  return ropes.run(commands.length + knots, (native) => native.tailTrail(commands, knots) as Trail);
}

const checkOptions = check.fields({ follow: check.text });
const checkPoints = check.list(check.point);

/** Knots on an endless plane, each touching the one before it. */
export class Rope extends Owner {
  readonly #handle: Handle<typeof Native, Native.Rope>;

  /** So many knots on `{x: 0, y: 0}`, or knots at these points, head first. */
  constructor(knots: number | readonly Point[], options: RopeOptions = {}) {
    super();
    const { follow = "rope" } = checkOptions(options, "the options");
    const given = Array.isArray(knots) ? checkPoints(knots, "knots") : check.count(knots, "knots");
    const recipe = { name: "rope", cells: Array.isArray(given) ? given.length : given };
    this.#handle = new Handle(ropes, recipe, ({ Rope }) =>
      Array.isArray(given) ? Rope.laid(given, follow) : Rope.coiled(given, follow),
    );
  }

  /** Moves the head one cell, and says how many knots moved. */
  step(direction: Direction8): number {
    return this.#handle.use((rope) => rope.step(check.text(direction, "direction")));
  }

  get head(): Point {
    return this.#handle.use((rope) => rope.head() as Point);
  }

  get tail(): Point {
    return this.#handle.use((rope) => rope.tail() as Point);
  }

  /** Every knot, head first. */
  knots(): Point[] {
    return this.#handle.use((rope) => rope.knots() as Point[]);
  }

  dispose(): void {
    this.#handle.dispose();
  }
}
