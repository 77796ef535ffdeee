// No ordinary action loses the visitor's work.

import { readFileSync } from "node:fs";
import { expect, linkTo, Playground, test } from "./page";

const LINKS = JSON.parse(readFileSync("tests/links-v1.json", "utf8"));
const GAME = { walls: ["....", "...."], wrap: false, strictTail: false, body: [{ x: 0, y: 0 }] };

async function drawWall(app) {
  const at = await app.openGround();
  await app.drag([at(3, 0), at(3, 3)]);
  await expect(app.figure("Cost")).toHaveText("10");
}

test("a map is there to go back to after a link, and after a reload", async ({ app, page }) => {
  const [{ link, figures }] = LINKS;
  await drawWall(app);
  await page.goto(`/#${link}`);
  await expect(app.figure("Cost")).toHaveText(figures.Cost);
  await app.press("Go back");
  await expect(app.figure("Cost")).toHaveText("10");

  await page.goto(`/#${link}`);
  await expect(app.figure("Cost")).toHaveText(figures.Cost);
  await page.reload();
  await expect(app.figure("Cost")).toHaveText(figures.Cost);
  await app.earlier("Earlier maps", "Pasted text, edited");
  await expect(app.figure("Cost")).toHaveText("10");
});

test("a drawing is stored with no warning, and no other tab writes over it", async ({
  app,
  page,
  context,
}) => {
  const visit = async () => {
    const other = await context.newPage();
    await other.goto("/");
    await other.locator("canvas").waitFor();
    return new Playground(other);
  };
  const idle = await visit();
  await page.bringToFront();
  await drawWall(app);
  // The first tab has been neither hidden nor closed, as it would not be in a crash.
  await expect.poll(() => app.shelved()).toContain("Pasted text, edited (7 × 5)");
  await idle.page.close({ runBeforeUnload: true });
  const second = await visit();
  await expect(second.figure("Cost")).toHaveText("10");

  await second.drag([(await second.cells(7, 5))(3, 2)]);
  await expect(second.figure("Cost")).toHaveText("6");
  await expect.poll(() => app.shelved()).toHaveLength(2);
  await page.reload();
  await expect(app.figure("Cost")).toHaveText("10");
});

test("a refusal offers the least change, and Undo covers options", async ({ app, page }) => {
  await app.press("Valleys");
  await app.control("Method").selectOption("breadth-first");
  await expect(page.locator(".banner")).toContainText(
    "Breadth-first search cannot honour “Diagonals”.",
  );
  const before = (await app.contents()).maze;
  await expect(page.locator(".banner button")).toHaveText(["Use A*"]);
  await app.press("Use A*");
  await expect(app.figure("Cost")).toHaveText(/\d/);
  const options = { ...before.options, algorithm: "a-star" };
  expect((await app.contents()).maze).toEqual({ ...before, options });
  await app.press("Undo");
  await expect(app.control("Method")).toHaveValue("breadth-first");
});

test("no slip wipes a game, and a new one keeps the old", async ({ app, page }) => {
  await app.press("Snake");
  const newGame = page.getByRole("button", { name: "New game" });
  const place = await newGame.boundingBox();
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByText("The snake hit the edge.")).toBeVisible();
  const moves = await app.figure("Moves").innerText();
  expect(await newGame.boundingBox()).toEqual(place);
  await expect(page.getByRole("button", { name: "Pilot" })).toBeDisabled();
  await page.keyboard.press("p");
  await app.control("Columns").fill("");
  await app.control("Columns").blur();
  await expect(app.control("Columns")).not.toHaveValue("");
  await expect(app.figure("Moves")).toHaveText(moves);

  const match = { ...GAME, food: 1, moves: "R" };
  await page.goto(linkTo({ tab: "snake", snake: { match, speed: "normal" } }));
  await expect(page.getByText("This is the link's game. Yours is kept.")).toBeVisible();
  await app.press("Dismiss");
  await newGame.click();
  await page.reload();
  await app.earlier("Earlier games", "A game");
  await expect(app.figure("Moves")).toHaveText(moves);
});

test("a reload keeps the pilot, and a replay's place", async ({ app, page }) => {
  await app.press("Snake");
  await app.press("Pilot");
  await expect(app.figure("Moves")).not.toHaveText("0");
  await page.reload();
  await expect(page.getByRole("button", { name: "Pilot", pressed: true })).toBeVisible();
  await app.open("../samples/snake.json");
  await app.control("Step").fill("9");
  await page.reload();
  await expect(app.figure("Moves")).toHaveText("9");
});
