import type { Page } from "@playwright/test";

import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, application } from "./support/texts.ts";

const BLOCK = `${application({ jsonPointers: ["/spec/replicas"] })}\n---\n${DEPLOYMENT}`;

/** Opens a page that holds this HTML, and lists the messages that it gets as its title. */
async function host(page: Page, site: string, html: string): Promise<void> {
  const listen = `<script>addEventListener("message", ({ data }) => (document.title = data))</script>`;
  await page.route(`${site}host.html`, (route) => route.fulfill({ contentType: "text/html", body: listen + html }));
  await page.goto(`${site}host.html`);
}

test("the Embed button's iframe shows the chosen panels, read-only and dark", async ({ playground, page }) => {
  await playground.visit("#example=whole-spec");
  await playground.headerButton("Embed").click();
  await playground.dialog.getByLabel("manifest").uncheck();
  await playground.dialog.getByLabel("Read-only").check();
  await playground.dialog.getByLabel("Theme").selectOption("dark");
  await host(page, playground.url, await playground.copyFromDialog("Copy the snippet"));

  const frame = page.frameLocator("iframe");
  await expect(frame.getByRole("heading", { level: 2 })).toHaveText(["Ignore rules", "Truth table", "Findings"]);
  await expect(frame.locator("html")).toHaveCSS("color-scheme", "dark");
  await frame.getByRole("textbox").pressSequentially("typed");
  await expect(frame.getByRole("textbox")).not.toContainText("typed");
  await expect(frame.getByRole("button", { name: /^(Reset|Add|Remove|Fix)/ })).toHaveCount(0);
});

test("an embed takes a scenario and a theme from its parent only, and tells its height", async ({
  playground,
  page,
}) => {
  await host(page, playground.url, `<iframe src="./?embed" width="900" height="50"></iframe>`);
  await expect(page).toHaveTitle(/^{"driftlens":"height","value":\d+}$/);
  const frame = page.frameLocator("iframe");
  const post = (driftlens: string, value: string) =>
    page.evaluate((json) => window[0]?.postMessage(json, "*"), JSON.stringify({ driftlens, value }));

  await frame.locator("body").evaluate(() => {
    window.postMessage('{"driftlens":"theme","value":"dark"}', "*");
  });
  await post("scenario", BLOCK);
  await expect(frame.locator("del")).toHaveText(["replicas: 3"]);
  await expect(frame.locator("html")).not.toHaveAttribute("data-theme");
  await post("theme", "dark");
  await expect(frame.locator("html")).toHaveCSS("color-scheme", "dark");

  const content = () => frame.locator("body").evaluate((body) => Math.ceil(body.getBoundingClientRect().height));
  await expect.poll(async () => (await page.title()).includes(`:${await content()}}`)).toBe(true);
  const height = await content();
  await page.locator("iframe").evaluate((iframe) => {
    iframe.setAttribute("height", "2000");
  });
  expect(await content()).toBe(height);
});

test("an embed resets, opens its edits in the playground, and never touches storage", async ({ playground, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      reportError(new Error("the embed touched storage"));
    };
    for (const store of ["indexedDB", "localStorage", "sessionStorage"]) Object.defineProperty(window, store, { get });
  });
  await playground.visit("?embed#example=replicas-and-sidecar");
  await playground.rules.append("# first");
  await page.getByRole("button", { name: "Reset" }).click();
  await expect(playground.rules.content).not.toContainText("# first");

  await playground.rules.append("# second");
  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Open in playground" }).click();
  await expect((await opened).getByRole("textbox", { name: "Rules" })).toContainText("# second");
  await expect((await opened).getByRole("banner")).toBeVisible();
});
