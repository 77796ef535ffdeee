import assert from "node:assert/strict";
import { test } from "node:test";

import { Crowd, Maze } from "gridtrail";

import { at, chance } from "./helpers.js";

const grids = (engine) => {
  const { walls, costs } = engine.toMap();
  return { walls: [...walls], costs: costs ? [...costs] : Array.from(walls, () => 1) };
};

for (const Engine of [Maze, Crowd]) {
  test(`${Engine.name}: an edit of many cells is that of each in turn`, () => {
    const next = chance(2);
    const engine = new Engine({ width: 7, height: 4 });
    const want = grids(engine);
    for (let round = 0; round < 60; round++) {
      const points = Array.from({ length: next(6) }, () => at(next(7), next(4)));
      const costs = Float32Array.from(points, () => [1, 2.5, 9, Infinity][next(4)]);
      if (round % 3 === 0) engine.setWall(points, round % 2 === 0);
      else engine.setCost(points, round % 3 === 1 ? costs : 4);
      for (const [index, { x, y }] of points.entries()) {
        const cost = round % 3 === 1 ? costs[index] : 4;
        if (round % 3 === 0) want.walls[y * 7 + x] = Number(round % 2 === 0);
        else if (cost === Infinity) want.walls[y * 7 + x] = 1;
        else want.costs[y * 7 + x] = cost;
      }
      assert.deepEqual(grids(engine), want);
    }
  });

  test(`${Engine.name}: an edit that is refused changes nothing`, () => {
    const engine = new Engine({ costs: [[2, 0, 3]] });
    const before = grids(engine);
    assert.throws(() => engine.setWall([at(0, 0), at(3, 0)], true), /\(3, 0\) is outside/);
    assert.throws(() => engine.setWall([at(1, 0), at(0, 1)], false), /\(0, 1\) is outside/);
    assert.throws(() => engine.setCost([at(0, 0), at(0, 0), at(2, 0)], [5, 6, -1]), /above 0/);
    assert.throws(() => engine.update({ costs: [[0, 7, 1e99]] }), /\(2, 0\)/);
    assert.deepEqual(grids(engine), before);
  });

  test(`${Engine.name}: update reads its grids as a new map does`, () => {
    const engine = new Engine({ costs: [[2, 0, 3, 4]] });
    engine.update({ walls: Uint8Array.of(1, 0, 0, 0) });
    assert.deepEqual(grids(engine), { walls: [1, 0, 0, 0], costs: [2, 1, 3, 4] });
    engine.update({ costs: [[5, 1, -1, Infinity]] });
    assert.deepEqual(grids(engine), { walls: [0, 0, 1, 1], costs: [5, 1, 3, 4] });
    engine.update({ walls: [[0, 1, 0, 0]], costs: [[0, 9, 1, 1]] });
    assert.deepEqual(grids(engine), { walls: [1, 1, 0, 0], costs: [5, 9, 1, 1] });
  });
}

test("an update that changes nothing is no edit, and Cells are a list of points", () => {
  const maze = new Maze({ width: 9, height: 1 });
  const search = maze.search(at(0, 0), at(8, 0), { algorithm: "breadth-first", budget: 1 });
  maze.update({ costs: new Uint8Array(9).fill(1) });
  assert.equal(search.resume(), "paused");
  maze.setCost(maze.route(at(2, 0), at(4, 0)).cells, 3);
  assert.equal(maze.route(at(0, 0), at(8, 0)).cost, 14);
});

test("no wall of many falls if one would fall on a unit, and a crowd takes a portal", () => {
  const crowd = new Crowd({ walls: [[0, 0, 1, 0]] });
  crowd.setGoal(crowd.add(at(0, 0)), at(3, 0));
  assert.throws(() => crowd.setWall([at(1, 0), at(0, 0)], true), /unit 0/);
  assert.equal(crowd.isWall(at(1, 0)), false);
  crowd.addPortal({ from: at(0, 0), to: at(3, 0) });
  assert.deepEqual(crowd.tick()[0].to, at(3, 0));
});
