// The packed package, as a new project outside the repository finds it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { env, execPath } from "node:process";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { bytesOf } from "./helpers.js";

const MOST_GZIPPED_BYTES = 250_000;
/** A crowd holds all of the search, and adds its own steering and saving. */
const CROWD_BYTES = 50_000;

const project = mkdtempSync(join(tmpdir(), "gridtrail-"));
const options = { cwd: project, encoding: "utf8", env: { ...env, NO_COLOR: "", FORCE_COLOR: "0" } };
const run = (program, ...args) => execFileSync(program, args, options);

function write(name, text) {
  writeFileSync(join(project, name), text);
  return name;
}

/** Each block of JavaScript in the manual and the README, with what its comments say it prints. */
function examples() {
  const pages = ["README.md", "docs/javascript.md", "docs/unit-costs.md", "bindings/js/README.md"]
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
    // @ts-expect-error
    readMap("S.E", { margin: "wide" });
    readMap("S.E", { inputFormat: "text", threshold: 9, layer: ["Walls"], noHeader: true });
    const cells: Uint32Array | undefined = route?.cells.indexes;
    new Maze(maze).field({ toward: [], clearance: "0.2m", range: 3 })[Symbol.dispose]();
    new Game(readRecording("").options).step("up");
    const snake: Snake = new Snake();
    snake.paint(snake.solve({ maze: [[0]], start: [0, 0], end: [0, 0], heuristic: "linear" }));
    // @ts-expect-error
    snake.solve({ maze: [[0]] });`;
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const files = [write("types.mts", program), write("types.cts", program)];
  const check = (...args) => run(execPath, tsc, "--strict", "--noEmit", "--lib", "es2022", ...args);
  check("--module", "node16", ...files);
  // Before TypeScript 6, `module: commonjs` implied this resolution, which knows nothing of `exports`.
  const classic = ["--moduleResolution", "node10", "--ignoreDeprecations", "6.0"];
  check("--module", "commonjs", ...classic, write("types.ts", program));
});

/** A page's bundle, which runs with nothing else, and its gzipped size. */
function bundle(name, from, call) {
  const page = write("page.js", `import { ${name} } from "${from}"; console.log(${call});`);
  const settings = { entryPoints: [page], absWorkingDir: project, bundle: true, minify: true };
  const [{ text }] = buildSync({ ...settings, write: false }).outputFiles;
  return { printed: run(execPath, write("bundle.cjs", text)), bytes: gzipSync(text).length };
}

test("a page pays only for the engines that it imports", (context) => {
  const [start, size] = ["{ x: 0, y: 0 }", "{ width: 3, height: 1 }"];
  for (const [name, call, printed, most] of [
    ["Maze", `new Maze(${size}).route(${start}, { x: 2, y: 0 }).cost`, "2", MOST_GZIPPED_BYTES],
    ["Crowd", `new Crowd(${size}).add(${start})`, "0", MOST_GZIPPED_BYTES + CROWD_BYTES],
    ["Game", `new Game({ rows: 2, cols: 3 }).isSafe("down")`, "true", 100_000],
    ["tailVisits", `tailVisits("R 4", 2)`, "4", 100_000],
  ]) {
    const page = bundle(name, "gridtrail", call);
    context.diagnostic(`${name}: ${page.bytes} bytes gzipped`);
    assert.equal(page.printed.trim(), printed);
    assert(page.bytes <= most, `${name} is ${page.bytes} bytes gzipped`);
  }
});

test("with no bundler, the files import only one another", () => {
  const folder = join(project, "node_modules/gridtrail/dist/esm");
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".js"));
  const text = files.map((name) => readFileSync(join(folder, name))).join("\n");
  const imported = [...text.matchAll(/ from "(.*)";$/gm)].map(([, name]) => name);
  assert(imported.includes("./generated/gridtrail_maze.js"));
  assert.deepEqual(
    imported.filter((name) => !files.includes(name.slice(2))),
    [],
  );
});
