import type { Locator } from "@playwright/test";

import { LOOKS, expectAccessible, look } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

const EXAMPLES = [
  "resource-updates",
  "hidden-image-edit",
  "rules-alone",
  "diff-text",
  "sync-error",
  "overwritten-replicas",
  "crd-too-long",
  "waves-and-hooks",
  "default-waves",
  "retries",
  "template-patch",
];

for (const looks of LOOKS) {
  const name = `in ${looks.colorScheme} at ${looks.width} px`;

  for (const example of EXAMPLES) {
    test(`axe finds nothing under any tab of ${example} ${name}`, async ({ playground, page }) => {
      await look(page, looks);
      await playground.visit(`#example=${example}`);
      await playground.settled();
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        await expectAccessible(page);
      }
    });
  }

  test(`axe finds nothing in a stale result, the menus and the reference ${name}`, async ({ playground, page }) => {
    await look(page, looks);
    await playground.open();
    await expectAccessible(page);

    await page.getByRole("switch").click();
    await playground.rules.button("Syntax").click();
    await playground.settled();
    await playground.rules.append("a: b: c");
    await expect(playground.dimmedTable).toBeVisible();
    await expectAccessible(page);
    await playground.pressInHeader("Examples");
    await expectAccessible(page);
  });

  test(`axe finds nothing in invitations and cures ${name}`, async ({ playground, page }) => {
    await look(page, looks);
    for (const view of ["verdict", "sync", "applications"]) {
      await playground.visit(`#example=whole-spec&view=${view}`);
      await expect(page.getByRole("list", { name: "Examples of this view" })).toBeVisible();
      await expectAccessible(page);
    }
    await playground.visit("#example=several-causes");
    await page.getByText(/other cure/).click();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Make the app Synced" }).click();
    await expect(page.getByRole("list", { name: "Steps" })).toBeVisible();
    await expectAccessible(page);
  });

  test(`axe finds nothing in dialogs, lessons and embeds ${name}`, async ({ playground, page }) => {
    const check = async (shown: Locator) => {
      await expect(shown).toBeVisible();
      await expectAccessible(page);
    };
    await look(page, looks);
    await playground.visit("#example=whole-spec");
    await playground.rules.append("# mine");
    await playground.saved();
    await playground.manifest.line("kind: Deployment").click();
    await check(playground.proposal);
    for (const name of ["Share", "Embed", "Recent"]) {
      await playground.pressInHeader(name);
      await check(playground.dialog);
      await page.keyboard.press("Escape");
    }
    await playground.visit("#lessons");
    await check(page.getByRole("progressbar").first());
    await playground.visit("#lesson=traps/wildcard");
    await playground.task.getByRole("button", { name: "Show a hint" }).click();
    await check(playground.rules.button("Fix:"));
    await playground.task.getByRole("button", { name: "Show the solution" }).click();
    await check(playground.task.getByText("Goal met"));
    await playground.visit("#v=1&scenario=cut");
    await check(playground.alert);
    await playground.visit("?embed&readonly#example=whole-spec");
    await check(playground.table);
    await playground.showResults("Findings");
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

test("the arrow keys move through the results' tabs", async ({ playground, page }) => {
  await playground.open();
  await page.getByRole("tab", { name: "Truth table" }).press("ArrowLeft");
  await expect(page.getByRole("tab", { name: "Blind spots" })).toBeFocused();
  await expect(playground.blindSpots).toBeVisible();
});

test("the chosen theme survives a reload", async ({ playground, page }) => {
  await playground.open();
  await playground.headerButton("Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
