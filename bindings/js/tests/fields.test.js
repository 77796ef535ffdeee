import assert from "node:assert/strict";
import { test } from "node:test";

import { Crowd, Maze } from "gridtrail";

import { at, chance, costsOf } from "./helpers.js";

test("a field gives distances and steps, either way", () => {
  const maze = new Maze({ costs: costsOf("5..", ".#.") });
  const toward = maze.field({ toward: at(0, 0) });
  assert.deepEqual([...toward.reached.indexes], [0, 1, 2, 3, 5]);
  assert.deepEqual([...toward.distances], [0, 5, 6, 5, 7]);
  assert.deepEqual([...maze.field({ outwardFrom: at(0, 0) }).distances], [0, 1, 2, 1, 3]);
  const all = (point) =>
    ["distance", "nextToward", "stepToward", "stepAway"].map((ask) => toward[ask](point));
  assert.deepEqual(all(at(2, 0)), [6, at(1, 0), "left", "down"]);
  assert.deepEqual(all(at(0, 0)).slice(0, 3), [0, null, null]);
  for (const point of [at(1, 1), at(3, 0), at(-1, 1), at(0, 2)]) {
    assert.deepEqual(all(point), [null, null, null, null]);
  }
});

test("a field's options", () => {
  const maze = new Maze({ costs: costsOf("....#") });
  const distances = (options) => [...maze.field(options).distances];
  assert.deepEqual(distances({ outwardFrom: at(0, 0), range: 1 }), [0, 1]);
  assert.deepEqual(
    distances({ outwardFrom: [at(0, 0), { ...at(3, 0), value: -2 }] }),
    [0, 0, -1, -2],
  );
  assert.deepEqual(distances({ outwardFrom: at(4, 0), blockedSources: true }), [4, 3, 2, 1, 0]);
  const open = new Maze({ width: 300, height: 200 });
  const field = open.field({ toward: at(150, 0), diagonals: "always", diagonalCost: 1 });
  for (const point of field.reached) {
    assert.equal(field.distance(point), Math.max(Math.abs(point.x - 150), point.y));
  }
  assert.deepEqual([field.reached.length, field.stepToward(at(151, 1))], [60000, "up-left"]);
});

test("a repaired field is a new one, however many are kept, and is unchanged until then", () => {
  const next = chance(5);
  const [width, height] = [40, 30];
  const maze = new Maze({
    costs: Array.from({ length: width * height }, () => 1 + next(5)),
    width,
  });
  const anywhere = () => at(next(width), next(height));
  // These are more than the allowance holds at first, so some are evicted.
  const asked = Array.from({ length: 300 }, (_, index) => ({
    [index % 2 ? "toward" : "outwardFrom"]: anywhere(),
    blockedSources: true,
    range: 5 + next(30),
  }));
  const fields = asked.map((options) => maze.field(options));
  const columns = (field) => [field.reached.indexes, field.distances];
  const probes = Array.from({ length: 30 }, anywhere);
  const steps = (field) =>
    probes.map((point) =>
      ["distance", "nextToward", "stepToward", "stepAway"].map((ask) => field[ask](point)),
    );
  const first = maze.field({ toward: at(20, 15) });
  const before = steps(first);
  for (let round = 0; round < 3; round++) {
    maze.setWall(Array.from({ length: 40 }, anywhere), round < 2);
    maze.setCost(anywhere(), 0.5);
    for (const [index, field] of fields.entries()) {
      field.repair();
      assert.deepEqual(columns(field), columns(maze.field(asked[index])));
    }
  }
  assert.deepEqual(steps(first), before);
});

test("a field whose source is blocked cannot be read until it can be repaired", () => {
  const maze = new Maze({ width: 3, height: 1 });
  const field = maze.field({ toward: at(0, 0) });
  maze.setWall(at(0, 0), true);
  assert.throws(() => field.repair(), /on a wall/);
  assert.throws(() => field.distance(at(2, 0)), /could not be repaired/);
  maze.setWall(at(0, 0), false);
  field.repair();
  assert.equal(field.distance(at(2, 0)), 2);
});

test("sight", () => {
  const maze = new Maze({ costs: costsOf("...#..") });
  const view = maze.fieldOfView(at(1, 0));
  assert.deepEqual([...view], [at(0, 0), at(1, 0), at(2, 0), at(3, 0)]);
  assert.deepEqual([view.contains(at(3, 0)), view.contains(at(-4, 1))], [true, false]);
  assert.equal(maze.fieldOfView(at(1, 0), 1).length, 3);
  const sees = (x) => maze.lineOfSight(at(0, 0), at(x, 0));
  assert.deepEqual([sees(2), sees(4)], [true, false]);
});

test("solid corners stop sight, and its radius counts hexagons", () => {
  const maze = new Maze({ costs: costsOf(".#.", "#..") });
  for (const solidCorners of [false, true]) {
    const view = maze.fieldOfView(at(0, 0), Infinity, { solidCorners });
    assert.equal(view.contains(at(1, 1)), !solidCorners);
    assert.equal(maze.lineOfSight(at(0, 0), at(1, 1), { solidCorners }), !solidCorners);
  }
  assert.throws(() => maze.lineOfSight(at(0, 0), at(1, 1), { solid: true }), /solidCorners/);
  assert.equal(new Maze({ width: 7, height: 5, hex: "odd-r" }).fieldOfView(at(3, 2), 2).length, 19);
});

test("two units pass each other", () => {
  const crowd = new Crowd({ costs: costsOf(".....", "##.##") }, { seed: 3 });
  const places = [at(0, 0), at(4, 0)];
  const units = places.map((place) => crowd.add(place));
  const goals = places.toReversed();
  units.forEach((unit) => crowd.setGoal(unit, goals[unit]));
  for (let tick = 0; tick < 30; tick++) {
    for (const { unit, from, to } of crowd.tick()) {
      assert.deepEqual(from, places[unit]);
      places[unit] = to;
    }
    assert.notDeepEqual(places[0], places[1]);
  }
  assert.deepEqual(places, goals);
  assert.deepEqual([crowd.position(0), crowd.goal(0)], [goals[0], goals[0]]);
  assert.deepEqual([crowd.status(0), crowd.unitAt(goals[1])], ["arrived", 1]);
  crowd.remove(0);
  crowd.setGoal(1, null);
  assert.deepEqual([crowd.units(), crowd.status(1), crowd.unitAt(goals[0])], [[1], "idle", null]);
});

test("a crowd follows its diagonals and its edits", () => {
  const crowd = new Crowd({ width: 3, height: 3 }, { diagonals: "always" });
  crowd.setCost(at(1, 0), 9);
  crowd.setWall(at(1, 1), true);
  crowd.setGoal(crowd.add(at(0, 0)), at(2, 2));
  assert.deepEqual([crowd.tick()[0].to, crowd.tick()[0].to], [at(0, 1), at(1, 2)]);
});
