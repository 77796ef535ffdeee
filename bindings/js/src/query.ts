// The options of routes and fields. `maze-search` declares and checks them, and their types are
// generated from it. Only the points and the budgets are the package's own.

import * as check from "./check.js";
import type * as declared from "./generated/options.js";
import { type Layout, type Point, pointAt } from "./geometry.js";
import { type Grid, Rows } from "./grid.js";
import { checkOverlay, type OverlaySource } from "./overlay.js";
import { coordinates, type Where } from "./terrain.js";

/** How an agent moves. By default it is one cell large, moves four ways and turns for free. */
export type Movement = declared.Movement;
export type Diagonals = NonNullable<Movement["diagonals"]>;
export type Algorithm = NonNullable<RouteOptions["algorithm"]>;

export interface PrepareOptions extends Movement {
  /** The bytes that the tables may take: 1 GiB unless given. */
  memoryBudget?: number;
}

/** What one query adds to its maze. */
export interface QueryOptions {
  /** Costs and walls to add to some cells: a kept `Overlay`, a list of `{x, y, cost}`, or a grid. */
  overlay?: OverlaySource;
  /** With `movementPoints`, a move into one of these cells ends the turn. */
  zonesOfControl?: Where;
}

export interface RouteOptions extends declared.Route, QueryOptions {
  /** Cells to pass on the way, in order. */
  via?: readonly Point[];
}

export interface SearchOptions extends declared.Search, RouteOptions {
  /** Pauses after this many expansions, at first and at each `resume`. */
  budget?: number;
}

export interface Source extends Point {
  /** The source's own distance: 0 unless given. */
  readonly value?: number;
}

/**
 * Points; or a `mask`, with a source where it is nonzero; or starting `values`, with none where they
 * are NaN or `Infinity`. A grid's sources are numbered row by row.
 */
export type Sources = Source | readonly Source[] | { mask: Grid } | { values: Grid };

/** Give either `toward` or `outwardFrom`. */
export interface FieldOptions extends declared.Field, QueryOptions {
  /** Measures from each cell to the nearest of these. */
  toward?: Sources;
  /** Measures to each cell from the nearest of these. */
  outwardFrom?: Sources;
}

function sources(size: Layout): check.Check<Source[]> {
  const points = check.oneOrMore((source, name) => ({
    ...check.place(source, name, size),
    value: check.number((source as Source).value ?? 0, `${name}.value`),
  }));
  return (value, name) => {
    const { mask, values } = value as { mask?: unknown; values?: unknown };
    if (check.isList(value) || (mask ?? values) === undefined) return points(value, name);
    const grid = new Rows(mask ?? values, name, size.width).sized(size, "the map");
    const found: Source[] = [];
    (mask ? grid.walls() : grid.numbers()).forEach((cell, index) => {
      if (mask ? cell === 0 : !(cell < Infinity)) return;
      found.push({ ...pointAt(index, size.width), value: mask ? 0 : cell });
    });
    return found;
  };
}

/** A copy, since a field or a paused search may read its options again. */
function areaCosts(table: unknown): unknown {
  if (typeof table !== "object" || check.isList(table)) return table;
  return table instanceof Map ? Object.fromEntries(table as Map<number, unknown>) : { ...table };
}

function ofQuery(layout: Layout) {
  return {
    areaCosts,
    overlay: (value: unknown, name: string) => checkOverlay(value, name, layout),
    zonesOfControl: (value: unknown) => coordinates(value, layout),
  };
}

function ofRoute(layout: Layout) {
  return { ...ofQuery(layout), via: check.list(check.placeOn(layout)) };
}

/** @internal */
export const checkMovement = check.options({});
/** @internal */
export const checkPrepareOptions = check.options({ areaCosts, memoryBudget: check.atLeast(0) });
/** @internal */
export const checkRouteOptions = (layout: Layout) => check.options(ofRoute(layout));
/** @internal */
export const checkSearchOptions = (layout: Layout) =>
  check.options({ ...ofRoute(layout), budget: check.atLeast(1) });
/** @internal */
export const checkFieldOptions = (layout: Layout) =>
  check.options({ ...ofQuery(layout), toward: sources(layout), outwardFrom: sources(layout) });
