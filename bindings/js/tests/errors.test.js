import assert from "node:assert/strict";
import { test } from "node:test";

import { Crowd, Game, generateMaze, Maze, Rope, snakeGame, tailVisits } from "gridtrail";
import { readMap, readRecording } from "gridtrail/formats";
import Snake from "gridtrail/snake";

import { at } from "./helpers.js";

const maze = new Maze({ walls: [[0, 0, 1]] });
const [start, end] = [at(0, 0), at(1, 0)];
const route = (options) => maze.route(start, end, options);
const request = { maze: [[0, 0, 1]], start: [0, 0], end: [1, 0], heuristic: "linear" };
const solve = (changes) => new Snake().solve({ ...request, ...changes });
const size = { width: 5, height: 5 };

const REFUSALS = [
  [() => new Maze(), /the map is undefined/],
  [() => new Maze([[0, 1]]), /the map is an array; it must be an object with some of walls, costs/],
  [() => new Maze({}), /needs walls, costs, or a width and a height/],
  [() => new Maze({ wall: [[0]] }), /"wall" is unknown in the map/],
  [() => new Maze({ walls: [] }), /walls has no cells/],
  [() => new Maze({ walls: [[]] }), /0 wide and 1 high is empty/],
  [() => new Maze({ walls: ["..#"] }), /walls\[0\] is "..#"; it must be an array of numbers/],
  [() => new Maze({ walls: [[0, 0], [0]] }), /walls\[1\] has a length of 1, but walls\[0\] has 2/],
  [() => new Maze({ walls: [[0, "1"]] }), /the cell \(1, 0\) of walls is "1"/],
  [() => new Maze({ walls: [new Array(2)] }), /the cell \(0, 0\) of walls is undefined/],
  [() => new Maze({ walls: new Uint8Array(6) }), /needs a width/],
  [() => new Maze({ walls: new Uint8Array(6), width: 4 }), /6 cells, which do not make rows of 4/],
  [() => new Maze({ walls: [[0]], costs: [[1, 1]] }), /costs is 2 × 1, but the map is 1 × 1/],
  [() => new Maze({ walls: [[1, NaN]] }), /\(1, 0\).* is NaN/],
  [() => new Maze({ walls: Float64Array.of(1, NaN), width: 2 }), /\(1, 0\).* is NaN/],
  [() => new Maze({ walls: Array(1e5).fill(Array(1e5)) }), /100000 wide and 100000 high/],
  [() => new Maze({ width: 2 ** 32 + 1, height: 1 }), /width is 4294967297/],
  [() => new Maze({ ...size, hex: "odd" }), /hex is "odd"; it must be one of odd-r/],
  [() => new Maze({ ...size, portals: [{ from: start }] }), /portals\[0\].to is undefined/],
  [() => maze.route([0, 0], end), /start is an array; it must be a point/],
  [() => maze.route(start, [1, 0]), /end\[0\] is 1; it must be a point/],
  [() => maze.route(start, []), /there is no end/],
  [() => maze.route(at(0.5, 0), end), /start.x is 0.5; it must be a whole number/],
  [() => maze.route(start, at(2 ** 32, 0)), /the end \(4294967296, 0\) is outside/],
  [() => maze.route(start, at(2, 0)), /the end \(2, 0\) is on a wall/],
  [
    () => route({ diagonal: "always" }),
    /"diagonal" is not an option; it must be one of .*turnCost.*via$/,
  ],
  [() => route({ diagonals: true }), /diagonals is true; it must be/],
  [() => route({ diagonals: "yes" }), /diagonals is "yes"; it must be one of never, no-corners/],
  [() => route({ closest: "false" }), /closest is "false"; it must be true or false/],
  [() => route({ agentSize: -1 }), /agentSize is -1/],
  [() => route({ turnCost: NaN }), /the turn cost is NaN/],
  [() => route({ budget: 5 }), /"budget" is not an option/],
  [() => route({ algorithm: "linear", diagonals: "always" }), /cannot honour diagonal moves/],
  [() => route({ maxCost: 5n }), /maxCost is 5n; it must be a number/],
  [() => route({ within: [1] }), /within is an array/],
  [() => route({ clearance: "0.2m" }), /no scale in metres/],
  [() => route([]), /the options is an array/],
  [() => maze.fits(start, { closest: true }), /"closest" is not an option/],
  [() => maze.prepare({ memoryBudget: -1 }), /memoryBudget is -1/],
  [() => maze.setWall([0, 0], true), /where\[0\] is 0; it must be a point/],
  [() => maze.setCost([start, end], [1]), /cost has 1 values, for 2 cells/],
  [() => maze.update({}), /needs walls, costs or both/],
  [() => maze.update({ walls: [[0]] }), /walls is 1 × 1, but the map is 3 × 1/],
  [() => new Maze({ ...maze }), /needs walls, costs, or a width and a height/],
  [() => new Maze(structuredClone(maze)), /needs walls, costs, or a width and a height/],
  [() => new Maze({ walls: { 0: 0, 2: 1 }, width: 2 }), /walls is an object/],
  [() => new Maze({ ...size, resolution: 0 }), /resolution is 0/],
  [() => maze.search(start, at(9, 9), { budget: 1 }), /outside/],
  [() => maze.prepare({ turnCost: 1 }), /a turn cost/],
  [() => maze.field({}), /either toward or outwardFrom/],
  [() => maze.fieldOfView(start, -1), /radius/],
  [() => maze.setWall(start), /isWall is undefined/],
  [() => maze.setCost(start, 0), /must be above 0/],
  [() => maze.isWall(at(3, 0)), /outside/],
  [() => generateMaze({ width: 5 }), /height is undefined/],
  [() => generateMaze({ ...size, density: 5 }), /only the style "blocks" has a density/],
  [() => generateMaze({ ...size, seed: -1 }), /seed is -1/],
  [() => new Crowd(size).position(4), /unit 4/],
  [() => snakeGame(2, 2, "RX", []), /'X'/],
  [() => snakeGame(2, 2, "R", [at(0, 1)]), /food\[0\] is an object; it must be \[row, col\]/],
  [() => new Game({ rows: 2, cols: 2, seed: 1, food: [] }), /either food or a seed/],
  [() => new Game({ rows: 2, level: size }), /either rows and cols or a level/],
  [() => new Game({ rows: 2, cols: 2 }).step("U"), /"U"; it must be one of up, down, left, right/],
  [() => tailVisits("R 1\nX 2", 2), /line 2/],
  [() => tailVisits("R 1"), /knots is undefined/],
  [() => new Rope(0), /knots/],
  [() => solve({ heuristic: "astar" }), /astar/],
  [() => solve({ end: [2, 0] }), /the end.*2, 0/],
  [() => solve({ maze: [[0, 0], [0]] }), /maze\[1\] has a length of 1/],
  [() => new Snake().solve(), /the request is undefined/],
  [() => new Snake().paint(solve({})), /no maze to paint/],
  [() => readMap(7), /the file is 7/],
  [() => readMap("S.E", { walls: "#" }), /"walls" is not an option; .* inputFormat, wall, /],
  [() => readMap("S.E", { no_header: true }), /"no_header" is not an option/],
  [() => readMap("S.E", { noHeader: "yes" }), /noHeader is "yes"; it must be a boolean/],
  [() => readMap("S.E", { threshold: 256 }), /threshold is 256; .* from 0 to 255/],
  [() => readMap("S.E", { threshold: NaN }), /threshold is NaN/],
  [() => readMap("S.E", { margin: "wide" }), /margin is "wide"; .*auto, open, closed/],
  [() => readMap("S.E", { wall: () => "#" }), /wall is a function/],
  [() => readMap("0,1\n5,0"), /line 2, column 1.*see the option costs/],
  [() => readRecording('{"version": 9, "rows": 1, "cols": 1, "moves": ""}'), /version/],
];

test("bad input throws an Error that names the cause, and all goes on working", () => {
  for (const [call, message] of REFUSALS) {
    assert.throws(call, (error) => (assert.match(error.message, message), error instanceof Error));
    assert.equal(route().cost, 1);
  }
});

test("errors use nothing up", () => {
  for (let round = 0; round < 20000; round++) {
    assert.throws(() => maze.route(start, at(2, 0)), /on a wall/);
  }
  assert.equal(route().cost, 1);
});
