import assert from "node:assert/strict";
import { test } from "node:test";

import { Crowd, Game, generateMaze, Maze } from "gridtrail";
import { readMap } from "gridtrail/formats";

import { at } from "./helpers.js";

test("every way to write a grid gives the same map", () => {
  const want = new Maze({ walls: Uint8Array.of(0, 1, 0, 0, 0, 1), width: 3 }).toMap();
  assert.deepEqual([want.width, want.height, [...want.walls]], [3, 2, [0, 1, 0, 0, 0, 1]]);
  const rows = (...cells) => [cells.slice(0, 3), cells.slice(3)];
  for (const map of [
    { walls: rows(0, 1, 0, 0, 0, 1) },
    { walls: rows(false, true, false, false, false, true) },
    { walls: rows(0, 256, 0, -0, 0, 0.5).map((row) => Float32Array.from(row)) },
    { walls: [0, -1, 0, 0, 0, 9], width: 3, height: 2 },
    { walls: Int32Array.of(7, 0, 65536, 0, 0, 0, 1).subarray(1), width: 3 },
    { costs: rows(1, 0, 1, 1, 1, -1) },
    { costs: Float64Array.of(1, Infinity, 1, 1, 1, 0), width: 3 },
    { costs: rows(1, 0, 1, 1, 1, 1), walls: rows(0, 0, 0, 0, 0, 1) },
  ]) {
    assert.deepEqual(new Maze(map).toMap(), want);
  }
});

test("a maze copies its grid, and leaves it as it was", () => {
  const costs = Float64Array.of(1, 0, 2);
  const maze = new Maze({ costs, width: 3 });
  costs[2] = 5;
  assert.deepEqual([maze.cost(at(2, 0)), [...costs]], [2, [1, 0, 5]]);
});

test("a whole map goes in and comes out", () => {
  const map = {
    width: 3,
    height: 2,
    walls: Uint8Array.of(0, 1, 0, 0, 0, 0),
    costs: Float64Array.of(1, 7, 1, 0.1, 1, 1),
    hex: "even-r",
    wrap: true,
    portals: [{ from: at(0, 0), to: at(2, 1), cost: 2, oneWay: true }],
    thinWalls: [
      { from: at(0, 1), to: at(1, 1), oneWay: false },
      { from: at(2, 1), to: at(1, 1), oneWay: true },
    ],
    start: at(0, 0),
    ends: [at(2, 0), at(0, 1)],
  };
  const maze = new Maze(structuredClone(map));
  const json = (value) => JSON.parse(JSON.stringify(value));
  const out = maze.toMap();
  for (const copy of [
    out,
    maze,
    json(out),
    json({ ...out }),
    json(structuredClone(out)),
    json(maze),
  ]) {
    assert.deepEqual(new Maze(copy).toMap(), map);
  }
  assert.deepEqual([json(out).walls, json(out).costs], [[...map.walls], [...map.costs]]);
});

test("every map that the package gives is written to JSON with arrays", () => {
  const level = new Game({ level: { walls: [[0, 0, 1]] } }).level();
  for (const map of [generateMaze({ width: 101, height: 51 }), readMap("S#\n.E").map, level]) {
    assert.deepEqual(JSON.parse(JSON.stringify(map)).walls, [...map.walls]);
  }
});

test("a maze or a crowd stands for its map, edits and all", () => {
  const maze = new Maze({
    walls: [
      [0, 1, 0],
      [0, 0, 0],
      [0, 0, 0],
    ],
  });
  maze.setWall(at(1, 1), true);
  const crowd = new Crowd(maze);
  crowd.setGoal(crowd.add(at(0, 0)), at(2, 0));
  let ticks = 0;
  while (crowd.tick().length > 0) ticks++;
  assert.equal(ticks, 6);
  assert.equal(new Maze(maze).route(at(0, 0), at(2, 0)).cost, 6);
  assert.equal(new Maze(crowd).route(at(0, 0), at(2, 0)).cost, 6);
  assert.equal(new Game({ level: maze }).isSafe("right"), false);
});

test("a wall keeps the cost that was given under it", () => {
  const maze = new Maze({ walls: [[0, 1, 0]], costs: [[1, 9, 1]] });
  maze.setWall(at(1, 0), false);
  assert.equal(maze.route(at(0, 0), at(2, 0)).cost, 10);
});

test("generated mazes follow their options, and can be solved", () => {
  const walls = (options) => {
    const map = generateMaze({ width: 31, height: 21, ...options });
    assert(new Maze(map).route(map.start, map.ends).found);
    return map.walls.join("");
  };
  const choices = [
    {},
    { seed: 2n ** 63n },
    { spacing: 3 },
    { style: "braided" },
    { style: "rooms" },
    { style: "blocks" },
    { style: "blocks", density: 60 },
  ];
  assert.equal(new Set(choices.map(walls)).size, choices.length);
  assert.equal(walls({ seed: 5 }), walls({ seed: 5n }));
});
