import { readFileSync, readdirSync } from "node:fs";

import { AxeBuilder } from "@axe-core/playwright";

import { expect, test } from "../support/test.ts";

test("every link of the built manual leads to a file, and to an anchor in it", async ({ request, site }) => {
  const pages = readdirSync("dist/manual").filter((name) => name.endsWith(".html"));
  expect(pages).toContain("findings.html");
  const bodies = new Map<string, string>();
  for (const name of pages) {
    const html = readFileSync(`dist/manual/${name}`, "utf8");
    for (const [, target = ""] of html.matchAll(/<[a-z]+ [^<>]*(?:href|src)="(?!https:)([^"]+)"/g)) {
      const [file = "", anchor] = new URL(target, `${site.url}manual/${name}`).href.split("#");
      if (!bodies.has(file)) bodies.set(file, await (await request.get(file, { failOnStatusCode: true })).text());
      if (anchor) expect(bodies.get(file)?.includes(` id="${anchor}"`), `${name} links to ${target}`).toBe(true);
    }
  }
});

test("a code block is a live example, in the reader's theme", async ({ playground, page }) => {
  await playground.visit("manual/embedding.html#code-blocks");
  const example = page.locator("drift-lens iframe").first().contentFrame();
  await expect(example.locator(".combined td")).toContainText(["erased", "kept"]);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await expect(example.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await playground.settled();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("a finding's entry is in sight at its address", async ({ playground, page }) => {
  await playground.visit("manual/findings.html#duplicate-key");
  await expect(page.getByRole("heading", { name: "duplicate-key" })).toBeInViewport();
});

test("only the example that the reader is in keeps a worker", async ({ playground, page }) => {
  await playground.visit("manual/findings.html#duplicate-key");
  const example = page.locator("drift-lens[live] iframe").first().contentFrame();
  await expect(example.locator(".view")).toHaveAttribute("aria-busy", "false");
  await expect.poll(() => page.workers().length).toBe(0);
  await example.getByRole("textbox", { name: "Rules" }).fill("jsonPointers: [/kind]");
  await expect(example.locator(".outcome")).toHaveCount(1);
});

test("on a phone the contents open from a button, and nothing is too wide", async ({ playground, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await playground.visit("manual/");
  const contents = page.getByRole("navigation", { name: "Contents" });
  await expect(contents).toBeHidden();
  for (const link of ["The command line", "Exit status"]) {
    await page.getByRole("button", { name: "Contents" }).click();
    await contents.getByRole("link", { name: link }).click();
    await expect(page.getByRole("heading", { name: link })).toBeInViewport();
    await expect(contents).toBeHidden();
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await playground.visit("manual/shipping.html");
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
}

test("it brings its own policy to a server that sends none", async ({ page, site }) => {
  const address = `${site.url}manual/index.html`;
  await page.route(address, (route) => route.fulfill({ path: "dist/manual/index.html" }));
  await page.goto(address);
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow(/Content Security Policy/);
});
