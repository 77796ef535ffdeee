import assert from "node:assert/strict";
import { test } from "node:test";

import { Maze } from "gridtrail";

import { at, bytesOf } from "./helpers.js";

const SNAPSHOT = "crates/maze-search/tests/search/snapshots/search__lockstep__game.snap";
const POINTS = Array.from({ length: 150 }, (_, y) =>
  Array.from({ length: 200 }, (_, x) => at(x, y)),
);

const gridOf = (value) => POINTS.map((row) => row.map(value));
const checksum = (points) =>
  points.reduce((sum, { x, y }) => (sum * 31 + y * 200 + x) % 1000003, 0);

/** The game of `lockstep.rs`, which wrote the snapshot natively. */
function play(movement) {
  const hill = ({ x, y }) => Math.floor(x / 7) * 5 + Math.floor(y / 9) * 3 + ((x * y) % 3);
  const maze = new Maze({
    costs: gridOf((point) => 1 + (hill(point) % 6)),
    heights: gridOf(({ x, y }) => ((x * 7 + y * y) % 11) / 9),
  });
  const results = [];
  for (let tick = 0; tick < 8; tick++) {
    if (tick === 3) maze.prepare(movement);
    maze.setCost(at(20 + tick * 9, 60), 1);
    maze.setWall(at(100, 30 + tick * 7), true);
    const route = maze.route(at(tick * 13, 7), at(199 - tick * 5, 149 - tick * 11), movement);
    results.push([route.cost, checksum(route.points)]);
  }
  const field = maze.field({ toward: [at(5, 5)], ...movement });
  const total = POINTS.flat().reduce((sum, point) => sum + (field.distance(point) ?? 0), 0);
  const steps = POINTS.flat().flatMap((point) => field.nextToward(point) ?? []);
  return [...results, [total, checksum(steps)]];
}

test("WebAssembly gives the native build's routes and fields, to the last bit", () => {
  const lines = String(bytesOf(SNAPSHOT)).split("---").at(-1).trim().split("\n");
  const hiker = { diagonals: "always", stepCost: "mean", slope: "tobler" };
  assert.deepEqual(
    [{}, { diagonals: "no-corners" }, hiker].flatMap(play),
    lines.map((line) => line.split(" ").map(Number)),
  );
});
