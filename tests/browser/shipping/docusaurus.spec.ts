/** A real Docusaurus site, set up as the manual says. `cargo xtask ci docusaurus` runs this. */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "../support/test.ts";
import { Embed } from "./embed.ts";
import { startHost } from "./host.ts";

const FOLDER = ".tools/docusaurus";
const PROGRAM = "node_modules/@docusaurus/core/bin/docusaurus.mjs";

test("blocks are upgraded after hydration and after a navigation, and follow the theme", async ({ page, site }) => {
  test.setTimeout(900_000);
  if (!existsSync(join(FOLDER, PROGRAM))) throw new Error("`cargo xtask ci docusaurus` installs Docusaurus.");
  const docs = await startHost();
  cpSync("tests/browser/shipping/docusaurus", FOLDER, { recursive: true });
  const env = { ...process.env, EMBED_SCRIPT: `${site.url}embed.js`, NO_UPDATE_NOTIFIER: "1" };
  execFileSync(process.execPath, [PROGRAM, "build", "--no-minify"], { cwd: FOLDER, env, stdio: "pipe" });
  cpSync(join(FOLDER, "build"), docs.folder, { recursive: true });

  // React logs an error where it meets an element that it did not draw.
  const errors: string[] = [];
  page.on(
    "console",
    (message) => /react|hydrat/i.test(message.text()) && message.type() === "error" && errors.push(message.text()),
  );
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(docs.url);
  const embed = new Embed(page);
  await expect(embed.combined).toContainText(["erased", "kept"]);
  await expect(embed.rules.content).toContainText("2 <= n <= 20 & “more”");
  await expect(page.locator("pre.language-driftlens")).toBeHidden();

  await page.getByRole("button", { name: /Switch between dark and light/ }).click();
  await expect(embed.inside.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(embed.combined).toContainText(["erased", "kept"]);

  await page.evaluate("window.stayed = true");
  await page.getByRole("link", { name: "The other page" }).click();
  await expect(embed.manifest.erased).toContainText(["leader: scheduler-2"]);
  await expect(page.locator("drift-lens")).toHaveCount(1);
  expect(await page.evaluate("window.stayed")).toBe(true);
  expect(errors).toEqual([]);
  docs.close();
});
