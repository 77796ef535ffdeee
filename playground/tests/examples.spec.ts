// Each example shows what it is there for, and is saved and linked whole.

import { Maze } from "gridtrail";
import { readMap } from "gridtrail/formats";
import { expect, linkTo, test } from "./page";

const costOf = async (app, pane = 0) => {
  await expect(app.figure("Cost", pane)).toHaveText(/\d/);
  return Number(await app.figure("Cost", pane).innerText());
};

test("two kinds of unit cross the river in their own ways", async ({ app, page }) => {
  await app.press("River");
  await expect(page.getByRole("region", { name: "Swimmer" })).toBeVisible();
  expect(await costOf(app, 1)).toBeLessThan(await costOf(app, 0));
});

test("large units cross with the small", async ({ app, page }) => {
  await app.press("Gates");
  await expect(app.figure("Units")).toHaveText("40");
  await expect(app.figure("Moving")).toHaveText("0");
  await expect(page.locator(".banner")).toHaveCount(0);
  const ticks = await app.control("Step").getAttribute("max");
  await page.getByLabel("Some units are large").uncheck();
  await expect(app.control("Step")).not.toHaveAttribute("max", ticks);
});

test("areas, floors and heights are saved and linked whole", async ({ app, page }) => {
  const features = { River: "areas", Tower: "floorCount", Ridge: "heights" };
  for (const [name, feature] of Object.entries(features)) {
    await app.press(name);
    const [contents, saved] = [await app.contents(), await app.download("Save")];
    const { map, options } = readMap(saved);
    expect(map[feature]).toBeDefined();
    expect(new Maze(map).route(map.start, map.ends, options).cost).toBeCloseTo(
      await costOf(app),
      1,
    );

    await app.press("Clear");
    await app.drop(`${name}.json`, saved);
    await expect(page.getByRole("heading", { name: `${name}.json` })).toBeVisible();
    expect((await app.contents()).maze.map).toEqual(contents.maze.map);
    await page.goto(linkTo(contents));
    await expect(page.getByRole("heading", { name: `${name}.json` })).toBeHidden();
    expect(await app.contents()).toEqual(contents);
  }
});
