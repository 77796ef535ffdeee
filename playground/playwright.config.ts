import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = 4390;
const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  testDir: "tests",
  snapshotPathTemplate: "tests/snapshots/{arg}{ext}.txt",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  projects: [
    { name: "desktop" },
    {
      name: "phone",
      testMatch: /(examples|input|keeping|large|messages)\.spec/,
      use: { viewport: { width: 360, height: 740 }, hasTouch: true },
    },
  ],
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    permissions: ["clipboard-read", "clipboard-write"],
    // Searches then show their result at once, and play only when asked to.
    reducedMotion: "reduce",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
      args: ["--disable-gpu"],
    },
  },
  webServer: { command: `npm run serve -- --port ${PORT} --strictPort`, port: PORT },
});
