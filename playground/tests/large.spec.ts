// The ways that keep the page alive under large work give the same answers as the plain ones.

import { Game, tailVisits } from "gridtrail";
import { expect, test } from "./page";

test("terrain is painted on the largest generated map, and its link is made", async ({
  app,
  page,
}) => {
  const rows = Array(2048).fill(".".repeat(2048));
  await app.open({
    name: "large.txt",
    mimeType: "",
    buffer: Buffer.from(rows.with(0, `SE${rows[0].slice(2)}`).join("\n")),
  });
  await expect(app.figure("Cost")).toHaveText("1");
  await app.press("Terrain");
  const at = await app.cells(2048, 2048);
  await app.drag([at(500, 1000), at(900, 1000)]);
  const making = page.waitForEvent("worker", (worker) => worker.url().includes("link"));
  const { costs } = (await app.contents()).maze.map;
  await making;
  expect(costs.filter((cost) => cost === 5).length).toBeCloseTo(401, -1);
});

test("a long recording is stepped back, to just where the engine was", async ({ app }) => {
  await app.press("Snake");
  const game = new Game({ rows: 30, cols: 41, wrap: true, seed: 3 });
  const scores = [0];
  while (!game.ended) {
    game.step(game.pilotMove());
    scores.push(game.score);
  }
  await app.open({ name: "long.json", mimeType: "", buffer: Buffer.from(game.recording()) });
  const shown = (count) => count.toLocaleString("en");
  await expect(app.figure("Moves")).toHaveText(shown(game.completed));
  const meal = scores.indexOf(700);
  await app.control("Step").fill(String(meal));
  await expect(app.figure("Score")).toHaveText("700");
  await app.press("Step back");
  await expect(app.figure("Score")).toHaveText("699");
  await expect(app.figure("Moves")).toHaveText(shown(meal - 1));
});

test("50,000 rope commands are counted, and shown in part", async ({ app, page }) => {
  await app.press("Rope");
  const lines = Array.from({ length: 50_000 }, (_, i) => `${"RULDU"[i % 5]} ${1 + ((i * i) % 23)}`);
  await app.paste(lines.join("\n"));
  await expect(app.figure("Visited")).toHaveText(
    tailVisits(lines.join("\n"), 10).toLocaleString("en"),
  );
  await expect(page.getByText("the first 2,000 of 50,000 lines")).toBeVisible();
  expect((await app.download("Save")).toString()).toBe(lines.join("\n"));
});
