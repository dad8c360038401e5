import type { Page } from "@playwright/test";

import { Pane, Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, application } from "./support/texts.ts";

/** Holds every WebAssembly file back until the function that this gives is called. */
async function holdWasm(page: Page): Promise<() => void> {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.context().route(/\.wasm$/, async (route) => {
    await released;
    await route.continue();
  });
  return release;
}

test("the editors work before the WebAssembly has come, and keep text, focus and undo", async ({
  playground,
  page,
}) => {
  const release = await holdWasm(page);
  await page.goto(playground.url, { waitUntil: "commit" });
  await expect(playground.manifest.content).toContainText("replicas: 7");
  await playground.rules.append("# typed early");
  release();

  await playground.settled();
  await expect(playground.manifest.erased.first()).toBeVisible();
  await expect(page.locator("#splash")).toHaveCount(0);
  await page.keyboard.type("!");
  await expect(playground.rules.line("# typed early!")).toBeVisible();
  await playground.reloadOnceSaved();
  await expect(playground.rules.content).toContainText("# typed early!");
});

test("saved work shows early, and a paste over it counts and can be undone", async ({ playground, page }) => {
  await playground.open();
  await playground.manifest.append("# saved");
  await expect(playground.footer).toContainText("Saved in this browser");
  const release = await holdWasm(page);
  await page.reload({ waitUntil: "commit" });
  await expect(playground.manifest.content).toContainText("replicas: 7");
  await playground.manifest.paste(DEPLOYMENT);
  release();

  await expect(playground.manifest.erased).toContainText(["replicas: 3"]);
  await expect(playground.rules.root).toContainText("These rules are still the example’s");
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+End");
  await expect(playground.manifest.line("# saved")).toBeVisible();
});

test("what was typed early stays when the WebAssembly never comes", async ({ playground, page }) => {
  let fail = (): void => undefined;
  const failed = new Promise<void>((resolve) => (fail = resolve));
  await page.context().route(/web.*\.wasm$/, async (route) => {
    await failed;
    await route.fulfill({ status: 403 });
  });
  await page.goto(playground.url, { waitUntil: "commit" });
  await playground.rules.append("# mine");
  fail();
  await expect(playground.alert).toContainText("Driftlens could not start");
  await expect(playground.rules.line("# mine")).toBeVisible();

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
});

test("what was typed early stays when another tab saves meanwhile", async ({ playground, page }) => {
  const other = new Playground(await page.context().newPage(), playground.url);
  await other.open();
  const release = await holdWasm(page);
  await page.goto(playground.url, { waitUntil: "commit" });
  await playground.rules.append("# mine");
  await other.rules.append("# theirs");
  await expect(other.footer).toContainText("Saved in this browser");
  release();

  await playground.settled();
  await playground.reloadOnceSaved();
  await expect(playground.rules.content).toContainText("# mine");
  await other.reloadOnceSaved();
  await expect(other.rules.content).toContainText("# theirs");
});

test("a large scenario shows its progress", async ({ playground, page }) => {
  await playground.open();
  const seen = await page.evaluateHandle(() => {
    const labels = new Set<string | undefined>();
    const note = () => labels.add(document.querySelector(".progress")?.textContent);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
    return labels;
  });
  const pods = Array.from({ length: 200 }, (_, index) => `apiVersion: v1\nkind: Pod\nmetadata:\n  name: p${index}\n`);
  await playground.manifest.paste(pods.join("---\n"));
  await expect(playground.manifest.root).toContainText("200 resources");
  expect(await seen.evaluate((labels) => [...labels])).toContain("Resource 100 of 200…");
  await expect(page.locator(".progress")).toHaveCount(0);
});

test("a large scenario's verdict comes first, and its findings and table follow", async ({ playground, page }) => {
  await playground.open();
  await playground.tab("Is it in sync?").click();
  await playground.showResults("Findings");
  const seen = await page.evaluateHandle(() => {
    const states = new Set<string>();
    const note = () =>
      states.add(
        `${document.querySelector(".verdict h2")?.textContent} ${document.querySelectorAll(".finding").length > 0}`,
      );
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
    return states;
  });
  const padded = `${DEPLOYMENT}${"# padding\n".repeat(30_000)}`;
  const rules = application({ jsonPointers: ["/spec/replicas"] });
  const scenario = { version: 1, rules, live: padded, desired: padded.replace("replicas: 3", "replicas: 2") };
  await playground.rules.paste(scenario.rules);
  await new Pane(playground.region("Live, in the cluster")).paste(scenario.live);
  await playground.settled();
  await seen.evaluate((states) => {
    states.clear();
  });
  await new Pane(playground.region("Desired, in Git")).paste(scenario.desired);
  await expect(playground.findings).toContainText("overwritten-on-sync");
  expect(await seen.evaluate((states) => [...states].slice(-2))).toEqual(["OutOfSync false", "OutOfSync true"]);

  await playground.tab("What is erased?").click();
  await playground.showResults("Blind spots");
  await expect(playground.blindSpots).toContainText("replica count");
  await expect(page.locator(".waiting")).toHaveCount(0);
});
