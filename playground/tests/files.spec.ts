import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { writeMap } from "gridtrail/formats";
import { expect, linkTo, test } from "./page";

const sample = (name) => `../samples/${name}`;

test("a file's notes and errors are shown, as text", async ({ app, page }) => {
  const report = page.getByRole("region", { name: "Opened file" });
  await app.drop("gaps.txt", "#.###\n#...#\n###.#\n");
  await expect(report).toContainText("The ends are the two gaps in the outer wall.");
  await expect(app.figure("Cost")).toHaveText("4");

  const name = "<img src=x onerror=alert(1)>.csv";
  await app.drop(name, "S,0,0\n0,<b>x</b>,0\n0,0,E\n");
  await expect(page.getByRole("alert")).toContainText(name);
  await expect(report).toContainText("<b>x</b>");
  await expect(page.locator("main img, main b, [role=alert] img")).toHaveCount(0);
  await expect(app.figure("Cost")).toHaveText("4");
});

test("a file is read again with other options", async ({ app, page }) => {
  await app.drop("costs.csv", "S,9,E\n2,2,2\n");
  await page.getByText("Read it another way").click();
  await page.getByLabel("Numbers are costs").check();
  await expect(app.figure("Cost")).toHaveText("7");
});

test("a map is opened with the files that it refers to", async ({ app, page }) => {
  await app.open(sample("office.yaml"));
  await expect(page.getByRole("alert")).toContainText("office.pgm");
  await app.open(sample("office.pgm"), sample("office.yaml"));
  await expect(page.getByText("8 × 5 cells")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await app.open(sample("level.tmx"));
  await expect(page.getByText("read as a Tiled map")).toBeVisible();
});

test("a saved map comes back whole", async ({ app, page }) => {
  const makers = {
    walls: () => app.press("Courtyard"),
    "terrain and a portal": () => app.press("Valleys"),
    hexagons: () => app.press("Honeycomb"),
    async "thin walls"() {
      await app.paste("o---o---o\n|     G |\no   o---o\n| S |   |\no---o---o\n");
      await expect(app.figure("Cost")).toHaveText(/^2$/);
    },
  };
  for (const [name, make] of Object.entries(makers)) {
    await make();
    const before = await app.contents();
    const saved = await app.download("Save");
    await app.press("Courtyard");
    await app.drop(name, saved);
    await expect(page.getByRole("heading", { name })).toBeVisible();
    expect((await app.contents()).maze.map).toEqual(before.maze.map);
  }
});

test("a map file keeps its options, and the terrain under walls", async ({ app, page }) => {
  const map = {
    walls: [
      [0, 1, 0],
      [0, 0, 0],
    ],
    costs: [
      [1, 7, 1],
      [1, 2, 1],
    ],
    start: { x: 0, y: 0 },
    ends: [{ x: 2, y: 0 }],
  };
  const options = { diagonals: "always", diagonalCost: 1.5, turnCost: 1, smooth: true } as const;
  await app.drop("maze.json", writeMap(map, options));
  await expect(app.figure("Cost")).toHaveText("5.5");
  await expect(app.control("Diagonals")).toHaveValue("always");
  await expect(page.getByText("The file also sets: diagonal cost.")).toBeVisible();
  expect(await app.download("Save")).toEqual(Buffer.from(writeMap(map, options)));
});

// A release saved these files. Never save them again.
test("each kind of map that a release saved opens whole", async ({ app, page }) => {
  const saved = JSON.parse(readFileSync("tests/saved-maps-v1.json", "utf8"));
  for (const { kind, text, map, cost } of saved) {
    await app.drop(kind, text);
    await expect(page.getByRole("heading", { name: kind, exact: true })).toBeVisible();
    await expect(app.figure("Cost")).toHaveText(String(cost));
    expect((await app.contents()).maze.map, kind).toMatchObject(map);
  }
});

test("a picture holds the whole map, once for each pane", async ({ app }) => {
  await app.show("Compare");
  await expect(app.figure("Cost", 1)).toHaveText("43");
  const png = await app.download("Picture");
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([2 * 36 * 32, 24 * 32]);
});

test("the code finds the page's route", async ({ app, page }) => {
  const { maze } = await app.contents();
  const map = {
    ...maze.map,
    walls: ["..#..", "..#..", "..#.."],
    costs: [1, 2, 1, 1, 1, 1, 2.5, 1, 4, 1, 1, 1, 1, 1, 1],
    portals: [{ from: { x: 1, y: 2 }, to: { x: 3, y: 0 }, cost: 2, oneWay: true }],
    thinWalls: [{ from: { x: 0, y: 2 }, to: { x: 1, y: 2 }, oneWay: false }],
    start: { x: 0, y: 1 },
    ends: [
      { x: 4, y: 2 },
      { x: 3, y: 2 },
    ],
  };
  const options = {
    ...maze.options,
    diagonals: "no-corners",
    turnCost: 1,
    allBest: true,
    smooth: true,
  };
  await page.goto(linkTo({ tab: "maze", maze: { map, options } }));
  await expect(app.figure("Cost")).not.toHaveText("43");

  const code = async (language) => {
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await app.press("Code for this route");
    await app.show(language);
    await app.press("Copy");
    await expect.poll(() => app.clipboard()).not.toBe("");
    return app.clipboard();
  };
  expect(await code("Rust")).toMatchSnapshot("route.rs");
  expect(await code("Python")).toMatchSnapshot("route.py");
  const input = await code("JavaScript");
  const printed = execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" });
  const cost = Number(await app.figure("Cost").innerText());
  expect(Number(printed.replace("cost", ""))).toBeCloseTo(cost);
});
