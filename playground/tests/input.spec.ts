// Keys and the pointer do what the visitor means.

import { expect, test } from "./page";

test("keys go back to the page once a control has been used", async ({ app, page }) => {
  const at = await app.openGround();
  await app.drag([at(3, 2)]);
  await app.pick("Cells", "square");
  await page.keyboard.press("h");
  await expect(page.getByRole("button", { name: "Pan", pressed: true })).toBeVisible();
  await expect(app.control("Cells")).toHaveValue("square");
  await app.pick("Diagonals", "always");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.control("Diagonals")).toHaveValue("never");

  await app.press("Snake");
  await app.control("Rows").click();
  await app.control("Rows").fill("4");
  await page.keyboard.press("Enter");
  await app.pick("Speed", "fast");
  await page.keyboard.press("ArrowUp");
  await expect(page.getByText("The snake hit the edge.")).toBeVisible();
  await expect(app.figure("Moves")).toHaveText("2");
  await expect(app.control("Speed")).toHaveValue("fast");

  // A control that is reached by Tab is still worked by its keys.
  await app.control("Columns").focus();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowUp");
  await expect(app.control("Speed")).toHaveValue("normal");
});

test("Shift and the arrows only build, as one step, from a cursor on the map", async ({
  app,
  page,
}) => {
  const far = await app.cells(36, 24);
  await page.mouse.move(far(30, 20).x, far(30, 20).y);
  await app.paste("S.#..\n....E");
  await expect(app.figure("Cost")).toHaveText("5");
  await page.keyboard.down("Shift");
  for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowRight");
  await page.keyboard.up("Shift");
  expect((await app.contents()).maze.map.walls[0]).toBe(".###.");
  await page.keyboard.press("ControlOrMeta+z");
  expect((await app.contents()).maze.map.walls[0]).toBe("..#..");
});

test("the grip on S gives way to a tap, a portal and a pan", async ({ app }) => {
  await app.paste(
    `${"S".padEnd(60, ".")}\n`.concat(`${".".repeat(60)}\n`.repeat(3), "E".padStart(60, ".")),
  );
  await expect(app.figure("Cost")).toHaveText("63");
  const at = await app.cells(60, 5);
  await app.tap(at(1, 0));
  await app.press("Portal");
  await app.drag([at(0, 0), at(59, 4)]);
  await expect(app.figure("Cost")).toHaveText("1");
  const { map } = (await app.contents()).maze;
  expect([map.start, map.walls[0].slice(0, 3)]).toEqual([{ x: 0, y: 0 }, ".#."]);

  await app.tap(at(20, 2));
  await app.press("Clear");
  await app.tap((await app.cells(60, 5))(30, 2));
  await app.press("Pan");
  await app.drag([at(0, 0), at(9, 3)]);
  expect((await app.contents()).maze.map).toMatchObject({ start: map.start, portals: [] });
});

test("Undo brings its map into view", async ({ app, page }) => {
  await app.openGround();
  await app.press("Valleys");
  const corner = (await app.cells(48, 32))(47, 31);
  await page.mouse.move(corner.x, corner.y);
  for (let i = 0; i < 3; i++) await page.mouse.wheel(0, -120);
  await app.press("Undo");
  const start = (await app.cells(7, 5))(0.3, 2);
  await expect.poll(() => app.color(start)).toBe("#0fae7b");
});
