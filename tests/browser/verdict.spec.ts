import { readFileSync } from "node:fs";

import type { Locator } from "@playwright/test";

import { Pane, type Playground } from "./support/playground.ts";
import { test as base, expect } from "./support/test.ts";

interface Texts {
  rules: string;
  desired: string;
  live: string;
}

/** The view, in the words of its user. */
class VerdictView {
  readonly desired: Pane;
  readonly live: Pane;
  readonly crds: Pane;
  readonly banner: Locator;
  readonly status: Locator;
  readonly resources: Locator;
  readonly detail: Locator;
  readonly recommended: Locator;
  readonly otherCures: Locator;
  readonly otherwise: Locator;

  constructor(private readonly playground: Playground) {
    const region = (name: string) => playground.page.getByRole("region", { name, exact: true });
    this.desired = new Pane(region("Desired, in Git"));
    this.live = new Pane(region("Live, in the cluster"));
    this.crds = new Pane(region("CRDs, in the cluster"));
    this.banner = region("Verdict");
    this.status = this.banner.getByRole("heading");
    this.resources = region("Resources");
    this.detail = region("Differences");
    this.recommended = this.detail.getByRole("list", { name: "Recommended cure" });
    this.otherCures = this.detail.getByRole("list", { name: "Other cures" }).getByRole("listitem");
    this.otherwise = playground.page.locator("details", { hasText: "If your Argo CD says otherwise" });
  }

  async open(texts?: Texts): Promise<void> {
    await this.playground.open();
    await this.playground.tab("Is it in sync?").click();
    if (texts) {
      await this.live.paste(texts.live);
      await this.desired.paste(texts.desired);
      await this.playground.rules.paste(texts.rules);
    }
    await this.playground.settled();
  }

  async openExample(): Promise<void> {
    await this.open();
    await this.playground.openExample("OutOfSync because an HPA scaled it");
    await expect(this.status).toHaveText("OutOfSync");
  }

  button(name: string): Locator {
    return this.playground.page.getByRole("main").getByRole("button", { name });
  }
}

const test = base.extend<{ view: VerdictView }>({ view: ({ playground }, use) => use(new VerdictView(playground)) });

/** A state that a real API server held, under an Application with this entry in ignoreDifferences. */
function state(name: string, rule?: string): Texts {
  const read = (side: string) => readFileSync(`tests/conformance/states/${name}/${side}.yaml`, "utf8");
  const application = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata:\n  name: shop\nspec:\n";
  const rules = rule ? `  ignoreDifferences:\n  - group: apps\n    kind: Deployment\n    ${rule}\n` : "";
  return { rules: `${application}  project: default\n${rules}`, desired: read("desired"), live: read("live") };
}

test("accepting a proposed rule turns OutOfSync into Synced, and can be undone", async ({ view, playground, page }) => {
  await view.open(state("scaled.csa"));
  await expect(view.status).toHaveText("OutOfSync");
  await expect(view.detail).toContainText("written by kube-controller-manager");
  await expect(view.detail.locator(".changed mark")).toHaveText(["7", "2"]);

  await expect(view.otherCures).toHaveCount(0);
  await view.detail.getByText(/other cure/).press("Enter");
  const rule = view.otherCures.filter({ hasText: "/spec/replicas" }).first();
  await rule.getByRole("button", { name: "Copy" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("/spec/replicas");
  await rule.getByRole("button", { name: "Add the rule" }).press("Enter");
  await expect(view.status).toHaveText("Synced");
  await expect(view.banner).toContainText("Without your rules OutOfSync");
  await expect(view.detail.locator(".dimmed mark")).toHaveText(["7", "2"]);
  await expect(playground.rules.content).toBeFocused();

  await playground.headerButton("Undo").click();
  await expect(view.status).toHaveText("OutOfSync");
});

test("the cause is named, and the one cure on show changes desired", async ({ view }) => {
  await view.openExample();
  await expect(view.detail.getByRole("group", { name: "An autoscaler sets it" })).toContainText("spec.replicas");
  await expect(view.recommended.getByRole("heading")).toHaveText(/out of Git.*recommended/);
  await expect(view.recommended).toContainText("After the next sync Synced");
  await view.desired.content.press("ControlOrMeta+Home");
  await view.desired.root.page().keyboard.type("# edited\n");
  await view.recommended.getByRole("button", { name: "Change desired" }).click();
  await expect(view.desired.content).not.toContainText("replicas");
  await expect(view.desired.content).toContainText(/# edited.*spec:\s*selector:/);
});

test("Make the app Synced lists its steps and what they hide, and is one step to undo", async ({
  view,
  playground,
}) => {
  await playground.visit("#example=several-causes");
  await playground.share();
  expect(await playground.copyFromDialog("Copy the result as Markdown")).toMatch(
    /#### Causes and cures[^]*A person changed it[^]*#### Make the app Synced/,
  );
  await playground.dialog.press("Escape");
  await view.button("Make the app Synced").click();
  await expect(playground.dialog.getByRole("list", { name: "Steps" })).toContainText("ConfigMap shop/settings");
  await expect(playground.region("What it would hide")).toBeVisible();
  await expect(playground.dialog).toContainText("After the next sync Synced");
  await playground.dialog.getByRole("button", { name: "Make these changes here" }).click();
  await expect(view.banner).toContainText("1 of 3 resources is OutOfSync");
  await playground.headerButton("Undo").click();
  await expect(view.banner).toContainText("3 of 3 resources are OutOfSync");
});

test("a hand-edited image behind Synced is said in the verdict itself", async ({ view }) => {
  await view.open(state("image-edited.csa", "jsonPointers: [/spec]"));
  await expect(view.status).toHaveText("Synced");
  await expect(view.banner).toContainText("A critical change is hidden by rule 1");
  await expect(view.banner).toContainText("web:hotfix");
  await expect(view.detail).toContainText("Critical, and hidden by rule 1");
  await view.button("Show the line").click();
  await expect(view.live.line("web:hotfix")).toBeInViewport();
  await expect(view.live.root.locator(".manager.stranger")).toHaveText("kubectl-edit");
});

test("with live alone it says what to paste, and offers last-applied", async ({ view, playground, page }) => {
  await page.goto(`${playground.url}#example=replicas-and-sidecar&view=verdict`);
  await expect(view.status).toHaveText("Paste what Git holds");
  await expect(page.getByText("Hide Managed Fields")).toBeVisible();
  await expect(view.button("Use last-applied")).toHaveCount(0);
  await view.live.paste(state("configmap-edited.csa").live);
  await view.button("Use last-applied").click();
  await expect(view.status).toHaveText("OutOfSync");
  await expect(view.otherwise).toContainText("argocd-cm");
  await expect(view.otherwise).toContainText("The server-side diff");
});

test("a manager rule strikes its line and fills its row, once it has both sides", async ({ view, playground }) => {
  const texts = state("scaled.csa", "managedFieldsManagers: [kube-controller-manager]");
  await playground.open({ rules: texts.rules, manifest: texts.live });
  await playground.addString("replicas: 7");
  await expect(playground.row(1)).toContainText("unknown");
  await view.button("Add desired").click();
  await view.desired.paste(texts.desired);
  await expect(view.status).toHaveText("Synced");
  await expect(view.desired.erased).toHaveText("replicas: 2");
  await playground.tab("What is erased?").click();
  await expect(playground.row(1).getByRole("cell").first()).toContainText("erased");
  await playground.row(1).getByRole("button").first().hover();
  await expect(playground.manifest.line("replicas: 7").locator("del")).toBeVisible();
});

test("the diff and the managers are back after a visit to another view", async ({ view, playground }) => {
  await view.openExample();
  await playground.tab("What would a sync do?").click();
  await playground.settled();
  await playground.tab("Is it in sync?").click();
  await expect(view.detail.locator(".changed mark")).toHaveText(["7", "2"]);
  await expect(view.live.root.locator(".manager.stranger").first()).toHaveText("kube-controller-manager");
});

test("an example that is opened from the same view has its managers too", async ({ view }) => {
  await view.openExample();
  await expect(view.live.root.locator(".manager.stranger").first()).toHaveText("kube-controller-manager");
});

test("a manager rule without managedFields gives Unknown, and names the checkbox", async ({ view }) => {
  const texts = state("scaled.csa", "managedFieldsManagers: [kube-controller-manager]");
  await view.open({ ...texts, live: texts.live.replace(/ {2}managedFields:.*?(?=\n {2}name:)/s, "") });
  await expect(view.status).toHaveText("Unknown");
  await expect(view.banner).toContainText("Hide Managed Fields");
});

test("the editor for CRDs opens when asked for, and keeps its text", async ({ view }) => {
  await view.open(state("virtualservice-untouched.ssa"));
  await expect(view.crds.root).toHaveCount(0);
  await view.button("Add CRDs").click();
  await view.crds.paste(state("crd-untouched.csa").live);
  await view.button("CRDs in use").click();
  await expect(view.crds.root).toHaveCount(0);
  await view.button("CRDs in use").click();
  await expect(view.crds.content).toContainText("CustomResourceDefinition");
});

test("of 1,000 resources only those in sight are drawn, the OutOfSync one first", async ({ view }) => {
  const maps = (changed: number) =>
    Array.from({ length: 1000 }, (_, index) => {
      const data = index === changed ? "b" : "a";
      return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: map-${index}\ndata:\n  key: ${data}\n`;
    }).join("---\n");
  await view.open({ rules: "# none", desired: maps(-1), live: maps(700) });
  await expect(view.banner).toContainText("1 of 1000 resources is OutOfSync");
  await expect(view.resources.getByRole("listitem")).toHaveCount(24);
  await expect(view.detail.getByRole("heading").first()).toHaveText("ConfigMap map-700");
  await view.resources.locator(".rows").evaluate((rows) => (rows.scrollTop = rows.scrollHeight));
  await expect(view.resources.getByRole("listitem").last()).toContainText("map-999");
  expect(await view.resources.getByRole("listitem").count()).toBeLessThan(50);
  await view.resources.getByRole("textbox").fill("map-999");
  await view.button("ConfigMap map-999").click();
  await expect(view.detail.getByRole("heading").first()).toHaveText("ConfigMap map-999");
});
