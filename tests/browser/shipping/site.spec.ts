import { pathToFileURL } from "node:url";

import { findChromium } from "../support/chromium.ts";
import { Playground } from "../support/playground.ts";
import { expect, test } from "../support/test.ts";

// A browser trusts loopback addresses as it does HTTPS. Under another name, the same server is plain HTTP.
const CLASSROOM = "classroom.test";
test.use({
  launchOptions: { executablePath: findChromium(), args: [`--host-resolver-rules=MAP ${CLASSROOM} 127.0.0.1`] },
});

test("works over plain HTTP", async ({ page, site }) => {
  const playground = new Playground(page, site.url.replace("127.0.0.1", CLASSROOM));
  await playground.open();
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expect(playground.manifest.erased.first()).toBeVisible();
  await playground.table.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect(playground.toast).toContainText("Markdown");
});

test("brings its own policy to a server that sends none", async ({ page, site }) => {
  await page.route(site.url, async (route) => {
    await route.fulfill({ body: await (await route.fetch()).text(), contentType: "text/html" });
  });
  await new Playground(page, site.url).open();
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow(/Content Security Policy/);
});

test("says so where WebAssembly is removed", async ({ page, site }) => {
  await page.addInitScript("delete globalThis.WebAssembly");
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText("WebAssembly is blocked in this browser");
});

test("says so where a policy forbids WebAssembly", async ({ page, site }) => {
  await page.route(site.url, async (route) => {
    const headers = { "Content-Type": "text/html", "Content-Security-Policy": "script-src 'self'" };
    await route.fulfill({ response: await route.fetch(), headers });
  });
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText("WebAssembly is blocked in this browser");
});

test("does not blame the browser for a download that failed", async ({ page, site }) => {
  await page.route(/\.wasm$/, (route) => route.fulfill({ status: 403 }));
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText("a proxy may be holding back .wasm files");
});

test("opened from disk, it points to the offline file", async ({ page }) => {
  await page.goto(pathToFileURL("dist/index.html").href);
  await expect(page.getByRole("alert")).toContainText("open driftlens-offline.html");
});
