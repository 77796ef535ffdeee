// Areas, overlays, edges, floors, wrapping on one axis, and turns.

import assert from "node:assert/strict";
import test from "node:test";

import { Maze, Overlay } from "gridtrail";
import { readMap } from "gridtrail/formats";

import { at, chance, costsOf } from "./helpers.js";

const on = (floor, x, y) => ({ floor, x, y });
const open = (width, height, more = {}) => new Maze({ width, height, ...more });
const copied = (maze) => new Maze(JSON.parse(JSON.stringify(maze)));

test("areas and overlays cost what they would if written in", () => {
  const [width, height, below] = [11, 7, chance(5)];
  const cells = (values) => Array.from({ length: 77 }, () => values[below(values.length)]);
  const [start, end, areaCosts] = [at(0, 0), at(10, 6), { 1: 3, 4: 0.5, 255: Infinity }];
  for (let round = 0; round < 8; round++) {
    const [costs, areas] = [cells([1, 2, 4]), cells([0, 0, 1, 4, 4, 255])];
    const added = cells([0, 0, 0, 0, 2.5, 10, Infinity]);
    areas[0] = areas[76] = added[0] = added[76] = 0;
    const written = costs.map((cost, cell) => cost * (areaCosts[areas[cell]] ?? 1) + added[cell]);
    const wanted = new Maze({ costs: written, width }).field({ outwardFrom: start }).toGrid();

    const maze = copied(new Maze({ costs, areas, width, height }));
    maze.prepare({ areaCosts });
    const listed = added.map((cost, cell) => ({ ...at(cell % 11, Math.floor(cell / 11)), cost }));
    const kept = new Overlay(maze);
    kept.set(listed, added);
    for (const overlay of [added, Float64Array.from(added), listed, kept]) {
      const options = { areaCosts, overlay };
      assert.deepEqual(maze.field({ outwardFrom: start, ...options }).toGrid(), wanted);
      assert.equal(maze.route(start, end, options)?.cost ?? Infinity, wanted[76]);
    }
  }
});

test("a file's areas are kept, and one edit reaches every kind", () => {
  const maze = new Maze(readMap("S~.E", { areas: "~=7" }).map);
  maze.setArea(at(2, 0), 8);
  assert.deepEqual([maze.area(at(1, 0)), [...maze.toMap().areas]], [7, [0, 7, 8, 0]]);
  for (const areaCosts of [{ 7: 3 }, new Map([[7, 3]]), "7=3"]) {
    assert.equal(maze.route(at(0, 0), at(3, 0), { areaCosts }).cost, 5);
  }
  assert(!maze.connected(at(0, 0), at(3, 0), { areaCosts: { 8: Infinity } }));
  for (const area of [-1, 256, 1.5]) {
    assert.throws(() => maze.setArea(at(0, 0), area), /from 0 to 255/);
    assert.throws(() => new Maze({ areas: [[area]] }), /from 0 to 255/);
    assert.throws(() => maze.fits(at(0, 0), { areaCosts: { [area]: 2 } }), /from 0 to 255/);
  }
  assert.throws(() => maze.setArea([at(0, 0), at(4, 0)], 3), /outside/);
  assert.equal(maze.area(at(0, 0)), 0);
});

test("a query keeps its overlay and its area costs as they were", () => {
  const [maze, areaCosts] = [open(3, 1), { 0: 1 }];
  const overlay = new Overlay(maze);
  overlay.set(at(1, 0), 4);
  assert.throws(() => overlay.set([at(0, 0), at(3, 0)], 1), /outside/);
  assert.throws(() => overlay.set([at(0, 0), at(1, 0)], [1, -1]), /from 0/);
  assert.deepEqual([overlay.size, overlay.get(at(1, 0)), overlay.get(at(0, 0))], [1, 4, 0]);
  const field = maze.field({ outwardFrom: at(0, 0), overlay, areaCosts });
  overlay.set(at(1, 0), 7);
  assert.equal(maze.route(at(0, 0), at(2, 0), { overlay }).cost, 9);
  overlay.clear();
  assert.equal(maze.route(at(0, 0), at(2, 0), { overlay }).cost, 2);
  areaCosts[0] = 9;
  field.repair();
  assert.deepEqual([...field.toGrid()], [0, 5, 6]);
  for (const bad of [[{ x: 3, y: 0, cost: 1 }], [at(1, 0)], [[0, -1, 0]], [[0, 0]], {}]) {
    assert.throws(() => maze.route(at(0, 0), at(2, 0), { overlay: bad }), /overlay/);
  }
});

test("edges go one way or both, come in bulk, and survive a copy", () => {
  const maze = open(4, 1, { edges: [{ from: at(0, 0), to: at(1, 0), extra: 2 }] });
  const ends = [at(0, 0), at(3, 0)];
  const bothWays = () => {
    const [there, back] = copied(maze).distances(ends, ends);
    return [there[1], back[0]];
  };
  maze.setEdgeCost({ from: at(1, 0), to: at(2, 0), scale: 0.5, oneWay: true });
  assert.deepEqual([bothWays(), maze.toMap().edges.length], [[4.5, 5], 2]);
  maze.removeEdgeCost({ from: at(1, 0), to: at(0, 0), oneWay: true });
  assert.deepEqual(bothWays(), [4.5, 3]);
  maze.setEdgeCosts("right", { extra: [[0, 1, 2, 99]], scale: 2 });
  assert.throws(() => maze.setEdgeCosts("right", { extra: [5, 5, -1, 0] }), /from \(2, 0\)/);
  assert.throws(() => maze.setEdgeCosts("east", {}), /direction/);
  assert.throws(() => maze.setEdgeCost({ from: at(0, 0), to: at(2, 0) }), /neighbours/);
  assert.deepEqual(bothWays(), [9, 3]);
});

test("a map wraps on either axis, or both", () => {
  const cost = (wrap) => copied(open(8, 4, { wrap })).route(at(0, 0), at(7, 3)).cost;
  assert.deepEqual([false, "x", "y", true].map(cost), [10, 4, 8, 2]);
  assert.throws(() => cost("z"), /wrap/);
});

test("points may name their floor", () => {
  const floors = [{ width: 3, height: 2 }, open(2, 1), open(3, 2)];
  const stairs = [{ from: on(0, 0, 1), to: on(2, 2, 1), cost: 5 }];
  const tower = copied(new Maze({ floors, stairs }));
  assert.deepEqual([tower.floorCount, tower.toMap().thinWalls], [3, []]);
  assert.equal(tower.route(on(0, 2, 0), on(1, 0, 0)), null);
  assert(!tower.lineOfSight(on(0, 2, 0), on(1, 0, 0)));
  tower.setCost([on(2, 2, 0)], 3);
  const overlay = new Overlay(tower);
  overlay.set(on(0, 0, 1), 1);
  const route = tower.route(on(0, 0, 0), on(2, 1, 0), { via: [on(2, 2, 0)], overlay });
  const places = [on(0, 0, 0), on(0, 0, 1), on(2, 2, 1), on(2, 2, 0), on(2, 1, 0)];
  assert.deepEqual([route.cost, route.points.map((point) => tower.floorOf(point))], [11, places]);
  assert(route.cells.contains(on(2, 2, 1)) && !route.cells.contains(on(0, 2, 1)));
  assert.deepEqual(tower.pointOn(2, at(1, 0)), at(7, 0));
  assert.equal(tower.field({ toward: on(2, 0, 1) }).distance(on(0, 0, 0)), 8);

  tower.addStairs({ from: on(0, 2, 0), to: on(1, 0, 0) });
  assert.equal(tower.route(on(0, 2, 0), on(1, 1, 0)).cost, 2);
  for (const outside of [on(3, 0, 0), on(-1, 0, 0), on(0, 3, 0), on(0, -1, 0)]) {
    assert.throws(() => tower.isWall(outside), /floor/);
  }
  assert.throws(() => new Maze({ floors: [] }), /at least one floor/);
  assert.throws(() => new Maze({ floors, wrap: true }), /unknown/);
  assert.throws(() => open(5, 1, { floorCount: 2 }), /equal floors/);
});

test("movement points do not carry over, and a zone of control ends the turn", () => {
  const [maze, start, end] = [new Maze({ costs: costsOf("..3..") }), at(0, 0), at(4, 0)];
  const turns = { movementPoints: 3, zonesOfControl: [at(3, 0)] };
  assert.equal(maze.route(start, end, { movementPoints: 3 }).cost, 8);
  assert.equal(maze.route(start, end, { movementPoints: 3, pointsSpent: 1 }).cost, 7);
  const search = maze.search(start, end, { ...turns, budget: 1 });
  while (search.resume() === "paused");
  assert.equal(search.route.cost, 10);
  const field = maze.field({ outwardFrom: start, range: 9, ...turns });
  assert.deepEqual([...field.distances], [0, 1, 6, 9]);
});

test("no goal may be unreachable", () => {
  const maze = new Maze({ walls: [[0, 1]] });
  for (const goals of [[], at(1, 0)]) {
    assert.throws(() => maze.route(at(0, 0), goals), /end/);
    assert.equal(maze.route(at(0, 0), goals, { allowNoGoal: true }), null);
    assert.equal(maze.field({ toward: goals, allowNoGoal: true }).reached.length, 0);
  }
});

test("a large agent pays for the costliest cell that it covers, whichever way it faces", () => {
  for (const rows of [
    ["....", "..5."],
    [".5..", "...."],
  ]) {
    const [maze, big] = [new Maze({ costs: costsOf(...rows) }), { agentSize: 2 }];
    const ends = rows[1].includes("5") ? [at(0, 0), at(2, 0)] : [at(2, 0), at(0, 0)];
    assert.deepEqual(
      [maze.route(...ends, big).cost, maze.route(ends[1], ends[0], big).cost],
      [10, 6],
    );
  }
});

test("an agent leaves a start that is several cells deep in its clearance", () => {
  const [maze, start, end] = [new Maze({ costs: costsOf("#........") }), at(1, 0), at(7, 0)];
  assert.throws(() => maze.route(start, end, { clearance: 4 }), /clearance/);
  const route = maze.route(start, end, { clearance: 4, leaveBlockedStart: true });
  assert.deepEqual([route.cost, [...route.cells.indexes]], [6, [1, 2, 3, 4, 5, 6, 7]]);
  maze.setWall(at(3, 0), true);
  assert.equal(maze.route(start, at(8, 0), { clearance: 4, leaveBlockedStart: true }), null);
});
