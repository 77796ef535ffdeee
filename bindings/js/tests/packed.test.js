// The packed package, as a new project outside the repository finds it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { env, execPath } from "node:process";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { bytesOf } from "./helpers.js";

// A little above its size, so that growth is noticed.
const MOST_GZIPPED_BYTES = 400_000;

const project = mkdtempSync(join(tmpdir(), "gridtrail-"));
const options = { cwd: project, encoding: "utf8", env: { ...env, NO_COLOR: "", FORCE_COLOR: "0" } };
const run = (program, ...args) => execFileSync(program, args, options);

function write(name, text) {
  writeFileSync(join(project, name), text);
  return name;
}

/** Each block of JavaScript in the manual and the README, with what its comments say it prints. */
function examples() {
  const pages = ["README.md", "docs/javascript.md", "bindings/js/README.md"]
    .map(bytesOf)
    .join("\n");
  return [...pages.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => ({
    code,
    printed: [...code.matchAll(/^ *console\.log\(.*; \/\/ (.*\n)/gm)].map(([, line]) => line),
    isModule: /^import /m.test(code),
  }));
}

before(() => {
  assert(env.GRIDTRAIL_PACKED, "run these tests with `cargo xtask js`");
  write("package.json", "{}");
  run("npm", "install", "--offline", "--no-audit", env.GRIDTRAIL_PACKED);
  cpSync(new URL("../../../samples", import.meta.url), join(project, "samples"), {
    recursive: true,
  });
});

after(() => rmSync(project, { recursive: true }));

test("the manual's examples print what they say", () => {
  assert(examples().length >= 10);
  for (const [index, { code, printed, isModule }] of examples().entries()) {
    const output = run(execPath, write(`example${index}.${isModule ? "mjs" : "cjs"}`, code));
    const beforePainting = output.split("\x1b")[0];
    assert.equal(beforePainting, printed.join(""));
  }
});

test("require gives what import gives", () => {
  const program = `
    for (const name of ["gridtrail", "gridtrail/formats"]) {
      import(name).then((module) => {
        require("assert").deepEqual(Object.keys(require(name)).sort(), Object.keys(module));
      });
    }
    const { map } = require("gridtrail/formats").readMap("S..E");
    console.log(new (require("gridtrail").Maze)(map).route(map.start, map.ends).cost);`;
  assert.equal(run(execPath, write("both.cjs", program)), "3\n");
});

test("strict TypeScript takes right calls and refuses wrong ones, in either kind of module", () => {
  const program = `
    import { Game, Maze, type Route } from "gridtrail";
    import { readMap, readRecording } from "gridtrail/formats";
    import Snake from "gridtrail/snake";
    const maze = new Maze(readMap("S.E").map);
    const route: Route | null = maze.route({ x: 0, y: 0 }, { x: 1, y: 0 }, { diagonals: "always" });
    // @ts-expect-error
    maze.route({ x: 0, y: 0 }, { x: 1, y: 0 }, { diagonals: "sometimes" });
    new Game(readRecording("").options).step("up");
    const snake: Snake = new Snake();
    snake.paint(snake.solve({ maze: [[0]], start: [0, 0], end: [0, 0], heuristic: "linear" }));
    // @ts-expect-error
    snake.solve({ maze: [[0]] });`;
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const files = [write("types.mts", program), write("types.cts", program)];
  run(execPath, tsc, "--strict", "--noEmit", "--module", "node16", "--lib", "es2022", ...files);
});

test("the core is small, and a browser needs nothing else for it", (context) => {
  const read = (name) => readFileSync(join(project, "node_modules/gridtrail/dist/esm", name));
  const files = ["index.js", "core.js"].map(read);
  const imported = [...files.join("\n").matchAll(/^import .*"(.*)";$/gm)].map(([, name]) => name);
  assert.deepEqual(new Set(imported), new Set(["./core.js"]));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  context.diagnostic(`${bytes} bytes gzipped`);
  assert(bytes <= MOST_GZIPPED_BYTES, `it is ${bytes} bytes gzipped`);
});
