import assert from "node:assert/strict";
import { test } from "node:test";

import { generateMaze, Maze } from "gridtrail";

import { at, casesOf, chance, costsOf } from "./helpers.js";

const mazeOf = (...rows) => new Maze({ costs: costsOf(...rows) });
const assertNear = (got, want, message) => assert(Math.abs(got - want) <= 1e-6 * want, message);

test("the crate's own cases", () => {
  for (const given of casesOf("crates/maze-search/tests/data/routes.json")) {
    const { id, grid, start, end, diagonals, cost, error } = given;
    const find = () => mazeOf(...grid).route(at(...start), at(...end), { diagonals });
    if (error) assert.throws(find, Error, id);
    else if (cost === null) assert.equal(find(), null, id);
    else assertNear(find().cost, cost, id);
  }
});

test("a route is plain data", () => {
  const route = mazeOf("..5", ".#.").route(at(0, 0), at(2, 1));
  const want = { found: true, cost: 7, points: [at(0, 0), at(1, 0), at(2, 0), at(2, 1)] };
  assert.deepEqual(route, want);
  assert.deepEqual(structuredClone(route), want);
  assert.deepEqual(JSON.parse(JSON.stringify(route)), want);
});

test("a route's cells are a typed array, and its points are made once", () => {
  const route = mazeOf("..5", ".#.").route(at(0, 0), at(2, 1));
  assert.deepEqual(route.cells.indexes, Uint32Array.of(0, 1, 2, 5));
  assert(Object.getOwnPropertyDescriptor(route, "points").get);
  assert.deepEqual([...route.cells], route.points);
  route.points.shift();
  route.points = route.points.slice(1);
  assert.deepEqual({ ...route }.points, [at(2, 0), at(2, 1)]);
});

test("fits follows the agent's size and clearance", () => {
  const maze = mazeOf("....", "...#");
  const fits = (x, movement) => maze.fits(at(x, 0), movement);
  assert.deepEqual([fits(3), fits(4), maze.fits(at(3, 1))], [true, false, false]);
  assert.deepEqual([fits(1, { agentSize: 2 }), fits(2, { agentSize: 2 })], [true, false]);
  assert.deepEqual([fits(2, { clearance: 1 }), fits(3, { clearance: 1 })], [true, false]);
});

test("prepare keeps to a budget, and counts what it would need past 32 bits", () => {
  const costs = new Float64Array(64 * 64).map((_, cell) => 1 + (cell % 7));
  const maze = new Maze({ costs, width: 64 });
  const { overBudget } = maze.prepare({ memoryBudget: 0 });
  assert.deepEqual(maze.prepare({ memoryBudget: overBudget }), {
    memory: overBudget,
    overBudget: null,
  });
  const [quarter, whole] = [3200, 6400].map((side) => {
    const vast = new Maze({ width: side, height: side });
    // Costs this far apart need the widest tables.
    vast.setCost([at(1, 1), at(2, 1)], [1e15, 1e-3]);
    return vast.prepare({ diagonals: "always", memoryBudget: 0 }).overBudget;
  });
  assert(whole > 2 ** 32 && Math.abs(whole / quarter - 4) < 0.1, `${quarter} and ${whole} bytes`);
});

test("each option changes the route", () => {
  const maze = mazeOf(".....", ".....", "...#.", "....#");
  const costs = [
    [at(2, 2), {}, 4],
    [at(2, 2), { diagonals: "no-corners" }, 2 * Math.SQRT2],
    [at(2, 2), { diagonals: "always", diagonalCost: 1.5 }, 3],
    [at(2, 2), { turnCost: 0.5 }, 4.5],
    [at(2, 2), { turnCost: 0.5, facing: "up" }, 5],
    [at(2, 2), { via: [at(4, 0)] }, 8],
    [at(2, 2), { within: 3 }, 1],
    [at(2, 2), { maxCost: 3 }, undefined],
    [at(3, 2), { enterBlockedEnd: true }, 5],
    [at(3, 2), { stopBesideEnd: true }, 4],
    [at(3, 2), { enterBlockedEnd: true, stopBesideEnd: true }, 4],
    [[at(4, 2), at(0, 3)], {}, 3],
  ];
  for (const [end, options, cost] of costs) {
    assert.equal(maze.route(at(0, 0), end, options)?.cost, cost, JSON.stringify(options));
  }
  assert.equal(maze.route(at(3, 2), at(0, 0), { leaveBlockedStart: true }).cost, 5);
  assert.throws(() => maze.route(at(0, 0), at(2, 2), { agentSize: 2 }), /size 2 does not fit/);
  assert.throws(() => maze.route(at(0, 0), at(2, 2), { clearance: 1 }), /within the clearance/);
  assert.equal(maze.route(at(0, 0), at(3, 0), { algorithm: "depth-first" }).cost > 3, true);
});

test("closest stops short, and says so", () => {
  const route = mazeOf("..#.").route(at(0, 0), at(3, 0), { closest: true });
  assert.deepEqual(route, { found: false, cost: 1, points: [at(0, 0), at(1, 0)] });
});

test("ties: straight and allBest", () => {
  const maze = new Maze({ width: 9, height: 8 });
  const { points } = maze.route(at(0, 0), at(7, 7), { straight: true });
  assert(points.every(({ x, y }) => Math.abs(x - y) <= 1));
  const { bestCells } = maze.route(at(1, 1), at(2, 2), { allBest: true });
  assert.deepEqual([...bestCells], [at(1, 1), at(2, 1), at(1, 2), at(2, 2)]);
});

test("smoothing keeps waypoints, and a large agent off the walls", () => {
  const open = new Maze({ width: 9, height: 8 });
  const { waypoints, length } = open.route(at(0, 0), at(4, 3), { smooth: true });
  assert.deepEqual([waypoints, length], [[at(0, 0), at(4, 3)], 5]);
  const detour = open.route(at(0, 0), at(4, 3), { smooth: true, via: [at(0, 7)] });
  assert.deepEqual(detour.waypoints, [at(0, 0), at(0, 7), at(4, 3)]);
  open.setWall(at(3, 1), true);
  const legs = (agentSize) => open.route(at(0, 0), at(6, 0), { smooth: true, agentSize }).length;
  assert.deepEqual([legs(1), legs(2) > 7], [6, true]);
});

test("other worlds", () => {
  const costs = costsOf("..#..");
  const cost = (map, start = at(0, 0), end = at(4, 0)) => new Maze(map).route(start, end)?.cost;
  const link = { from: at(1, 0), to: at(3, 0) };
  assert.equal(cost({ costs, wrap: true }), 1);
  assert.equal(cost({ costs, portals: [{ ...link, cost: 5 }] }), 7);
  assert.equal(
    cost({ costs, portals: [{ ...link, oneWay: true }] }, at(4, 0), at(0, 0)),
    undefined,
  );
  assert.equal(cost({ width: 3, height: 3, hex: "odd-r" }, at(0, 0), at(1, 2)), 2);
  const thinWalls = [{ from: at(1, 0), to: at(0, 0), oneWay: true }];
  assert.equal(cost({ width: 5, height: 1, thinWalls }), 4);
  assert.equal(cost({ width: 5, height: 1, thinWalls }, at(4, 0), at(0, 0)), undefined);
});

test("edits", () => {
  const maze = new Maze({ width: 4, height: 1 });
  const [start, end] = [at(0, 0), at(3, 0)];
  maze.setCost(at(1, 0), 2.5);
  assert.deepEqual([maze.cost(at(1, 0)), maze.route(start, end).cost], [2.5, 4.5]);
  maze.setWall(at(1, 0), true);
  assert.deepEqual([maze.isWall(at(1, 0)), maze.connected(start, end)], [true, false]);
  maze.addPortal({ from: start, to: at(2, 0) });
  assert.equal(maze.route(start, end).cost, 2);
  maze.setThinWall({ from: end, to: at(2, 0) }, true);
  assert.equal(maze.route(start, end), null);
  assert.deepEqual([maze.removePortal(start, at(2, 0)), maze.toMap().portals], [true, []]);
});

test("fast searches agree with A*, prepared or not, through edits", () => {
  const next = chance(1);
  for (const diagonals of ["never", "no-corners", "one-corner", "always"]) {
    for (const hasCosts of [false, true]) {
      const map = generateMaze({ width: 70, height: 45, style: "rooms", seed: next(99) });
      if (hasCosts) map.costs = Float64Array.from(map.walls, () => 1 + next(9));
      const [plain, prepared] = [new Maze(map), new Maze(map)];
      assert.equal(prepared.prepare({ diagonals }).overBudget, null);
      for (let trip = 0; trip < 40; trip++) {
        const [start, end, wall] = [0, 1, 2].map(() => at(next(70), next(45)));
        for (const maze of [plain, prepared]) {
          maze.setWall(wall, true);
          maze.setWall(start, false);
          maze.setWall(end, false);
        }
        const want = plain.route(start, end, { diagonals, algorithm: "a-star" });
        for (const maze of [plain, prepared]) {
          const route = maze.route(start, end, { diagonals });
          assertNear(route?.cost ?? 0, want?.cost ?? 0, `${diagonals}, trip ${trip}`);
          assert.deepEqual(route && [route.points[0], route.points.at(-1)], want && [start, end]);
        }
      }
    }
  }
});

test("searches with budgets take turns, and end as one call does", () => {
  const map = generateMaze({ width: 41, height: 31, style: "braided" });
  const maze = new Maze(map);
  const options = { algorithm: "a-star" };
  const whole = maze.search(map.start, map.ends, options);
  const searches = Array.from({ length: 9 }, (_, index) => ({
    search: maze.search(map.start, map.ends, { ...options, budget: 5 + index }),
    seen: [],
  }));
  assert(searches.every(({ search }) => search.outcome === "paused" && search.route === null));
  while (searches.some(({ search, seen }) => seen.length < search.visited)) {
    for (const { search, seen } of searches) {
      seen.push(...search.explored(seen.length));
      maze.route(map.ends[0], map.start);
      search.resume();
    }
  }
  for (const { search, seen } of searches) {
    assert.deepEqual([search.outcome, search.route], ["found", whole.route]);
    assert.deepEqual(seen, [...whole.explored()]);
  }
});

test("a search tells what it explored when there is no route, and when it is stale", () => {
  const maze = mazeOf("....#.");
  const options = { algorithm: "breadth-first" };
  const search = maze.search(at(0, 0), at(5, 0), options);
  assert.deepEqual([search.outcome, search.route, search.visited], ["unreachable", null, 4]);
  const paused = maze.search(at(0, 0), at(3, 0), { ...options, budget: 1 });
  maze.setWall(at(2, 0), true);
  assert.deepEqual([paused.resume(), paused.resume(), paused.route], ["stale", "stale", null]);
});

test("a search that tolerates edits finishes though a cell behind it gets cheaper", () => {
  const [strict, tolerant] = [false, true].map((tolerateEdits) => {
    const maze = mazeOf("..#..", "..#..", "..#..", ".....");
    const options = { algorithm: "a-star", budget: 8, tolerateEdits };
    const search = maze.search(at(0, 0), at(4, 0), options);
    assert.equal(search.outcome, "paused");
    maze.setCost(at(0, 1), 0.5);
    while (search.resume() === "paused");
    return search;
  });
  assert.deepEqual([strict.outcome, tolerant.outcome, tolerant.route.cost], ["stale", "found", 10]);
  const whole = () => mazeOf("..").route(at(0, 0), at(1, 0), { tolerateEdits: true });
  assert.throws(whole, /tolerateEdits/);
});
