import { availableParallelism } from "node:os";

import { defineConfig } from "@playwright/test";

import { findChromium } from "./tests/browser/support/chromium.ts";

export default defineConfig({
  testDir: "tests/browser",
  // `cargo xtask test` runs the first, and `cargo xtask ci` the others.
  projects: [
    { name: "chromium", testIgnore: /(mkdocs|hugo|docusaurus|firefox)\.spec\.ts$/ },
    { name: "mkdocs", testMatch: "mkdocs.spec.ts" },
    { name: "hugo", testMatch: "hugo.spec.ts" },
    { name: "docusaurus", testMatch: "docusaurus.spec.ts" },
    { name: "firefox", testMatch: "firefox.spec.ts" },
  ],
  // The default is half the cores, but a test waits about as much as it computes.
  workers: Math.min(availableParallelism(), 6),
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
