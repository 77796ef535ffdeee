// The page as the tests drive it. Every test fails on a script error or an outside request.

import { readFile } from "node:fs/promises";
import { deflateSync, inflateSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";
import { View } from "../src/stage/camera";

export function linkTo(contents) {
  return `/#v1.${deflateSync(JSON.stringify(contents)).toString("base64url")}`;
}

export class Playground {
  constructor(readonly page: Page) {}

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  control(name) {
    return this.page
      .locator("main")
      .getByLabel(name, { exact: true })
      .and(this.page.locator("input, select, textarea"));
  }

  show(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** Uses a drop-down as a pointer does, which leaves the focus on it. */
  async pick(name, value) {
    await this.control(name).dispatchEvent("pointerdown");
    await this.control(name).focus();
    if ((await this.control(name).inputValue()) !== value)
      await this.control(name).selectOption(value);
  }

  async earlier(list, title) {
    await this.page.locator("summary", { hasText: list }).click();
    await this.page.getByRole("list", { name: list }).getByText(title).click();
  }

  /** The titles of what the browser's database holds. */
  shelved() {
    return this.page.evaluate(async () => {
      const done = (request) =>
        new Promise<never>((go) => (request.onsuccess = () => go(request.result as never)));
      const database: IDBDatabase = await done(indexedDB.open("gridtrail-playground"));
      const all: { title }[] = await done(
        database.transaction("entries").objectStore("entries").getAll(),
      );
      database.close();
      return all.map(({ title }) => title);
    });
  }

  /** Opens an empty 7 × 5 map, and finds its cells. */
  async openGround() {
    await this.paste(".......\n.......\nS.....E\n.......\n.......\n");
    await expect(this.figure("Cost")).toHaveText("6");
    return this.cells(7, 5);
  }

  figure(name, pane = 0) {
    return this.page.locator(".pane").nth(pane).locator(`dt:text-is("${name}") + dd`);
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.locator("canvas").first().focus();
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  async drop(name, contents) {
    const bytes = [...Buffer.from(contents)];
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, bytes }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      { name, bytes },
    );
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  async open(...files) {
    const choosing = this.page.waitForEvent("filechooser");
    await this.press("Open");
    await (await choosing).setFiles(files);
  }

  async download(button) {
    const downloading = this.page.waitForEvent("download");
    await this.press(button);
    return readFile(await (await downloading).path());
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** What "Copy link" holds now. */
  async contents() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press("Copy link");
    await expect.poll(() => this.clipboard()).toContain("#v1.");
    const [, text] = (await this.clipboard()).split("#v1.");
    return JSON.parse(inflateSync(Buffer.from(text, "base64url")).toString());
  }

  /** Finds cells on the screen, while the view fits this part of the plane. */
  async cells(right, bottom, left = 0, top = 0) {
    await this.page.evaluate(() => scrollTo(0, 0));
    const box = await this.page.locator("canvas").first().boundingBox();
    const view = View.fitting({ left, top, right, bottom }, box);
    return (x, y) => {
      const pixel = view.toPixel({ x: x + 0.5, y: y + 0.5 });
      return { x: box.x + pixel.x, y: box.y + pixel.y };
    };
  }

  /** The canvas's colour at a point of the screen. */
  async color(point) {
    return (await this.colorsAround(point, 0))[0];
  }

  colorsAround({ x, y }, reach = 8) {
    return this.page
      .locator("canvas")
      .first()
      .evaluate(
        (canvas: HTMLCanvasElement, { x, y, reach }) => {
          const [box, side] = [canvas.getBoundingClientRect(), 2 * reach + 1];
          const [left, top] = [x - box.x - reach, y - box.y - reach];
          const { data } = canvas.getContext("2d").getImageData(left, top, side, side);
          const hex = (byte) => byte.toString(16).padStart(2, "0");
          const colorAt = (at) => `#${[...data.slice(4 * at, 4 * at + 3)].map(hex).join("")}`;
          return Array.from({ length: side * side }, (_, at) => colorAt(at));
        },
        { x, y, reach },
      );
  }

  /** By finger, where the screen takes one. */
  async tap({ x, y }) {
    const hasTouch = await this.page.evaluate(() => navigator.maxTouchPoints > 0);
    await (hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** With `hold`, the button stays down. */
  async drag([first, ...rest], { hold = false } = {}) {
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y);
    if (!hold) await this.page.mouse.up();
  }

  /** Each frame lists where the fingers are. */
  async touch(...frames) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [i, touchPoints] of [...frames, []].entries()) {
      const type = i === 0 ? "touchStart" : touchPoints.length > 0 ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  }
}

export const test = base.extend<{ app: Playground }>({
  app: async ({ page, context, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) => request.url().includes(baseURL) || faults.push(request.url()),
    );
    await page.goto("/");
    await page.locator("canvas").waitFor();
    await use(new Playground(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
