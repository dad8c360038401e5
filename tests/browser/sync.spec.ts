import { readFileSync } from "node:fs";

import type { Locator, Page } from "@playwright/test";
import { parse } from "yaml";

import { Pane, type Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";
import { application, configMaps, linkTo } from "./support/texts.ts";

function card(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

async function open(playground: Playground, example: string): Promise<void> {
  await playground.visit(`#example=${example}&view=sync`);
  await expect(card(playground.page, "Answer")).toBeVisible();
  await playground.settled();
}

async function unfold(page: Page, name: string): Promise<Locator> {
  await card(page, name).getByRole("button", { name, expanded: false }).click();
  return card(page, name);
}

test("without desired, the view says what to paste and offers an example", async ({ playground, page }) => {
  await open(playground, "whole-spec");
  await expect(card(page, "Answer")).toContainText("Paste what Git holds");
  await card(page, "Answer").getByRole("button", { name: "overwritten by the next sync" }).click();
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
  await playground.showResults("Options");
  const option = card(page, "Sync options").getByRole("switch", { name: "ServerSideApply=true" });
  await option.press("Space");
  await expect(option).toBeChecked();
  await expect(playground.rules.content).toContainText("- ServerSideApply=true");

  await playground.settled();
  await page.keyboard.press("Space");
  await expect(option).not.toBeChecked();
  await expect(playground.rules.content).not.toContainText(/ServerSideApply|syncOptions/);

  await option.click();
  await playground.showResults("Changes");
  await expect(page.locator(".sync-taken")).toContainText("spec.replicas from");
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
  await expect(size.locator(".sync-gauge .pill")).toHaveText("fits");
  await expect(card(page, "Desired, in Git")).toContainText("sync-options: ServerSideApply=true");
  await expect(card(page, "Answer")).not.toContainText("The sync fails");
  await size.getByRole("button", { name: "Is it in sync then?" }).click();
  await expect(playground.tab("Is it in sync?")).toHaveAttribute("aria-current");
});

test("the picture has phases and waves in order, with hooks and prunes", async ({ playground, page }) => {
  await open(playground, "waves-and-hooks");
  await playground.showResults("Order");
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
  await playground.showResults("Order");
  const retries = await unfold(page, "Retries");
  await expect(retries).toContainText("5 retries over 5m 10s");
  await expect(retries.getByRole("row").nth(1).getByRole("cell")).toHaveText(["10s", "5s", "10s"]);
});

const hook = (phases: string) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  generateName: job-\n  annotations: {argocd.argoproj.io/hook: "${phases}"}\n`;
const map = (metadata: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {${metadata}}\ndata: {key: a}\n`;

async function openTexts(playground: Playground, texts: object): Promise<void> {
  await playground.visit(linkTo({ version: 1, ...texts }).replace("v=1", "v=1&view=sync"));
  await playground.settled();
}

test("a refused resource is shown first, also behind thirty others", async ({ playground, page }) => {
  const { desired } = parse(readFileSync("web/examples/crd-too-long.yaml", "utf8")) as { desired: string };
  await openTexts(playground, { desired: configMaps(30) });
  await new Pane(card(page, "Desired, in Git")).paste(`${configMaps(30)}---\n${desired}`);
  await expect(card(page, "Resources").getByRole("listitem").first()).toHaveText(/CustomResourceDefinition.*refused/);
  await expect(card(page, "Before and after")).toContainText("may not be more than 262144 bytes");
});

test("namesakes can be told apart, and a hook of two phases counts once", async ({ playground, page }) => {
  const desired = [
    hook("PreSync,PostSync"),
    hook("PreSync"),
    map("name: a, namespace: x"),
    map("name: a, namespace: y"),
  ];
  await openTexts(playground, { desired: desired.join("---\n") });
  await expect(card(page, "Answer")).toContainText("creates 2 resources and has 2 hooks");
  const listed = await card(page, "Resources").locator(".resource-name").allInnerTexts();
  expect(new Set(listed).size).toBe(4);
  await playground.showResults("Order");
  const steps = await card(page, "Order").locator(".sync-step b").allInnerTexts();
  expect([steps.length, new Set(steps).size]).toEqual([5, 4]);
});

test("a pruned resource is listed, and one with Prune=false stays on every view", async ({ playground, page }) => {
  const tracked = (name: string, more = "") =>
    map(
      `name: ${name}, namespace: x, annotations: {argocd.argoproj.io/tracking-id: "test:/ConfigMap:x/${name}"${more}}`,
    );
  const live = [tracked("old"), tracked("spared", ", argocd.argoproj.io/sync-options: Prune=false")].join("---\n");
  await openTexts(playground, { rules: application({ jsonPointers: [] }), live, desired: map("name: new") });
  const resources = card(page, "Resources");
  await expect(card(page, "Answer")).toContainText("can prune 1 resource");
  await expect(resources.getByRole("button", { name: "x/old" })).toContainText("pruned");
  await resources.getByRole("button", { name: "x/spared" }).click();
  await expect(card(page, "Before and after")).toContainText("so it stays");
  await playground.tab("Is it in sync?").click();
  await resources.getByRole("button", { name: "x/spared" }).click();
  await expect(card(page, "Differences")).toContainText("Prune=false");
  await expect(card(page, "Differences")).not.toContainText("deletes it");
});

test("a method that the resource's annotation overrules is not offered", async ({ playground, page }) => {
  const desired = map("name: a, annotations: {argocd.argoproj.io/sync-options: Replace=true}");
  await openTexts(playground, { rules: application({ jsonPointers: [] }), desired, live: desired });
  const resource = card(page, "Before and after");
  await resource.getByRole("button", { name: "server-side apply without" }).click();
  await expect(resource.locator(".sync-preview")).toContainText("Replace=true");
  await expect(resource.getByRole("button", { name: "Set it on the Application" })).toHaveCount(0);
});

test("pasting other manifests ends the example's title, a preview and the toast", async ({ playground, page }) => {
  await playground.open();
  await playground.openExample("Ignored, and overwritten by the next sync");
  await card(page, "Before and after").getByRole("button", { name: "replace without" }).click();
  await expect(page.locator(".sync-preview")).toBeVisible();
  const { desired } = parse(readFileSync("web/examples/overwritten-replicas.yaml", "utf8")) as { desired: string };
  await new Pane(card(page, "Desired, in Git")).paste(desired.replace("replicas: 2", "replicas: 4"));
  expect(await playground.toast.count()).toBe(0);
  await expect(card(page, "Answer")).toContainText("goes from 7 to 4");
  await expect(page.locator(".sync-preview")).toHaveCount(0);
  await expect(page.locator(".intro h2")).toHaveText("What would a sync do?");
});
