import type { Page } from "@playwright/test";

import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, application, largeCrd } from "./support/texts.ts";

const withJq = (expression: string) => ({
  manifest: DEPLOYMENT,
  rules: application({ jsonPointers: ["/spec/replicas"], jqPathExpressions: [expression] }),
});

/** Makes the real worker fail once it has named the expression `.a//.fatal`, as if the engine's limits had not held. */
async function breakWorker(page: Page, failure: string): Promise<void> {
  const trap = `const post = self.postMessage.bind(self);
    const namesIt = (message) => new TextDecoder().decode(message) === '{"Running":".a//.fatal"}';
    self.postMessage = (message) => { post(message); if (namesIt(message)) { ${failure} } };`;
  await page.context().route("**/worker_loader.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: trap + (await response.text()) });
  });
}

for (const expression of ["last(repeat(.))", "'def f: f | .; f'"]) {
  test(`${expression} becomes a finding, and the page recovers`, async ({ playground }) => {
    await playground.open(withJq(expression));
    await playground.showResults("Findings");
    await expect(playground.findings).toContainText("jq-timeout");
    await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);

    await playground.rules.paste(withJq(".spec.template").rules);
    await expect(playground.rules.outcomes).toHaveText(["erased 1 field", "erased 1 field"]);
  });
}

const FAILURES = { stuck: "for (;;);", crashed: "reportError(new Error('trap')); self.postMessage = () => {};" };

for (const [state, failure] of Object.entries(FAILURES)) {
  test(`a ${state} worker is replaced, and a reload skips the expression`, async ({ playground, page }) => {
    await breakWorker(page, failure);
    await playground.open(withJq(".a//.fatal"));
    await expect(playground.alert).toContainText("rule 2");
    await expect(playground.rules.outcomes).toContainText(["erased 1 field", "stopped"]);

    let workers = 0;
    page.on("worker", () => workers++);
    await playground.reloadOnceSaved();
    await expect(playground.rules.outcomes).toContainText(["erased 1 field", "stopped"]);
    expect(workers).toBe(1);

    await page.context().unrouteAll();
    await playground.rules.append("2");
    await expect(playground.rules.outcomes).toHaveText(["erased 1 field", "found nothing"]);
    await expect(playground.alert).toHaveCount(0);
  });
}

test("a worker that cannot be loaded is reported, and can be tried again", async ({ playground, page }) => {
  await page.context().route("**/worker_loader.js", (route) => route.abort());
  await playground.open();
  await expect(playground.alert).toContainText("could not be loaded");
  await page.context().unrouteAll();
  await playground.alert.getByRole("button", { name: "Try again" }).click();
  await expect(playground.combined.first()).toHaveText("erased");
});

test("a 1.4 MB CRD can be pasted and edited, and only its visible lines are drawn", async ({ playground }) => {
  await playground.open({ manifest: largeCrd(1_400_000), rules: application({ jsonPointers: ["/spec/version"] }) });
  await playground.rules.append("s");
  await expect(playground.rules.outcomes).toHaveText(["erased 1 field"]);

  await playground.manifest.append("status: {typed: true}");
  await expect(playground.manifest.erased.last()).toHaveText("status: {typed: true}");
  expect(await playground.manifest.root.locator(".cm-line").count()).toBeLessThan(500);
});

test("an editor that is out of sight draws little of a large text", async ({ playground, page }) => {
  const { manifest } = playground;
  const live = largeCrd(400_000);
  const lines = manifest.root.locator(".cm-line");
  await page.setViewportSize({ width: 380, height: 400 });
  await playground.open();
  await playground.rules.openFile("large.json", Buffer.from(JSON.stringify({ version: 1, live })));
  await expect(manifest.root).toContainText("Read as CustomResourceDefinition");
  await expect(manifest.root).not.toBeInViewport();
  expect(await lines.count()).toBeLessThan(500);

  await manifest.paste(DEPLOYMENT);
  await page.evaluate(async () => {
    scrollTo(0, 0);
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  });
  await expect(manifest.root).toContainText("Read as Deployment");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(manifest.root).toContainText("Read as CustomResourceDefinition");
  expect(await lines.count()).toBeLessThan(500);
});

test("a file above the limit is refused by name, and the text stays", async ({ playground }) => {
  await playground.open();
  await playground.manifest.openFile("huge.yaml", Buffer.alloc(16 * 1024 * 1024 + 1, "#"));
  await expect(playground.toast).toContainText("Cannot open huge.yaml: the limit is 16 MiB");
  await expect(playground.manifest.content).toContainText("shop/web");
});
