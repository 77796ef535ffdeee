import { expect, test } from "./page";

const [ROUTE, WALL] = ["#1467d6", "#2b3040"];

test("opens solved, and plays, pauses, steps and skips the search", async ({ app, page }) => {
  await expect(app.figure("Cost")).toHaveText("43");
  await expect(app.figure("Time")).toHaveText(/^[\d.]+ [µm]s$/);
  const all = await app.figure("Visited").innerText();
  const at = await app.cells(36, 24);
  await expect.poll(() => app.color(at(29, 5))).toBe(ROUTE);

  await app.control("Playback speed").selectOption("0.1×");
  await app.press("Play");
  await expect(app.figure("Visited")).toHaveText(/^[1-9]\d?$/);
  await page.keyboard.press("Space");
  const paused = Number(await app.figure("Visited").innerText());
  await app.press("Step forward");
  await expect(app.figure("Visited")).toHaveText(String(paused + 1));
  await expect(app.figure("Cost")).toHaveText("–");
  expect(await app.color(at(29, 5))).not.toBe(ROUTE);

  await app.press("Skip to the end");
  await expect(app.figure("Visited")).toHaveText(all);
});

test("the route follows walls as they are drawn, undone and redone", async ({ app, page }) => {
  const at = await app.openGround();
  await app.drag([at(3, 0), at(3, 3)], { hold: true });
  await expect(app.figure("Cost")).toHaveText("10");
  await page.mouse.move(at(3, 4).x, at(3, 4).y);
  await page.mouse.up();
  await expect(page.getByText("No route.")).toBeVisible();
  await expect.poll(() => app.color(at(3, 1))).toBe(WALL);

  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.figure("Cost")).toHaveText("6");
  await app.press("Redo");
  await page.getByText("More options").click();
  await page.getByLabel("Go as close as possible").check();
  await expect(app.figure("Cost")).toHaveText("2");

  await app.drag([at(3, 1)]);
  await expect(app.figure("Cost")).toHaveText("8");
});

test("terrain, portals, the eraser and dragged ends change the cost", async ({ app }) => {
  const at = await app.openGround();
  await app.press("Terrain");
  await app.drag([at(3, 0), at(3, 4)]);
  await expect(app.figure("Cost")).toHaveText("10");
  await app.press("Portal");
  await app.drag([at(1, 2)]);
  await app.drag([at(5, 2)]);
  await expect(app.figure("Cost")).toHaveText("3");
  await app.press("Erase");
  await app.drag([at(1, 2), at(3, 2)]);
  await expect(app.figure("Cost")).toHaveText("6");
  await app.drag([at(6, 2), at(2, 0)]);
  await expect(app.figure("Cost")).toHaveText("4");
  await app.drag([at(0, 2), at(0, 0)]);
  await expect(app.figure("Cost")).toHaveText("2");
});

test("the keyboard alone draws and moves the ends", async ({ app, page }) => {
  await app.openGround();
  for (const key of [
    "ArrowRight",
    "Enter",
    "Shift+ArrowUp",
    "Shift+ArrowUp",
    "ArrowRight",
    "e",
    "Enter",
  ]) {
    await page.keyboard.press(key);
  }
  await expect(app.figure("Cost")).toHaveText("6");
  const { walls, ends } = (await app.contents()).maze.map;
  expect(walls).toEqual([".#.....", ".#.....", ".#.....", ".......", "......."]);
  expect(ends).toEqual([{ x: 2, y: 0 }]);
});

test("diagonals and hexagons change the moves", async ({ app }) => {
  await app.paste("S....\n.....\n.....\n.....\n....E");
  await expect(app.figure("Cost")).toHaveText("8");
  await app.control("Diagonals").selectOption("always");
  await expect(app.figure("Cost")).toHaveText("5.66");
  await app.control("Cells").selectOption("odd-r");
  await expect(app.figure("Cost")).toHaveText("6");

  // The right edge of the shoved cell 2,1 lies where the square 3,1 would.
  const pitch = Math.sqrt(3) / 2;
  const at = await app.cells(5.5, 5 * pitch);
  await app.drag([at(2.9, 1.5 * pitch - 0.5)]);
  expect((await app.contents()).maze.map.walls[1]).toBe("..#..");
});

test("compares two methods, and says why one cannot run", async ({ app, page }) => {
  await app.show("Compare");
  await expect(app.figure("Cost", 1)).toHaveText("43");
  const visited = async (pane) => Number(await app.figure("Visited", pane).innerText());
  expect(await visited(0)).toBeLessThan(await visited(1));

  await app.control("Diagonals").selectOption("always");
  await expect(page.getByRole("region", { name: "Breadth-first" })).toContainText("Diagonals");
  await app.press("Turn off “Diagonals”");
  await expect(app.figure("Cost", 1)).toHaveText("43");
});

test("shows a field, a view and a crowd", async ({ app, page }) => {
  const at = await app.openGround();
  await app.show("Field");
  await expect(app.figure("Reached")).toHaveText("35");
  await expect(app.figure("Farthest")).toHaveText("8");

  await app.show("Crowd");
  await app.control("Units").fill("2");
  await expect(app.figure("Units")).toHaveText("2");
  await app.control("Step").fill("1");
  await expect(app.figure("Moving")).toHaveText("2");
  await expect.poll(() => app.color(at(1, 2))).toBe("#0fae7b");

  await app.show("Sight");
  await expect(app.figure("Cells seen")).toHaveText("35");
  await page.getByLabel("Limit the distance").check();
  await app.control("Radius").fill("1");
  await expect(app.figure("Cells seen")).toHaveText("4");
});

test("generates a large maze, pans and zooms on it, and cancels long work", async ({
  app,
  page,
}) => {
  await app.control("Style").selectOption("perfect");
  for (const side of ["Width", "Height"]) await app.control(side).fill("1024");
  await app.press("Generate");
  await expect(app.figure("Cost")).toHaveText(/^\d+,\d{3}$/);

  // The start stays under the wheel, and then goes where the map is dragged.
  const start = (await app.cells(1024, 1024))(1, 1);
  await page.mouse.move(start.x, start.y);
  await page.mouse.wheel(0, -100);
  await page.mouse.down({ button: "middle" });
  await page.mouse.move(start.x + 100, start.y + 50);
  await page.mouse.up({ button: "middle" });
  await expect.poll(() => app.color({ x: start.x + 105, y: start.y + 50 })).toBe("#0fae7b");

  await app.show("Crowd");
  await app.control("Units").fill("1000");
  await app.press("Cancel");
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await app.press("Courtyard");
  await app.show("Route");
  await expect(app.figure("Cost")).toHaveText("43");
});
