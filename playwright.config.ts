import { defineConfig } from "@playwright/test";

import { findChromium } from "./tests/browser/support/chromium.ts";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Generous, since a debug build on a busy machine is slow. No test asserts on time.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium() },
    permissions: ["clipboard-read", "clipboard-write"],
    screenshot: "only-on-failure",
  },
});
