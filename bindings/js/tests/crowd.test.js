import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Crowd } from "gridtrail";

import { at } from "./helpers.js";

const TANK = { agentSize: 2, areaCosts: { 5: Infinity } };

function army() {
  const options = { diagonals: "no-corners", areaCosts: { 6: Infinity }, seed: 3, budget: 60 };
  const crowd = new Crowd({ width: 14, height: 9 }, options);
  crowd.setArea(
    Array.from({ length: 6 }, (_, y) => at(7, y)),
    5,
  );
  crowd.prepare(TANK);
  crowd.setGoal(crowd.add(at(2, 0), TANK), at(11, 0));
  crowd.hold(crowd.add(at(9, 4)), true);
  for (let y = 0; y < 9; y++) crowd.setGoal(crowd.add(at(0, y)), at(12, 4));
  crowd.tick();
  return crowd;
}

test("a large unit keeps off its areas, and a held one stays", () => {
  const [crowd, rows] = [army(), []];
  assert.deepEqual([crowd.status(1), crowd.status(10), crowd.budget], ["held", "waiting", 60]);
  crowd.budget = Infinity;
  for (let tick = 0; tick < 80; tick++) {
    crowd.tick();
    const { x, y } = crowd.position(0);
    if (x === 6 || x === 7) rows.push(y);
    assert.equal(crowd.unitAt(at(x + 1, y + 1)), 0);
    const each = crowd.units().map((unit) => crowd.position(unit));
    assert.deepEqual(
      [...crowd.positions()],
      each.flatMap((point) => [point.x, point.y]),
    );
  }
  assert.deepEqual(
    [Math.min(...rows), crowd.position(0), crowd.position(1)],
    [6, at(11, 0), at(9, 4)],
  );
});

test("a crowd that has been through JSON has the same future, and the same options", () => {
  const crowd = army();
  let twin;
  for (let tick = 0; tick < 40; tick++) {
    if (tick % 7 === 0) twin = Crowd.restore(JSON.parse(JSON.stringify(crowd.save())));
    for (const each of [crowd, twin]) {
      each.setCost(at(5, tick % 9), 1 + tick / 3);
      if (tick === 9) each.setGoal(each.add(at(12, 8)), at(0, 0));
    }
    assert.deepEqual(twin.tick(), crowd.tick());
  }
  assert.deepEqual(twin.save(), crowd.save());
  twin.setArea(at(13, 8), 6);
  assert.throws(() => twin.add(at(13, 8)), /cannot stand/);
});

test("version 1 opens, and damage is an error", () => {
  const saved = JSON.parse(readFileSync(new URL("crowd-v1.json", import.meta.url), "utf8"));
  const crowd = Crowd.restore(saved);
  assert.deepEqual([crowd.status(1), crowd.budget, crowd.units().length], ["held", 60, 11]);
  crowd.budget = null;
  for (let tick = 0; tick < 80; tick++) crowd.tick();
  assert.deepEqual(crowd.position(0), at(11, 0));
  assert.throws(() => Crowd.restore({ ...saved, state: saved.state.slice(0, 80) }), /damaged/);
  assert.throws(() => Crowd.restore({ ...saved, width: 3 }), /damaged/);
  assert.throws(() => Crowd.restore({ ...saved, version: 2 }), /version 1/);
});

test("a crowd takes one-way walls and edge costs, and no edit buries a unit", () => {
  const crowd = new Crowd({ width: 3, height: 3 }, { areaCosts: { 5: Infinity } });
  crowd.setGoal(crowd.add(at(0, 0)), at(1, 0));
  assert.throws(() => crowd.setArea([at(1, 0), at(0, 0)], 5), /unit 0/);
  assert.throws(() => crowd.setHeight([at(1, 0), at(0, 0)], NaN), /unit 0/);
  crowd.setThinWall({ from: at(0, 0), to: at(1, 0), oneWay: true }, true);
  crowd.setEdgeCost({ from: at(0, 1), to: at(1, 1), extra: 9 });
  const path = Array.from({ length: 5 }, () => crowd.tick()[0].to);
  assert.deepEqual(path, [at(0, 1), at(0, 2), at(1, 2), at(1, 1), at(1, 0)]);
  assert.throws(() => crowd.add(at(0, 0), { turnCost: 1 }), /cannot have a turn cost/);
  assert.throws(() => crowd.add(at(0, 0), { areaCosts: { 256: 1 } }), /areaCosts/);
  crowd.removeEdgeCost({ from: at(0, 1), to: at(1, 1) });
  crowd.setGoal(crowd.add(at(0, 1)), at(1, 1));
  assert.deepEqual(crowd.tick()[0].to, at(1, 1));
});
