import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";

import { expect, test } from "./support/test.ts";

async function violations(page: Page): Promise<string[]> {
  // Preloading would have axe fetch the style sheet by means that the page's policy forbids.
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ""}`));
}

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 380],
] as const) {
  test(`axe finds nothing in ${colorScheme} at ${width} px, and the page fits`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await playground.open();
    expect(await violations(page)).toEqual([]);

    await page.getByRole("switch").click();
    await playground.settled();
    await playground.rules.append("a: b: c");
    await expect(playground.dimmedTable).toBeVisible();
    await playground.headerButton("Examples").click();
    expect(await violations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  });

  test(`axe finds nothing in dialogs, lessons and embeds in ${colorScheme}`, async ({ playground, page }) => {
    const check = async (shown: Locator) => {
      await expect(shown).toBeVisible();
      expect(await violations(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    };
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await playground.visit("#example=whole-spec");
    await playground.manifest.line("kind: Deployment").click();
    await check(playground.proposal);
    for (const name of ["Share", "Embed"]) {
      await playground.headerButton(name).click();
      await check(playground.dialog);
      await page.keyboard.press("Escape");
    }
    await playground.tab("Lessons").click();
    await check(page.getByRole("progressbar").first());
    await playground.visit("#lesson=traps/wildcard");
    await playground.task.getByRole("button", { name: "Show a hint" }).click();
    await check(playground.findings.getByRole("button", { name: /^Fix/ }));
    await playground.task.getByRole("button", { name: "Show the solution" }).click();
    await check(playground.task.getByText("Goal met"));
    await playground.visit("#v=1&scenario=cut");
    await check(playground.alert);
    await playground.visit("?embed&readonly#example=whole-spec");
    await check(playground.findings);
  });
}

test("the keyboard passes through the editors and lights up what it is on", async ({ playground, page }) => {
  await playground.open();
  await playground.manifest.content.press("Tab");
  await expect(playground.manifest.button("4 fields erased")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(playground.manifest.litLines).toHaveText([/deployed-at/]);

  await playground.row(1).getByRole("button").focus();
  await expect(playground.manifest.litLines).toHaveText(["replicas: 7"]);
  await page.keyboard.press("Enter");
  await expect(playground.rules.content).toBeFocused();

  await playground.manifest.content.press("Shift+End");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(playground.columns.last()).toHaveText(/^deployed-at: "2026/);
});

test("the chosen theme survives a reload", async ({ playground, page }) => {
  await playground.open();
  await playground.headerButton("Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
