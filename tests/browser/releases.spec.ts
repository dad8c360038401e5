import { LOOKS, expectAccessible, look } from "./support/axe.ts";
import type { Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const RULES = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm, labels: {app.kubernetes.io/version: v2.14.3}}
`;
const LIVE = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues, singular: queue, listKind: QueueList}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`;
/** Synced before 3.0, and OutOfSync from then on. */
const SCENARIO = { version: 1, rules: RULES, desired: `${LIVE}  preserveUnknownFields: false\n`, live: LIVE };

async function openScenario(playground: Playground): Promise<void> {
  await playground.open();
  await playground.manifest.openFile("scenario.json", Buffer.from(JSON.stringify(SCENARIO)));
  await expect(playground.rules.content).toContainText("v2.14.3");
  await playground.tab("Is it in sync?").click();
  await expect(playground.page.locator(".answer h2")).toContainText("OutOfSync");
}

test("the release that the text shows is offered, and what is shared carries it", async ({ page, playground }) => {
  await openScenario(playground);
  const selector = page.getByRole("combobox", { name: "Follows Argo CD" });
  const verdict = page.locator(".answer h2");
  await expect(selector).toHaveValue("3.5");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Answer for 2.14.3" }).click();
  await expect(verdict).toContainText("Synced");
  await expect(selector).toHaveValue("2.14.3");
  await expect(page.locator(".release-offer")).toBeHidden();

  await selector.selectOption("3.1");
  await expect(verdict).toContainText("OutOfSync");
  await selector.selectOption("2.13");
  await expect(selector).toHaveValue("2.13");
  await playground.reloadOnceSaved();
  await expect(selector).toHaveValue("2.13");

  const link = await playground.share();
  expect(await playground.copyFromDialog("command")).toContain("# This is for Argo CD 2.13.9.");
  await page.goto(link.replace("#", "?embed#"));
  await expect(playground.footer).toContainText("Argo CD 2.13");
  await expect(verdict).toContainText("Synced");
});

test("the upgrade report has the reason, and a cure that can be applied", async ({ page, playground }) => {
  await openScenario(playground);
  await page.getByRole("button", { name: "Check an upgrade" }).click();
  await expect(playground.dialog).toContainText("from 2.14.3 to 3.5.1");
  await expect(playground.dialog).toContainText("Synced becomes OutOfSync");
  await expect(playground.dialog).toContainText("Since 3.0");
  for (const one of LOOKS) {
    await look(page, one);
    await expectAccessible(page);
  }
  await playground.dialog.locator(".cure .fix").first().click();
  await expect(playground.dialog).toContainText("Nothing gets worse");
});
