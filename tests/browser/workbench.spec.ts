import type { Locator } from "@playwright/test";

import { Pane } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, application, configMaps } from "./support/texts.ts";

const VIEWS = ["What is erased?", "Is it in sync?", "What would a sync do?", "ApplicationSets"];

async function size(locator: Locator): Promise<{ width: number; height: number }> {
  return (await locator.boundingBox()) ?? { width: NaN, height: NaN };
}

for (const viewport of [
  { width: 1280, height: 800 },
  { width: 1366, height: 650 },
]) {
  test(`at ${viewport.width}x${viewport.height} no view scrolls the page`, async ({ playground, page }) => {
    const overflow = () => page.evaluate(() => document.documentElement.scrollHeight - innerHeight);
    await page.setViewportSize(viewport);
    await playground.open();
    await expect(playground.combined.first()).toBeInViewport();
    await expect(playground.manifest.erased.first()).toBeInViewport();
    for (const view of VIEWS) {
      await playground.tab(view).click();
      await playground.settled();
      await expect(page.getByRole("tab", { name: /^Findings \d+$/ })).toBeInViewport();
      await expect(page.getByRole("tab", { name: /^Blind spots \d+$/ })).toBeInViewport();
      expect(await overflow()).toBe(0);
    }
    await playground.visit("#lesson=basics/replicas");
    await playground.settled();
    expect(await overflow()).toBe(0);
  });
}

test("a divider moves by pointer and by keyboard, and a reload keeps it", async ({ playground, page }) => {
  await playground.open();
  const divider = page.getByRole("separator", { name: "Width of the rules" });
  const before = await size(playground.manifest.root);
  await divider.press("ArrowLeft");
  await expect(divider).toHaveAttribute("aria-valuenow", "58");
  expect((await size(playground.manifest.root)).width).toBeGreaterThan(before.width);

  await divider.hover();
  await page.mouse.down();
  await page.mouse.move(720, 400);
  await page.mouse.up();
  await expect(divider).toHaveAttribute("aria-valuenow", "50");
  await expect.poll(() => playground.stored()).toMatch(/table-beside-manifest\W+50/);
  await page.reload();
  await expect(divider).toHaveAttribute("aria-valuenow", "50");
  await divider.press("Enter");
  await expect(divider).toHaveAttribute("aria-valuenow", "62");
});

test("a pane is maximised by keyboard, until Escape or a link into another pane", async ({ playground, page }) => {
  await playground.open();
  await playground.rules.button("Maximise").press("Enter");
  await expect(playground.manifest.root).toBeHidden();
  expect((await size(playground.rules.root)).height).toBeGreaterThan(700);
  await playground.rules.content.press("Escape");
  await expect(playground.manifest.root).toBeVisible();

  await page.getByRole("button", { name: "Maximise Results" }).click();
  await playground.row(1).getByRole("button").click();
  await expect(playground.rules.content).toBeFocused();
});

test("every view answers on a first visit, and offers its examples", async ({ playground, page }) => {
  await playground.open();
  await playground.tab("Is it in sync?").click();
  await expect(playground.region("Verdict")).toContainText("OutOfSync");
  await playground.tab("What would a sync do?").click();
  await expect(playground.region("Answer")).toContainText("spec.replicas goes from 7 to 2");
  await playground.headerButton("Examples").click();
  await expect(page.locator("#examples ul").first()).toHaveAttribute("data-view", "sync");
  await page.keyboard.press("Escape");
  await playground.tab("ApplicationSets").click();
  await expect(playground.region("Applications")).toContainText("cert-manager");
});

test("the view of ApplicationSets keeps the user's own work, and offers examples", async ({ playground, page }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: application({ jsonPointers: ["/spec/replicas"] }) });
  await playground.tab("ApplicationSets").click();
  await expect(playground.region("Applications")).toContainText("hold no ApplicationSet");
  await expect(page.getByRole("list", { name: "Examples of this view" }).getByRole("button")).toHaveCount(3);
});

test("the editors scroll to the first erased line, and to the first difference", async ({ playground }) => {
  const live = configMaps(40) + `---\n${DEPLOYMENT}`;
  await playground.open({ manifest: live, rules: application({ jsonPointers: ["/spec/replicas"] }) });
  await expect(playground.manifest.erased).toBeInViewport();

  await playground.tab("Is it in sync?").click();
  const desired = new Pane(playground.region("Desired, in Git"));
  await desired.paste(live.replace("acme/api:1.0", "acme/api:2.0") + `---\n${configMaps(40, "more")}`);
  await playground.region("Resources").getByRole("textbox").fill("api");
  await playground.region("Resources").getByRole("button").click();
  await expect(desired.line("acme/api:2.0")).toBeInViewport();
  await expect(new Pane(playground.region("Live, in the cluster")).line("acme/api:1.0")).toBeInViewport();
});

test("the syntax reference opens beside the rules", async ({ playground }) => {
  await playground.open();
  await playground.rules.button("Syntax").click();
  await expect(playground.region("Syntax reference")).toContainText("~1");
  await expect(playground.rules.content).toBeVisible();
});

test("a finding links to its entry in the manual, and names the editor by its label", async ({ playground, page }) => {
  await playground.open({ manifest: `${DEPLOYMENT}a: b: c`, rules: "# none" });
  await playground.showResults("Findings");
  await expect(playground.findings).toContainText("Manifest, line 12");
  const link = playground.findings.getByRole("link").first();
  await expect(link).toHaveAttribute("href", `manual/findings.html#${await link.innerText()}`);
  const manual = await page.request.get(`${playground.url}manual/findings.html`);
  expect(await manual.text()).toContain(`id="${await link.innerText()}"`);

  await playground.tab("Is it in sync?").click();
  await playground.showResults("Findings");
  await expect(playground.findings).toContainText("Live, line 12");
});

test("a reload keeps the view, and Back goes to the one before", async ({ playground, page }) => {
  await playground.open();
  await playground.rules.append("# mine");
  await playground.tab("Is it in sync?").click();
  await playground.tab("What would a sync do?").click();
  await playground.reloadOnceSaved();
  await expect(playground.tab("What would a sync do?")).toHaveAttribute("aria-current");
  await page.goBack();
  await expect(playground.tab("Is it in sync?")).toHaveAttribute("aria-current");
  await page.goBack();
  await expect(playground.tab("What is erased?")).toHaveAttribute("aria-current");
  await expect(playground.rules.content).toContainText("# mine");

  await playground.visit("#example=retries");
  await playground.tab("What is erased?").click();
  await page.reload();
  await expect(playground.table).toBeVisible();
});

for (const fontSize of ["100%", "200%"]) {
  test(`on a phone with text at ${fontSize}, the header is one row and has every tab`, async ({ playground, page }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await playground.open();
    await page.evaluate((fontSize) => (document.documentElement.style.fontSize = fontSize), fontSize);
    const header = page.getByRole("banner");
    expect((await size(header)).height).toBeLessThan(2 * (await size(playground.headerButton("Share"))).height);
    for (const button of await header.getByRole("button").all()) await expect(button).toBeInViewport({ ratio: 1 });
    for (const view of [...VIEWS, "Lessons"]) {
      await playground.headerButton("View:").click();
      await expect(playground.tab(view)).toBeInViewport({ ratio: 1 });
      await playground.tab(view).click();
      await expect(playground.headerButton("View:")).toContainText(view);
    }
  });
}

test("the console stays empty through a load, a paste over a whole text and an example", async ({
  playground,
  page,
}) => {
  const said: string[] = [];
  page.on("console", (message) => said.push(message.text()));
  await playground.open({ manifest: DEPLOYMENT, rules: "# none" });
  await playground.rules.content.press("ControlOrMeta+a");
  await page.keyboard.type("# typed over");
  await playground.openExample("Waves, hooks and a prune");
  expect(said).toEqual([]);
});

test("no divider makes a pane too small to use", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await playground.visit("#view=verdict");
  await playground.settled();
  for (const key of ["Home", "End"]) {
    for (const divider of await page.getByRole("separator").all()) await divider.press(key);
    for (const pane of await page.locator(".pane").all()) {
      expect((await size(pane)).width).toBeGreaterThan(230);
      expect((await size(pane)).height).toBeGreaterThan(150);
    }
  }
});

test("a toast covers no pane and no footer", async ({ playground, page }) => {
  const edges = (locator: Locator) =>
    locator.evaluate((element) => element.getBoundingClientRect().toJSON() as DOMRect);
  await playground.open();
  await playground.headerButton("Reset").click();
  expect((await edges(playground.toast)).bottom).toBeLessThanOrEqual((await edges(playground.manifest.root)).top);
  await page.setViewportSize({ width: 360, height: 740 });
  await playground.pressInHeader("Reset");
  await playground.footer.scrollIntoViewIfNeeded();
  expect((await edges(playground.toast)).bottom).toBeLessThanOrEqual((await edges(playground.footer)).top);
});

test("on a phone the differences follow the verdict, and the editors mark the line", async ({ playground, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await playground.visit("#view=verdict");
  await expect(playground.region("Differences").getByRole("listitem").first()).toBeInViewport();
  for (const [pane, image] of Object.entries({ "Desired, in Git": "2.5.0", "Live, in the cluster": "2.4.1" })) {
    await playground.region(pane).scrollIntoViewIfNeeded();
    await expect(playground.region(pane).locator(".differs")).toHaveText([`image: shop/web:${image}`]);
  }
});

test("a method whose result is unknown says what to paste", async ({ playground }) => {
  await playground.visit("#view=sync");
  await expect(playground.region("Results")).toContainText(/Why server-side apply is unknown:.*--show-managed-fields/);
});
