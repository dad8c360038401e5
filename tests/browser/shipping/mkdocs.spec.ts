import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { test as base, expect } from "../support/test.ts";
import { Embed } from "./embed.ts";
import { type Host, startHost } from "./host.ts";

const MKDOCS = process.platform === "win32" ? ".tools/mkdocs/Scripts/mkdocs.exe" : ".tools/mkdocs/bin/mkdocs";

/** A real MkDocs Material site that loads the embed script from the playground's origin. */
const test = base.extend<object, { docs: Host }>({
  docs: [
    async ({ site }, use) => {
      if (!existsSync(MKDOCS)) throw new Error("MkDocs is not installed. `cargo xtask ci mkdocs` installs it.");
      const docs = await startHost();
      const env = { ...process.env, SITE_URL: docs.url, EMBED_SCRIPT: `${site.url}embed.js` };
      const config = "tests/browser/shipping/mkdocs/mkdocs.yml";
      execFileSync(MKDOCS, ["build", "--strict", "--config-file", config, "--site-dir", docs.folder], {
        env,
        stdio: "pipe",
      });
      await use(docs);
      docs.close();
    },
    { scope: "worker" },
  ],
});

test("a code block becomes an example that can be edited and reset, and sizes itself", async ({ page, docs }) => {
  await page.goto(docs.url);
  const embed = new Embed(page);
  await expect(embed.combined).toContainText(["erased", "kept"]);
  await expect(embed.rules.content).toContainText("2 <= n <= 20 & “more”");
  await expect(page.locator("pre.driftlens")).toBeHidden();
  const before = await embed.fittedHeight();

  await embed.rules.paste("jsonPointers: [/spec/paused, /spec/replica, spec.x]");
  await expect(embed.combined).toContainText(["kept", "erased"]);
  await expect.poll(() => embed.fittedHeight()).toBeGreaterThan(before);

  await embed.inside.getByRole("button", { name: "Reset" }).click();
  await expect(embed.combined).toContainText(["erased", "kept"]);
  await expect.poll(() => embed.fittedHeight()).toBe(before);
});

test("follows the site's palette and keeps the reader's edits", async ({ page, docs }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(docs.url);
  const embed = new Embed(page);
  await embed.rules.paste("/spec/paused");
  await expect(embed.inside.locator("html")).toHaveAttribute("data-theme", "light");
  await page.getByTitle("Switch to dark mode").click();
  await expect(embed.inside.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(embed.combined).toContainText(["kept", "erased"]);
});

test("takes options, files and tabs, after an instant navigation", async ({ page, docs }) => {
  await page.goto(docs.url);
  await page.evaluate("window.stayed = true");
  await page.getByRole("link", { name: "Options" }).first().click();
  await expect(page.getByRole("heading", { name: "Options" })).toBeVisible();
  expect(await page.evaluate("window.stayed")).toBe(true);

  const narrowed = new Embed(page);
  await expect(narrowed.combined).toContainText(["erased", "kept"]);
  await expect(narrowed.manifest.root).toBeHidden();
  await narrowed.rules.paste("/spec/paused");
  await expect(narrowed.rules.content).toContainText("/spec/replicas");

  await page.locator("label", { hasText: "From a file" }).click();
  await page.locator("drift-lens").nth(1).scrollIntoViewIfNeeded();
  await expect(new Embed(page, 1).manifest.erased).toContainText(["leader: scheduler-2"]);
  await page.locator("drift-lens").nth(2).scrollIntoViewIfNeeded();
  await expect(page.getByRole("alert")).toContainText("answered 404 for ../missing.yaml");
});

test("ten on a page load as the reader nears them", async ({ page, docs }) => {
  await page.goto(`${docs.url}ten/`);
  await expect(new Embed(page).combined).toContainText(["erased", "kept"]);
  await expect(new Embed(page, 9).iframe).toHaveCount(0);
  for (let index = 0; index < 10; index++) {
    await page.getByRole("heading", { name: `Example ${index + 1}`, exact: true }).evaluate((heading) => {
      heading.scrollIntoView();
    });
    await expect(new Embed(page, index).manifest.erased).toContainText([`replicas: ${index + 1}`]);
  }
  await expect(page.locator("drift-lens[live]")).toHaveCount(10);
});

test("the script heeds only its own frame", async ({ page, docs }) => {
  await page.goto(docs.url);
  const embed = new Embed(page);
  await expect(embed.combined).toContainText(["erased", "kept"]);
  const afterwards = await embed.iframe.evaluate(async (frame) => {
    const heard = new Promise((resolve) => {
      addEventListener("message", (event) => {
        if (event.source === window) resolve(undefined);
      });
    });
    postMessage(JSON.stringify({ driftlens: "height", value: 5 }));
    await heard;
    return frame.clientHeight;
  });
  expect(afterwards).toBeGreaterThan(200);
});

test("an element shows its own text, however long, and other generators' blocks work too", async ({
  page,
  docs,
  site,
}) => {
  const lines = ["/data/a", "---", "apiVersion: v1", "kind: ConfigMap", "data:", "  a: gone"];
  const long = [...lines, `# ${"x".repeat(150_000)}`].map((line) => `\n    ${line}`).join("");
  const docusaurus = `<div class="language-driftlens"><pre class="language-driftlens"><code>${lines.map((line) => `<span>${line}<br></span>`).join("")}</code></pre><button>Copy</button></div>`;
  const html = `<!doctype html><script src="${site.url}embed.js"></script>${docusaurus}<drift-lens>${long}</drift-lens>`;
  writeFileSync(join(docs.folder, "plain.html"), html);
  await page.goto(`${docs.url}plain.html`);
  for (const index of [0, 1]) {
    await page.locator("drift-lens").nth(index).scrollIntoViewIfNeeded();
    await expect(new Embed(page, index).manifest.erased).toContainText(["a: gone"]);
  }
  await expect(page.locator("drift-lens")).toHaveCount(2);
});

test("the plain block stays without WebAssembly", async ({ page, docs }) => {
  await page.addInitScript("delete globalThis.WebAssembly");
  await page.goto(docs.url);
  await expect(new Embed(page).inside.locator("[role=alert]")).toContainText("WebAssembly is blocked");
  await expect(page.locator("pre.driftlens")).toBeVisible();
});

test("the plain block is what gets printed", async ({ page, docs }) => {
  await page.goto(docs.url);
  await expect(page.locator("pre.driftlens")).toBeHidden();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("pre.driftlens")).toBeVisible();
  await expect(new Embed(page).iframe).toBeHidden();
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the plain block is there", async ({ page, docs }) => {
    await page.goto(docs.url);
    await expect(page.locator("pre.driftlens")).toBeVisible();
    await expect(page.locator("pre.driftlens")).toContainText("- /spec/replicas");
  });
});
