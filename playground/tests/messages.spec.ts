// The page says what happened, where it can be read.

import { expect, test } from "./page";

const tiled = (layers, rest = {}) =>
  JSON.stringify({
    ...{ type: "map", orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8 },
    layers: Object.entries(layers).map(([name, data]) => ({
      ...{ type: "tilelayer", width: 3, height: 2, name, data },
    })),
    tilesets: [],
    ...rest,
  });

test("a long notice stays on the screen, and layers are picked from a list", async ({
  app,
  page,
}) => {
  const layers = Array.from({ length: 9 }, (_, i) => [
    `Scenery ${i}`,
    [0, +(i === 8), 0, 0, 0, 1 - +(i === 8)],
  ]);
  await app.drop(`${"a long name ".repeat(20)}.tmj`, tiled(Object.fromEntries(layers)));
  await expect(page.getByRole("alert")).toContainText("Pick the layers that hold the walls.");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
  await app.press("Dismiss");
  await page.getByLabel("Scenery 8").check();
  await expect(app.figure("Cost")).toHaveText("3");
  expect((await app.contents()).maze.map.walls).toEqual([".#.", "..."]);

  await app.drop("costs.csv", "S,9,E\n2,2,2\n");
  await expect(page.getByRole("alert")).toContainText("See “Numbers are costs”, “Walls”,");
});

test("a map is found among its files in any order, and its panel goes with it", async ({
  app,
  page,
}) => {
  const solid = { id: 0, properties: [{ name: "collides", type: "bool", value: true }] };
  const files = {
    "a-tiles.json": JSON.stringify({
      type: "tileset",
      tilewidth: 8,
      tileheight: 8,
      tiles: [solid],
    }),
    "level.json": tiled(
      { Ground: [2, 1, 2, 2, 2, 2] },
      { tilesets: [{ firstgid: 1, source: "a-tiles.json" }] },
    ),
  };
  for (const order of [Object.entries(files), Object.entries(files).reverse()]) {
    await app.open(
      ...order.map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })),
    );
    await expect(page.getByRole("heading", { name: "level.json" })).toBeVisible();
    expect((await app.contents()).maze.map.walls).toEqual([".#.", "..."]);
    await app.press("Generate");
    await expect(page.getByRole("region", { name: "Opened file" })).toHaveCount(0);
  }
});

test("a ROS map asks for its picture, and opens where there is a route", async ({ app, page }) => {
  const yaml = "image: lab.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n";
  await app.drop("lab.yaml", `${yaml}occupied_thresh: 0.65\nfree_thresh: 0.196\n`);
  await expect(page.getByRole("alert")).toContainText("It needs its picture, lab.pgm.");
  const rows = [".#####", "##...#", "##...#", "#####."].join("");
  const pixels = Buffer.from([...rows].map((cell) => (cell === "." ? 254 : 0)));
  await app.drop("lab.pgm", Buffer.concat([Buffer.from("P5\n6 4\n255\n"), pixels]));
  await expect(page.getByText("read as a ROS map")).toBeVisible();
  await expect(app.figure("Cost")).toHaveText("3");
});

test("a crowd says when it is blocked, and goes on from where it is at an edit", async ({
  app,
  page,
}) => {
  const at = await app.openGround();
  await app.show("Crowd");
  await app.control("Units").fill("2");
  await expect(app.figure("Units")).toHaveText("2");
  await app.control("Step").fill("1");
  await app.cells(7, 5);
  // Begun afresh, the units would have no route, and would still be on S and E.
  await app.drag([at(3, 0), at(3, 4)]);
  await expect(page.getByText("Blocked: there is no route for 2 of 2 units.")).toBeHidden();
  await app.press("Skip to the end");
  await expect(page.getByText("Blocked: there is no route for 2 of 2 units.")).toBeVisible();
  await expect.poll(() => app.color(at(1, 2))).toBe("#0fae7b");

  await app.paste("S...E");
  await expect(page.getByText(/Blocked: \d of 2 units cannot get past the others/)).toBeVisible();

  // This jam stands still for a while, and then clears.
  await app.paste("S.#...E\n..#.#..\n....#..");
  await expect(page.getByText("7 × 3 cells")).toBeVisible();
  await app.control("Units").fill("8");
  await expect(app.figure("Units")).toHaveText("8");
  await expect(page.locator(".banner")).toHaveCount(0);
});

test("no banner covers the snake, and a field's digits stand out", async ({ app, page }) => {
  await app.paste("S..\n..E");
  await app.show("Field");
  await expect(app.figure("Farthest")).toHaveText("3");
  const at = await app.cells(3, 2);
  await expect.poll(() => app.colorsAround(at(1, 0))).toContain("#000000");

  await app.press("Snake");
  const board = await page.locator("canvas").boundingBox();
  const status = await page.getByText("Press an arrow key").boundingBox();
  expect(status.y).toBeGreaterThanOrEqual(board.y + board.height - 1);
});

test("the rope's count is never that of other commands", async ({ app, page }) => {
  await app.press("Rope");
  await app.control("Commands").fill("R 20");
  await expect(app.figure("Visited")).toHaveText("12");
  const shown = await app.control("Commands").evaluate(async (box: HTMLTextAreaElement) => {
    box.value = "R 30";
    box.dispatchEvent(new Event("input"));
    // The page has drawn by now, and its worker cannot yet have answered.
    for (let i = 0; i < 9; i++) await Promise.resolve();
    return document.querySelector("dl div:last-child dd").textContent;
  });
  expect(shown).toBe("–");
  await app.control("Commands").selectText();
  await page.evaluate(() => navigator.clipboard.writeText("R 1\n".repeat(600_000)));
  await page.keyboard.press("ControlOrMeta+v");
  await expect(page.getByRole("alert")).toContainText("The limit is 2 MiB");
  await expect(app.control("Commands")).toHaveValue("R 30");
  await expect(app.figure("Visited")).toHaveText("22");
});
