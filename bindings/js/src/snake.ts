// `gridtrail/snake`, which stands in for the npm package `snake`.

import * as check from "./check.js";
import { Engine } from "./engine.js";
import * as generated from "./generated/gridtrail_classic.js";
import type { Native } from "./generated/gridtrail_classic.js";
import type { Point } from "./geometry.js";
import { Rows } from "./grid.js";

export type Heuristic = "breadthFirst" | "depthFirst" | "linear" | "manhattan";

/** Points are `[x, y]`, with `[0, 0]` at the bottom left. */
export interface Problem {
  /** Rows from the top, with 0 open and 1 blocked. */
  maze: readonly ArrayLike<number>[];
  start: readonly number[];
  end: readonly number[];
}

export interface Request extends Problem {
  heuristic: Heuristic;
}

export interface Result {
  msg: string;
  /** 1 if there is a route, and 0 if not. */
  status: 0 | 1;
  /** Milliseconds. */
  elapsed: number;
  numVisited: number;
  route: [number, number][];
  /** The number of cells in the route, which is one more than its moves. */
  cost: number | null;
}

const classics = new Engine(generated);
const checkPair = check.pair("[x, y]");

function checkPoint(value: unknown, name: string): Point {
  const [x, y] = checkPair(value, name);
  return { x, y };
}

function checkRequest<T extends Problem>(request: T | undefined): T {
  return request ?? check.refuse(request, "the request", "{maze, start, end, heuristic}");
}

function withClassic<T>(problem: Problem, name: string, work: (classic: Native.Classic) => T): T {
  const rows = new Rows(problem.maze, "maze").within(classics);
  const walls = rows.walls().map(Math.sign);
  const [start, end] = [checkPoint(problem.start, "start"), checkPoint(problem.end, "end")];
  return classics.run(walls.length, (native) => {
    const classic = new native.Classic(walls, rows.width, start, end, name);
    const result = work(classic);
    classic.free();
    return result;
  });
}

export default class Snake {
  /** The last request, which `paint` draws. */
  opts: Problem | undefined;

  solve(request: Request): Result {
    return this.alternate(request, checkRequest(request).heuristic);
  }

  breadthFirst(problem: Problem): Result {
    return this.alternate(problem, "breadthFirst");
  }

  depthFirst(problem: Problem): Result {
    return this.alternate(problem, "depthFirst");
  }

  /** Solves `problem` by `heuristic`. */
  alternate(problem: Problem, heuristic: Heuristic): Result {
    const began = performance.now();
    const { msg, status, numVisited, route, cost } = withClassic(
      checkRequest(problem),
      check.text(heuristic, "heuristic"),
      (classic) => classic.solve() as Omit<Result, "elapsed">,
    );
    this.opts = problem;
    return { msg, status, elapsed: performance.now() - began, numVisited, route, cost };
  }

  /** Draws the last maze that was solved with the route of `result`, in colour in a terminal. */
  paint(result: Result): this {
    if (!this.opts) throw new Error("there is no maze to paint until one is solved");
    const route = check.list(checkPoint)((result as Result | undefined)?.route, "result.route");
    const { stdout, env } = (globalThis as { process?: Partial<NodeJS.Process> }).process ?? {};
    const isColored = stdout !== undefined && !env?.NO_COLOR;
    const picture = withClassic(this.opts, "linear", (classic) => classic.paint(route, isColored));
    if (stdout) stdout.write(picture);
    else console.log(picture);
    return this;
  }
}
