import * as check from "./check.js";
import { indexOf, type Layout, type Point, pointAt, type Size } from "./geometry.js";

/** A list of cells that may be long. Iterating gives their points. */
export class Cells implements Iterable<Point> {
  /** Each cell as `y * width + x`. */
  readonly indexes: Uint32Array;
  readonly #size: Layout;
  #set: Set<number> | undefined;
  #points: Point[] | undefined;

  /** @internal */
  constructor(indexes: Uint32Array, size: Size) {
    this.indexes = indexes;
    this.#size = size;
  }

  get length(): number {
    return this.indexes.length;
  }

  contains(point: Point): boolean {
    this.#set ??= new Set(this.indexes);
    return this.#set.has(indexOf(check.place(point, "point", this.#size), this.#size));
  }

  /** @internal The same array each time. */
  points(): Point[] {
    if (this.#points) return this.#points;
    const [{ indexes }, { width }] = [this, this.#size];
    const points = new Array<Point>(indexes.length);
    for (let at = 0; at < indexes.length; at++) points[at] = pointAt(indexes[at] ?? 0, width);
    return (this.#points = points);
  }

  *[Symbol.iterator](): Iterator<Point> {
    for (const index of this.indexes) yield pointAt(index, this.#size.width);
  }
}
