// Checks of the types of callers' values, which WebAssembly would silently convert. Ranges and
// names are left to the engines.

import type { Layout, Point } from "./geometry.js";

/** Returns `value`, or a plain copy of it, or throws an error about `name`. */
export type Check<T> = (value: unknown, name: string) => T;

export function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value.toString()}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return isList(value) ? "an array" : "an object";
}

export function refuse(value: unknown, name: string, wanted: string): never {
  throw new TypeError(`${name} is ${shown(value)}; it must be ${wanted}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Each key and then its value, if this is a `Map` or an object that is not a list. */
export function entries(value: unknown): unknown[] | undefined {
  if (typeof value !== "object" || value === null || isList(value)) return undefined;
  return (value instanceof Map ? [...value] : Object.entries(value)).flatMap(
    (pair): unknown[] => pair,
  );
}

export const flag: Check<boolean> = (value, name) =>
  typeof value === "boolean" ? value : refuse(value, name, "true or false");

export const text: Check<string> = (value, name) =>
  typeof value === "string" ? value : refuse(value, name, "a string");

export const number: Check<number> = (value, name) =>
  typeof value === "number" ? value : refuse(value, name, "a number");

export const positive: Check<number> = (value, name) =>
  typeof value === "number" && value > 0 && value < Infinity
    ? value
    : refuse(value, name, "a number above 0");

function isWhole(value: unknown): value is number {
  return Number.isSafeInteger(value);
}

export const whole: Check<number> = (value, name) =>
  isWhole(value) ? value : refuse(value, name, "a whole number");

export function between(least: number, most: number): Check<number> {
  return (value, name) =>
    isWhole(value) && value >= least && value <= most
      ? value
      : refuse(value, name, `a whole number from ${least} to ${most}`);
}

export function atLeast(least: number): Check<number> {
  return between(least, Number.MAX_SAFE_INTEGER);
}

export const area = between(0, 255);

export const count = between(0, 2 ** 32 - 1);

export const seed: Check<bigint> = (value, name) => {
  const big = isWhole(value) ? BigInt(value) : value;
  return typeof big === "bigint" && BigInt.asUintN(64, big) === big
    ? big
    : refuse(value, name, "a whole number from 0, or a bigint below 2 ** 64");
};

export const point: Check<Point> = (value, name) => {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return refuse(value, name, "a point, such as {x: 0, y: 0}");
  }
  const { x, y } = value as { x?: unknown; y?: unknown };
  return {
    x: isWhole(x) ? x : whole(x, `${name}.x`),
    y: isWhole(y) ? y : whole(y, `${name}.y`),
  };
};

/** A point of the whole map, from one that may name its floor. */
export function place(value: unknown, name: string, { width, floorWidth }: Layout): Point {
  const cell = point(value, name);
  const given = floorWidth && (value as Point).floor;
  if (floorWidth === undefined || given === undefined) return cell;
  const floor = between(0, width / floorWidth - 1)(given, `${name}.floor`);
  if (cell.x >= 0 && cell.x < floorWidth) return { x: floor * floorWidth + cell.x, y: cell.y };
  throw new Error(`(${cell.x}, ${cell.y}) is outside floor ${floor}, which is ${floorWidth} wide`);
}

export function placeOn(layout: Layout): Check<Point> {
  return (value, name) => place(value, name, layout);
}

/** Two whole numbers in an array, which `form` describes. */
export function pair(form: string): Check<[number, number]> {
  return (value, name) =>
    isList(value) && value.length === 2
      ? [whole(value[0], `${name}[0]`), whole(value[1], `${name}[1]`)]
      : refuse(value, name, form);
}

export function list<T>(check: Check<T>): Check<T[]> {
  return (value, name) =>
    Array.isArray(value)
      ? Array.from(value, (item, index) => check(item, `${name}[${index}]`))
      : refuse(value, name, "an array");
}

export function oneOrMore<T>(check: Check<T>): Check<T[]> {
  const several = list(check);
  return (value, name) => (Array.isArray(value) ? several(value, name) : [check(value, name)]);
}

/** One value for all of so many cells, or a list with one for each. */
export function valuesFor<T>(cells: number, check: Check<T>): Check<T[]> {
  return (value, name) => {
    if (!isList(value)) return [check(value, name)];
    if (value.length === cells) return list(check)(Array.from(value), name);
    throw new RangeError(`${name} has ${value.length} values, for ${cells} cells`);
  };
}

type Checks = Record<string, Check<unknown>>;
type Checked<T extends Checks> = { [Key in keyof T]?: ReturnType<T[Key]> };

/** An object with no fields but these. `undefined` and `null` are the same as a missing one. */
export function fields<T extends Checks>(checks: T): Check<Checked<T>> {
  const known = new Map(Object.entries(checks));
  return (value, name) => {
    if (typeof value !== "object" || value === null || isList(value)) {
      return refuse(value, name, `an object with some of ${[...known.keys()].join(", ")}`);
    }
    const checked: Record<string, unknown> = {};
    for (const key in value) {
      const check = known.get(key);
      if (check === undefined) {
        const keys = [...known.keys()].join(", ");
        throw new TypeError(`${shown(key)} is unknown in ${name}; it must be one of ${keys}`);
      }
      const field: unknown = value[key as keyof object];
      if (field !== undefined && field !== null) checked[key] = check(field, key);
    }
    return checked as Checked<T>;
  };
}

/** A plain copy of an object of options. Those that are not named here are left to the engine. */
export function options<T extends Checks>(checks: T): Check<Checked<T> & Record<string, unknown>> {
  return (value, name) => {
    if (typeof value !== "object" || value === null || isList(value)) {
      return refuse(value, name, "an object");
    }
    const copy: Record<string, unknown> = {};
    for (const key in value) {
      const field = (value as Record<string, unknown>)[key] ?? undefined;
      const check = Object.hasOwn(checks, key) ? checks[key] : undefined;
      copy[key] = field === undefined ? field : (check?.(field, key) ?? field);
    }
    return copy as Checked<T>;
  };
}
