import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, linkTo, test } from "./page";

// Links are stored data. These were made by the first version, and must never be made again.
const LINKS = JSON.parse(readFileSync("tests/links-v1.json", "utf8"));

test("version-1 links open whole", async ({ app, page }) => {
  for (const { link, contents, figures } of LINKS) {
    await page.goto(`/#${link}`);
    for (const [name, value] of Object.entries(figures)) {
      await expect(app.figure(name)).toHaveText(value);
    }
    expect(await app.contents()).toMatchObject(contents);
  }
});

test("the state that a release kept in the browser opens", async ({ page }) => {
  const [{ link, figures }] = LINKS;
  await page.addInitScript((link) => localStorage.setItem("gridtrail-playground", link), link);
  await page.goto("/");
  await expect(page.locator('dt:text-is("Cost") + dd').first()).toHaveText(figures.Cost);
});

// The first version of the database held these. Never write them again.
test("work that version 1 shelved opens whole", async ({ app, page }) => {
  await page.evaluate(
    async (text) => {
      const typed = (_, value) =>
        value?.typed ? window[value.typed as "Uint8Array"].from(value.cells) : value;
      const opening = indexedDB.open("gridtrail-playground");
      await new Promise((go) => (opening.onsuccess = go));
      const writing = opening.result.transaction(["entries", "works"], "readwrite");
      for (const { entry, work } of JSON.parse(text, typed)) {
        writing.objectStore("entries").put(entry);
        writing.objectStore("works").put(work, entry.key);
      }
      await new Promise((go) => (writing.oncomplete = go));
    },
    readFileSync("tests/shelf-v1.json", "utf8"),
  );
  await page.reload();
  await expect(app.figure("Cost")).toHaveText("3.83");
  await app.press("Snake");
  await expect(app.figure("Moves")).toHaveText("2");
  await app.press("Rope");
  await expect(app.figure("Visited")).toHaveText("10");
});

test("a damaged or oversized link gets a message, and loses nothing", async ({ app, page }) => {
  const [{ link, contents }] = LINKS;
  const withMap = (changes) =>
    linkTo({ ...contents, maze: { ...contents.maze, map: { ...contents.maze.map, ...changes } } });
  const bomb = deflateSync(Buffer.alloc(2 ** 26, " ")).toString("base64url");
  const cases = [
    [`/#${link.slice(0, -3)}`, "damaged or cut short"],
    [
      `/#${link.slice(0, 60)}${link[60] === "A" ? "B" : "A"}${link.slice(61)}`,
      "damaged or cut short",
    ],
    [`/#${link.replace("v1", "v2")}`, "has version 2"],
    [withMap({ walls: ["..", "."] }), "maze.map.walls is wrong"],
    [withMap({ start: { x: 99, y: 0 } }), "maze.map is wrong"],
    [`/#v1.${bomb}`, "limit of 32 MiB"],
    [`/#v1.${"A".repeat(1_000_000)}`, "limit of 1,000,000 characters"],
  ];
  for (const [address, message] of cases) {
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText(message);
    await app.press("Dismiss");
  }
  await expect(app.figure("Cost")).toHaveText("43");
});

test("a reload keeps every tab, and the edits made since a link", async ({ app, page }) => {
  await page.goto(`/#${LINKS[0].link}`);
  await expect(app.figure("Cost")).toHaveText(LINKS[0].figures.Cost);
  await app.press("Valleys");
  await app.press("Switch to dark");
  await app.press("Snake");
  await app.press("Pilot");
  await expect(app.figure("Moves")).not.toHaveText("0");
  await app.press("Pause");
  await app.press("Rope");
  await app.control("Commands").fill("L 12");

  const everything = async () => {
    const all = [await app.contents()];
    for (const tab of ["Maze", "Snake", "Rope"]) {
      await app.press(tab);
      all.push(await app.contents());
    }
    return all;
  };
  const before = await everything();
  await page.reload();
  expect(await everything()).toEqual(before);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});
