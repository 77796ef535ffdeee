// Each program runs in a process of its own, in one turn of the event loop, where no finalizer runs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { execPath } from "node:process";
import { test } from "node:test";

import { Crowd, Game, generateMaze, Maze, Rope } from "gridtrail";

import { at } from "./helpers.js";

const MB = 2 ** 20;

/** Returns what `program` does. `used()` is the megabytes in use after a collection. */
function run(program, ...flags) {
  const source = `
    import * as gridtrail from "gridtrail";
    const at = ${at};
    const used = () => (gc(), gc(), process.memoryUsage.rss() / ${MB});
    console.log(JSON.stringify((${program})({ ...gridtrail, used })));`;
  const args = ["--expose-gc", ...flags, "--input-type=module", "--eval", source];
  return JSON.parse(execFileSync(execPath, args, { cwd: new URL("..", import.meta.url) }));
}

const capped = (megabytes) => `--wasm-max-mem-pages=${megabytes * 16}`;

test("one loop can drop 2 GB of mazes, and their memory is given back", () => {
  const [megabytes, cost] = run(({ Maze, used }) => {
    const map = { costs: new Float64Array(2 ** 20).fill(2), width: 2 ** 10 };
    const kept = new Maze(map);
    for (let made = 0; made < 2e9; made += map.costs.byteLength) new Maze(map);
    return [used(), kept.route(at(0, 0), at(3, 0)).cost];
  });
  assert(megabytes < 600, `${megabytes} MB are in use`);
  assert.equal(cost, 6);
});

test("small mazes that are kept hold on to few of those that are dropped", () => {
  const [megabytes, costs] = run(({ Maze, used }) => {
    const maps = [2 ** 11, 2 ** 7].map((width) => ({
      costs: new Float64Array(width ** 2).fill(2),
      width,
    }));
    const [kept, before] = [[], used()];
    for (let round = 0; round < 12; round++) {
      kept.push(new Maze({ width: 4, height: 4 }));
      for (const map of maps)
        for (let made = 0; made < 5e7; made += map.costs.byteLength) new Maze(map);
    }
    return [used() - before, kept.map((maze) => maze.route(at(0, 0), at(3, 3)).cost)];
  });
  assert(megabytes < 300, `${megabytes} MB are in use`);
  assert.deepEqual(costs, Array(12).fill(6));
});

test("memory grows in few steps, since each may start a full collection", () => {
  const growths = run(({ Maze }) => {
    const { Instance } = globalThis.WebAssembly;
    const buffers = new Map();
    globalThis.WebAssembly.Instance = function (...args) {
      const instance = new Instance(...args);
      buffers.set(instance.exports.memory, null);
      return instance;
    };
    let growths = 0;
    const count = () =>
      buffers.forEach((last, memory) => {
        if (memory.buffer !== last) growths++;
        buffers.set(memory, memory.buffer);
      });
    // Each takes 32 KB at its first cost, which is long after its arena was chosen.
    const mazes = Array.from({ length: 2000 }, () => new Maze({ width: 64, height: 64 }));
    for (const maze of mazes) count(maze.setCost(at(0, 0), 2));
    for (const maze of mazes) count(new Maze(maze));
    return growths;
  });
  // They take 128 MB, which is 2,000 of the allocator's own steps.
  assert(growths > 0 && growths < 40, `${growths} growths`);
});

test("where no more memories can be had, mazes share one", () => {
  const costs = run(({ Maze }) => {
    const map = { costs: new Float64Array(2 ** 16).fill(2), width: 2 ** 8 };
    const mazes = [new Maze(map)];
    globalThis.WebAssembly.Instance = function () {
      throw new RangeError("could not allocate memory");
    };
    while (mazes.length < 100) mazes.push(new Maze(map));
    return mazes.map((maze) => maze.route(at(0, 0), at(3, 0)).cost);
  });
  assert.deepEqual(costs, Array(100).fill(6));
});

test("paused searches and fields that are dropped take a bounded memory", () => {
  const outcome = run(({ Maze }) => {
    const costs = new Float64Array(512 * 512).map((_, cell) => 1 + (cell % 7));
    const maze = new Maze({ costs, width: 512 });
    const begin = () => maze.search(at(0, 0), at(511, 511), { algorithm: "a-star", budget: 5000 });
    const kept = begin();
    for (let round = 0; round < 300; round++) begin();
    for (let round = 0; round < 60; round++) maze.field({ toward: at(256, 256), range: 500 });
    while (kept.resume() === "paused");
    return [kept.outcome, kept.route.cost === maze.route(at(0, 0), at(511, 511)).cost];
  }, capped(96));
  assert.deepEqual(outcome, ["found", true]);
});

test("an evicted search goes on as if it had been kept, and takes in edits", () => {
  const map = generateMaze({ width: 41, height: 31, style: "braided" });
  const maze = new Maze(map);
  const begin = () => maze.search(map.start, map.ends, { algorithm: "a-star", budget: 20 });
  const finish = (search) => {
    while (search.resume() === "paused");
    return search;
  };
  const whole = finish(begin());
  const [evicted, edited, blocked] = [begin(), begin(), begin()];
  evicted.resume();
  const seen = evicted.explored().indexes;
  for (let round = 0; round < 1000; round++) begin();
  assert.deepEqual([evicted.outcome, evicted.explored().indexes], ["paused", seen]);
  evicted.resume();
  assert(evicted.visited > seen.length);
  assert.deepEqual(finish(evicted).explored().indexes, whole.explored().indexes);
  assert.deepEqual(evicted.route, whole.route);
  maze.setCost(map.ends[0], 50);
  assert.equal(finish(edited).route.cost, whole.route.cost + 49);
  maze.setWall(map.start, true);
  assert.equal(blocked.resume(), "stale");
});

test("running out of memory is an Error, and the maze goes on as it was", () => {
  const results = run(({ Maze }) => {
    const side = 3000;
    const [start, end] = [at(0, 0), at(2, 0)];
    const calls = [
      (maze) => maze.setCost(at(5, 5), 2),
      (maze) => maze.prepare({ diagonals: "always" }),
      (maze) => maze.field({ toward: start }).reached,
      (maze) => maze.fieldOfView(at(9, 9)),
      (maze) => maze.update({ walls: new Uint8Array(side * side).fill(1) }),
      // This one traps while the maze is borrowed for an edit.
      (maze) => maze.update({ costs: new Float64Array(side * side).fill(2) }),
      () => new Maze({ costs: new Float64Array(side * side).fill(2), width: side }),
    ];
    return calls.map((call) => {
      const maze = new Maze({ width: side, height: side });
      maze.setWall(at(1, 0), true);
      try {
        return call(maze);
      } catch (error) {
        maze.setWall(at(1, 1), true);
        const { cost } = maze.route(start, end, { algorithm: "a-star" });
        return [error.name, /not enough memory/.test(error.message), cost];
      }
    });
  }, capped(64));
  assert.deepEqual(results, Array(7).fill(["Error", true, 6]));
});

test("dispose frees at once, twice does no harm, and later use is an error", () => {
  const size = { width: 9, height: 9 };
  const maze = new Maze(size);
  const search = maze.search(at(0, 0), at(8, 8), { algorithm: "a-star", budget: 1 });
  for (const [owner, use] of [
    [maze.field({ toward: at(0, 0) }), (field) => field.distance(at(0, 0))],
    [maze.field({ toward: at(0, 0) }), (field) => field.repair()],
    [maze, () => maze.route(at(0, 0), at(1, 0))],
    [new Crowd(size), (crowd) => crowd.tick()],
    [new Game({ level: size }), (game) => game.score],
    [new Rope(2), (rope) => rope.head],
  ]) {
    use(owner);
    owner[Symbol.dispose]();
    owner.dispose();
    assert.throws(() => use(owner), /has been disposed of/);
  }
  search[Symbol.dispose]();
  assert.equal(search.resume(), "stale");

  const memories = run(({ Maze }) => {
    const { Instance } = globalThis.WebAssembly;
    const map = { costs: new Float64Array(2 ** 16).fill(2), width: 2 ** 8 };
    let count = 0;
    new Maze(map).dispose();
    globalThis.WebAssembly.Instance = function (...args) {
      return (count++, new Instance(...args));
    };
    for (let round = 0; round < 100; round++) new Maze(map).dispose();
    return count;
  });
  assert.equal(memories, 0);
});
