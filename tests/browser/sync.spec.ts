import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";

import type { Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

function card(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

async function open(playground: Playground, example: string): Promise<void> {
  await playground.visit(`#example=${example}&view=sync`);
  await expect(card(playground.page, "Order")).toBeVisible();
  await playground.settled();
}

async function unfold(page: Page, name: string): Promise<Locator> {
  await card(page, name).getByRole("button", { name, expanded: false }).click();
  return card(page, name);
}

test("without desired, the view says what to paste and offers an example", async ({ playground, page }) => {
  await playground.open();
  await playground.tab("What would a sync do?").click();
  await expect(card(page, "Answer")).toContainText("Paste what Git holds");
  await page.getByRole("button", { name: "Show an example" }).click();
  await expect(card(page, "Answer")).toContainText("spec.replicas goes from 7 to 2, though it is ignored by rule 1");
});

test("an ignored replica count is overwritten until the rules are respected", async ({ playground, page }) => {
  await open(playground, "overwritten-replicas");
  const resource = card(page, "Before and after");
  await expect(resource.locator(".sides-row.changed", { hasText: "replicas" })).toHaveText(/replicas: 7.*replicas: 2/);

  await resource.getByRole("button", { name: "client-side apply with RespectIgnoreDifferences" }).click();
  await expect(resource).toContainText("A preview of client-side apply with RespectIgnoreDifferences");
  await expect(resource).not.toContainText("goes from 7 to 2");
  await expect(playground.rules.content).not.toContainText("RespectIgnoreDifferences=true");

  await resource.getByRole("button", { name: "Set it on the Application" }).click();
  await expect(playground.rules.content).toContainText("- RespectIgnoreDifferences=true");
  await expect(card(page, "Answer")).not.toContainText("goes from 7 to 2");
  await playground.toast.getByRole("button", { name: "Undo" }).click();
  await expect(card(page, "Answer")).toContainText("goes from 7 to 2");
});

test("a switch edits the Application and keeps the focus", async ({ playground, page }) => {
  await open(playground, "overwritten-replicas");
  const option = (await unfold(page, "Sync options")).getByRole("switch", { name: "ServerSideApply=true" });
  await option.press("Space");
  await expect(option).toBeChecked();
  await expect(playground.rules.content).toContainText("- ServerSideApply=true");
  await expect(page.locator(".sync-taken")).toContainText("spec.replicas from");
  await playground.settled();
  await page.keyboard.press("Space");
  await expect(option).not.toBeChecked();
  await expect(playground.rules.content).not.toContainText("ServerSideApply");
});

test("the meter shows annotations over the limit, and a cure brings them under it", async ({ playground, page }) => {
  await open(playground, "crd-too-long");
  const size = page.getByRole("group", { name: "Annotation size" });
  await expect(card(page, "Answer")).toContainText("The sync fails");
  await expect(size).toContainText("may not be more than 262144 bytes");
  expect(Number(await size.getByRole("meter").getAttribute("value"))).toBeGreaterThan(262_144);
  const cures = size.getByRole("listitem");
  await expect(cures).toHaveCount(3);

  await cures.nth(1).getByRole("button", { name: "Copy" }).click();
  await expect(cures.nth(1)).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("kind: CustomResourceDefinition");

  await playground.settled();
  await cures.first().getByRole("button", { name: "Apply" }).click();
  await expect(size.locator(".pill")).toHaveText("fits");
  await expect(card(page, "Desired, in Git")).toContainText("sync-options: ServerSideApply=true");
  await expect(card(page, "Answer")).not.toContainText("The sync fails");
  await size.getByRole("button", { name: "Is it in sync then?" }).click();
  await expect(playground.tab("Is it in sync?")).toHaveAttribute("aria-current");
});

test("the picture has phases and waves in order, with hooks and prunes", async ({ playground, page }) => {
  await open(playground, "waves-and-hooks");
  const order = card(page, "Order");
  await expect(order.getByRole("heading", { level: 3 })).toHaveText([/^PreSync/, /^Sync /, /^PostSync/, /^SyncFail/]);
  await expect(order.locator(".hook b")).toHaveText(["migrate", "smoke-test", "alert"]);
  await expect(order.locator(".prune")).toHaveText("ConfigMap old-settings prune");
  await expect(order.getByRole("button")).toContainText(["ServiceAccount web", "Deployment web", "ConfigMap settings"]);
  await expect(card(page, "Answer")).toContainText("needs ConfigMap settings, which comes in wave 2");
});

test("the profile sets default waves, which can be applied", async ({ playground, page }) => {
  await open(playground, "default-waves");
  const waves = card(page, "Default waves");
  const deployment = waves.getByRole("textbox", { name: "deployment" });
  await deployment.fill("soon");
  await deployment.press("Enter");
  await expect(playground.toast).toContainText("is not a wave");
  await expect(deployment).toHaveValue("20");

  await deployment.fill("77");
  await deployment.press("Enter");
  await expect(waves.locator(".sync-waves > li").last()).toContainText(/Wave 77.*Deployment/);
  await expect(waves.getByRole("group", { name: "Annotated manifests" })).toContainText(/sync-wave: .77./);
  await playground.settled();
  await waves.getByRole("button", { name: "Apply to Desired" }).click();
  await expect(card(page, "Order")).toContainText("Wave 77");
  await expect(waves).toContainText("Nothing to add");
});

test("automated sync retries five times, later than documented", async ({ playground, page }) => {
  await open(playground, "crd-too-long");
  const retries = await unfold(page, "Retries");
  await expect(retries).toContainText("5 retries over 5m 10s");
  await expect(retries.getByRole("row").nth(1).getByRole("cell")).toHaveText(["10s", "5s", "10s"]);
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 380],
] as const) {
  test(`axe finds nothing in ${colorScheme} at ${width} px, and the view fits`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    for (const [example, ...folds] of [
      ["overwritten-replicas", "Sync options"],
      ["crd-too-long", "Retries"],
      ["waves-and-hooks", "Default waves"],
    ] as const) {
      await page.goto("about:blank");
      await open(playground, example);
      for (const fold of folds) await unfold(page, fold);
      // Preloading would have axe fetch the style sheet by means that the page's policy forbids.
      const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  });
}
