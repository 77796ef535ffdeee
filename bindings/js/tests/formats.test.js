import assert from "node:assert/strict";
import { test } from "node:test";
import { TextDecoder } from "node:util";

import { Maze } from "gridtrail";
import { readMap, writeMap } from "gridtrail/formats";

import { at, bytesOf } from "./helpers.js";

const resolve = (path) => bytesOf(`samples/${path}`);

test("each kind of sample is read", () => {
  const kinds = {
    "maze.txt": "text",
    "maze.csv": "table",
    "maze-classic.json": "classic",
    "yard.map": "moving-ai",
    "level.tmx": "tiled",
    "office.pgm": "picture",
    "office.yaml": "ros",
  };
  for (const [name, kind] of Object.entries(kinds)) {
    const reading = readMap(resolve(name), { resolve });
    assert.equal(reading.kind, kind);
    assert.deepEqual(new Maze(reading.map).toMap(), reading.map);
  }
  const { placement } = readMap(resolve("office.yaml"), { resolve });
  assert.deepEqual([placement.resolution, placement.origin], [0.5, [-1, -0.5, 0]]);
  assert.deepEqual(readMap(resolve("level.tmx")).layers, ["Ground", "Walls", "Things"]);
  assert.equal(readMap(resolve("maze-classic.json")).heuristic, "breadthFirst");
});

test("text, bytes and buffers are the same file", () => {
  const bytes = Uint8Array.from("?S.#\n..E", (letter) => letter.charCodeAt(0));
  const want = readMap("S.#\n..E");
  assert.deepEqual([want.map.start, want.map.ends], [at(0, 0), [at(2, 1)]]);
  assert.deepEqual(readMap(bytes.subarray(1)), want);
  assert.deepEqual(readMap(bytes.buffer.slice(1)), want);
});

test("each option is honoured", () => {
  const walls = (file, options) => readMap(file, options).map.walls.join("");
  assert.equal(walls("0,1\n1,1", { invert: true }), "1000");
  assert.equal(walls("ab\nba", { wall: "a" }), "1001");
  assert.equal(walls("ab\nba", { open: "a" }), "0110");
  assert.equal(walls("P2 2 1 255 100 200\n", { threshold: 220 }), "11");
  assert.deepEqual([...readMap("2,3\n1,4", { costs: true }).map.costs], [2, 3, 1, 4]);
  assert.deepEqual([...readMap("~.\n..", { terrain: "~=6" }).map.costs], [6, 1, 1, 1]);
  const marks = ({ map }) => [map.start, ...map.ends];
  assert.deepEqual(marks(readMap("q.\n.z", { startMark: "q", endMark: "z" })), [
    at(0, 0),
    at(1, 1),
  ]);
  assert.deepEqual(marks(readMap("S.\n.E", { start: at(1, 0), end: at(0, 1) })), [
    at(1, 0),
    at(0, 1),
  ]);
  assert.equal(walls(resolve("level.tmx"), { layer: "Ground" }), "0".repeat(45));
  assert.match(walls(resolve("level.tmx"), { layer: ["Ground", "Walls"] }), /1/);
  const office = (unknown) => walls(resolve("office.yaml"), { resolve, unknown });
  assert.notEqual(office("open"), office("wall"));
  assert.equal(readMap("01\n10", { inputFormat: "text" }).kind, "text");
  assert.throws(() => readMap("a,b\n0,1\n1,0", { noHeader: true }), /"a"/);
  const ring = ".....\n.###.\n.#S#.\n.#E#.\n.###.\n.....";
  assert.notEqual(walls(ring, { margin: "open" }), walls(ring, { margin: "closed" }));
});

test("on a ROS map a clearance may be in metres, and a bare fraction is refused", () => {
  const { map } = readMap(resolve("office.yaml"), { resolve });
  const maze = new Maze(JSON.parse(JSON.stringify(new Maze(map))));
  const fitting = (clearance) =>
    Array.from(map.walls, (_, cell) =>
      maze.fits(at(cell % map.width, Math.floor(cell / map.width)), { clearance }),
    );
  assert.deepEqual(fitting("0.5m"), fitting(1));
  assert.notDeepEqual(fitting("0.5m"), fitting(0));
  assert.throws(() => fitting(0.5), /for metres, give "0.5m"/);
});

test("a ROS map's picture is asked for only within its folder, or under root", () => {
  const yaml = String(resolve("office.yaml")).replace("office.pgm", "../office.pgm");
  const asked = [];
  const files = (path) => (asked.push(path), resolve("office.pgm"));
  assert.throws(() => readMap(yaml, { resolve: files }), /root/);
  assert.deepEqual(asked, []);
  assert.equal(readMap(yaml, { resolve: files, root: ".." }).kind, "ros");
});

test("notes name their options", () => {
  const { notes } = readMap("S.\n.E", { ldtkLevel: "one" });
  const brief = notes.map(({ option, isWarning }) => ({ option, isWarning }));
  assert.deepEqual(brief, [{ option: "ldtkLevel", isWarning: true }]);
});

test("a file that is referred to and cannot be had is named, with the cause", () => {
  const refuse = () => {
    throw new Error("not allowed");
  };
  for (const [resolve, cause] of [
    [undefined, /"office.pgm".*the option resolve/],
    [() => undefined, /"office.pgm".*no such file/],
    [async () => "", /"office.pgm".*must be a Uint8Array/],
    [refuse, /"office.pgm".*not allowed/],
  ]) {
    assert.throws(() => readMap(bytesOf("samples/office.yaml"), { resolve }), cause);
  }
});

test("a map file comes back whole, with its options", () => {
  const file = bytesOf("crates/grid-formats/tests/data/map-file-v1.json");
  const { map, options, kind } = readMap(file);
  assert.deepEqual([kind, options], ["gridtrail", { diagonals: "always", turnCost: 0.5 }]);
  const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
  assert.deepEqual(parsed(writeMap(new Maze(map), options)), parsed(file));

  const areaCosts = { 1: 3, 7: Infinity };
  const again = readMap(writeMap(map, { areaCosts, smooth: false }));
  assert.deepEqual([again.options, again.map.resolution], [{ areaCosts }, 0.05]);
  assert.throws(() => writeMap(map, { turn_cost: 1 }), /"turn_cost" is not an option/);
  assert.throws(() => writeMap(map, { turnCost: Infinity }), /turnCost is Infinity/);
});
