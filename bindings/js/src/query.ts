// The options of routes and fields. `maze-search` declares and checks them, and their types are
// generated from it. Only the points and the budgets are the package's own.

import * as check from "./check.js";
import type * as declared from "./generated/options.js";
import type { Point } from "./geometry.js";

/** How an agent moves. By default it is one cell large, moves four ways and turns for free. */
export type Movement = declared.Movement;
export type Diagonals = NonNullable<Movement["diagonals"]>;
export type Algorithm = NonNullable<RouteOptions["algorithm"]>;

export interface PrepareOptions extends Movement {
  /** The bytes that the tables may take: 1 GiB unless given. */
  memoryBudget?: number;
}

export interface RouteOptions extends declared.Route {
  /** Cells to pass on the way, in order. */
  via?: readonly Point[];
}

export interface SearchOptions extends RouteOptions {
  /** Pauses after this many expansions, at first and at each `resume`. */
  budget?: number;
}

export interface Source extends Point {
  /** The source's own distance: 0 unless given. */
  readonly value?: number;
}

/** Give either `toward` or `outwardFrom`. */
export interface FieldOptions extends declared.Field {
  /** Measures from each cell to the nearest of these. */
  toward?: Source | readonly Source[];
  /** Measures to each cell from the nearest of these. */
  outwardFrom?: Source | readonly Source[];
}

const via = check.list(check.point);
const sources = check.oneOrMore((source, name) => ({
  ...check.point(source, name),
  value: check.number((source as Source).value ?? 0, `${name}.value`),
}));

/** @internal */
export const checkMovement = check.options({});
/** @internal */
export const checkPrepareOptions = check.options({ memoryBudget: check.atLeast(0) });
/** @internal */
export const checkRouteOptions = check.options({ via });
/** @internal */
export const checkSearchOptions = check.options({ via, budget: check.atLeast(1) });
/** @internal */
export const checkFieldOptions = check.options({ toward: sources, outwardFrom: sources });
