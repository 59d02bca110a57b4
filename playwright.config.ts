// The tests of the built site. `./dev test page` builds it, finds Chromium, and runs them.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/server.ts",
  forbidOnly: true,
  workers: 1,
  // A test that passes only the second time is listed as flaky. One that fails twice fails the run.
  retries: 1,
  reporter: "list",
  // Generous, as they only bound how long a failure takes to show.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    // Only the tests of offline use want a cache between the page and the server.
    serviceWorkers: "block",
    launchOptions: { executablePath: process.env["CHROMIUM"] },
  },
});
