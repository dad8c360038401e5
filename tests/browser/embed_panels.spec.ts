import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { startHost } from "./shipping/host.ts";
import { expect, test } from "./support/test.ts";

const VERDICT =
  readFileSync("web/examples/out-of-sync.yaml", "utf8").replace(/^expect:\n( .*\n)*/m, "") +
  "expect: {status: OutOfSync}\n";

const element = (text: string, attributes = "") =>
  `<drift-lens ${attributes}><pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre></drift-lens>`;

const height = (page: Page) => page.locator("body").evaluate((body) => body.getBoundingClientRect().height);

test("an embed whose panels are not chosen fits in 600 px, in every view and width", async ({ playground, page }) => {
  for (const example of ["hpa-and-sidecar", "hidden-image-edit", "waves-and-hooks", "template-patch"]) {
    await playground.visit(`?embed#example=${example}`);
    await expect(page.getByRole("link", { name: "Open in playground" })).toBeVisible();
    await playground.settled();
    for (const width of [360, 688, 1200]) {
      await page.setViewportSize({ width, height: 900 });
      expect(await height(page), `${example} at ${width}`).toBeLessThanOrEqual(600);
    }
  }
});

test("an embedded lesson fits in 600 px, with its task and its editors in turns", async ({ playground, page }) => {
  for (const lesson of ["basics", "on-call/flapping", "traps/template-patch", "basics/replicas"]) {
    await playground.visit(`?embed#lesson=${lesson}`);
    await expect(page.locator(lesson.includes("/") ? ".goal" : ".courses")).toBeVisible();
    for (const width of [1200, 360, 688]) {
      await page.setViewportSize({ width, height: 900 });
      const withOverflow = await page.locator("body").evaluate((body) => body.scrollHeight);
      expect(withOverflow, `${lesson} at ${width}`).toBeLessThanOrEqual(600);
    }
  }
  await expect(playground.rules.content).toBeHidden();
  await page.getByRole("button", { name: "Solve it" }).click();
  await playground.rules.paste("jsonPointers: [/spec/replicas]");
  await expect(page.locator(".turns")).toContainText("Goal met");
  await page.getByRole("button", { name: "Reset" }).click();
  await expect(playground.toast).toBeVisible();
  expect(await height(page)).toBeLessThanOrEqual(600);
});

test("editors that lack the room take turns", async ({ playground, page }) => {
  await page.setViewportSize({ width: 360, height: 900 });
  await playground.visit("?embed#example=out-of-sync");
  await expect(page.getByRole("textbox")).toHaveAccessibleName("Desired");
  await page.getByRole("group", { name: "Editors" }).getByRole("button", { name: "Live" }).click();
  await expect(page.getByRole("textbox")).toHaveAccessibleName("Live");
});

test("the verdict, one side and the plan can be chosen", async ({ playground, page }) => {
  await playground.visit("?embed&panels=live,verdict,plan#example=out-of-sync");
  await expect(playground.region("Verdict")).toContainText("OutOfSync");
  await expect(page.getByRole("textbox")).toHaveAccessibleName("Live");
  await expect(playground.region("Results")).toHaveCount(0);
  await page.getByRole("button", { name: "What would a sync do?" }).click();
  await expect(page.getByRole("tab", { name: "Order" })).toBeVisible();
});

test("ten embeds on another origin compile once, and a block with a status opens on the verdict", async ({
  page,
  site,
}) => {
  const host = await startHost();
  const compiled: string[] = [];
  page.context().on("request", (request) => request.url().endsWith(".wasm") && compiled.push(request.url()));
  const small = element("/data/a\n---\napiVersion: v1\nkind: ConfigMap\ndata:\n  a: gone", 'panels="manifest"');
  const body = `<!doctype html><script src="${site.url}embed.js"></script>${element(VERDICT)}${small.repeat(9)}`;
  writeFileSync(join(host.folder, "index.html"), body);
  await page.goto(host.url);
  const frame = (index: number) => page.locator("drift-lens").nth(index).locator("iframe").contentFrame();
  await expect(frame(0).getByRole("region", { name: "Verdict" })).toContainText("OutOfSync");
  for (let index = 1; index < 10; index++) {
    await page.locator("drift-lens").nth(index).scrollIntoViewIfNeeded();
    await expect(frame(index).locator("del")).toHaveText("a: gone");
  }
  // The app's and the engine's.
  expect(compiled).toHaveLength(2);
  host.close();
});
