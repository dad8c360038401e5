import type { Locator, Page } from "@playwright/test";

import { Pane, type Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const TAB = "ApplicationSets";

function card(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

function repository(page: Page): Pane {
  return new Pane(card(page, "Repository and clusters"));
}

function names(page: Page): Locator {
  return card(page, "Applications").locator(".resource-name");
}

/** On a first visit, the tab opens an example that has an ApplicationSet. */
async function open(playground: Playground): Promise<void> {
  await playground.open();
  await playground.tab(TAB).click();
  await expect(names(playground.page)).toHaveText(["cert-manager", "external-dns", "gateway-api-crds", "monitoring"]);
  await expect(repository(playground.page).content).toContainText("platform/monitoring");
}

test("choosing a generated Application changes the size meter", async ({ playground, page }) => {
  await open(playground);
  const inUse = card(page, "Application in use");
  await expect(inUse.locator(".sides-row.changed")).toContainText(["ServerSideApply=true"]);
  await expect(inUse.getByRole("group", { name: "Parameters" })).toContainText("basename: gateway-api-crds");

  const other = card(page, "Applications").getByRole("button", { name: "cert-manager" });
  await other.press("Enter");
  await expect(inUse).toContainText("No templatePatch changes this Application");
  await expect(other).toBeFocused();
  await inUse.getByRole("button", { name: "See its sync" }).click();
  const size = page.getByRole("group", { name: "Annotation size" });
  const bytes = async () => Number(await size.getByRole("meter").getAttribute("value"));
  await expect.poll(bytes).toBeGreaterThan(262_144);

  const picker = page.getByRole("combobox", { name: "Application" });
  await expect(picker).toHaveValue("cert-manager");
  await picker.selectOption("gateway-api-crds");
  await expect.poll(bytes).toBeLessThan(1_000);
  await playground.headerButton("Undo").click();
  await expect(picker).toHaveValue("cert-manager");
});

test("a cure from the sync view patches only the Application in use", async ({ playground, page }) => {
  await open(playground);
  await playground.tab("What would a sync do?").click();
  await page.getByRole("combobox", { name: "Application" }).selectOption("monitoring");
  const size = page.getByRole("group", { name: "Annotation size" });
  const cure = size.getByRole("listitem").filter({ hasText: "with a templatePatch" });
  await expect(cure).toBeVisible();
  await playground.settled();
  await cure.getByRole("button", { name: "Apply" }).click();
  await expect(size.locator(".sync-gauge .pill")).toHaveText("fits");
  await page.getByRole("button", { name: "See how it is made" }).click();
  const patched = card(page, "Applications").getByRole("button", { name: "patched" });
  await expect(patched).toContainText(["gateway-api-crds", "monitoring"]);
  await expect(patched).toHaveCount(2);
  await expect(page.getByRole("group", { name: "Manifest" })).toContainText("CreateNamespace=true");
});

test("the repository feeds the generator, and its text outlives a mistake", async ({ playground, page }) => {
  await open(playground);
  const editor = repository(page);
  await editor.paste("# mine\ndirectories: [platform/one, platform/two]");
  await expect(names(page)).toHaveText(["one", "two"]);

  await editor.append("\nfiles: a: b");
  await expect(playground.alert).toContainText("Line 3");
  await expect(names(page)).toHaveText(["one", "two"]);
  await playground.tab("Is it in sync?").click();
  await playground.reloadOnceSaved();
  await playground.tab(TAB).click();
  await expect(editor.content).toContainText(/# mine.*files: a: b/);
  await expect(playground.alert).toContainText("Line 3");

  await editor.content.press("ControlOrMeta+a");
  await editor.content.press("Delete");
  await expect(playground.alert).toBeHidden();
  await expect(card(page, "Applications")).toContainText("It makes no Application yet");
  await playground.showResults("Findings");
  await expect(playground.findings).toContainText("generates-nothing");
});

test("a thousand Applications scroll and can be searched", async ({ playground, page }) => {
  await open(playground);
  const directories = Array.from({ length: 999 }, (_, index) => `platform/app-${index}`);
  await repository(page).paste(`directories: [${directories.join(", ")}, platform/gateway-api-crds]`);
  await expect(card(page, "Applications").getByRole("status")).toHaveText("1000");
  await expect(names(page)).toHaveCount(24);
  await page.getByRole("textbox", { name: "Find an Application" }).fill("patched");
  await expect(names(page)).toHaveText(["gateway-api-crds"]);
});

test("a read-only embed lets nothing be chosen or typed", async ({ playground, page }) => {
  await playground.visit("?embed&readonly#example=template-patch");
  await expect(card(page, "Applications").getByRole("button", { name: "cert-manager" })).toBeDisabled();
  await expect(repository(page).content).toHaveAttribute("aria-readonly", "true");
});
