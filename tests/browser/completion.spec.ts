import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";

import type { Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";
import { SECRET, application, largeCrd } from "./support/texts.ts";

const MANIFESTS = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations: {example.com/built-at: today}
  managedFields: [{manager: kube-controller-manager, operation: Update}]
spec:
  replicas: 3
  template:
    spec:
      containers:
        - {name: app, image: web}
        - {name: sidecar, image: proxy, resources: {}}
---
apiVersion: v1
kind: Service
metadata: {name: front}
spec: {clusterIP: 10.0.0.7}
---
${SECRET}`;

const APPLICATION = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: shop}\nspec:\n";
const ENTRY = `${APPLICATION}  ignoreDifferences:\n  - group: apps\n    kind: Deployment\n`;
const ARGOCD_CM = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: argocd-cm}\ndata:\n";
const JQ = `${ENTRY}    jqPathExpressions:\n    - `;
const CONTAINERS = ".spec.template.spec.containers";

function labels(page: Page): Locator {
  return page.getByRole("listbox").locator(".cm-completionLabel");
}

/** Opens the page, and waits until the engine has told the editor of the manifests. */
async function open(playground: Playground): Promise<void> {
  await playground.open({ rules: "", manifest: MANIFESTS });
  await expect(async () => {
    await ask(playground, `${ENTRY}    name: `);
    await expect(labels(playground.page)).toHaveText(["web"], { timeout: 2000 });
    await ask(playground, `${APPLICATION}  ignoreDifferences:\n  - kind: Serv`);
    await expect(labels(playground.page)).toHaveText(["Service"], { timeout: 2000 });
  }).toPass();
}

async function ask({ rules, page }: Playground, before: string): Promise<void> {
  await rules.paste(before);
  await page.keyboard.press("Control+Space");
}

/** The rules' last line, without the outcome that stands after it. */
function lastLine({ rules }: Playground): Promise<string> {
  return rules.root
    .locator(".cm-line")
    .last()
    .evaluate((line) => {
      const copy = line.cloneNode(true) as Element;
      for (const outcome of copy.querySelectorAll(".outcome")) outcome.remove();
      return copy.textContent.trim();
    });
}

const OFFERS: Record<string, [before: string, labels: string[]][]> = {
  "the keys that a rule lacks": [
    [`${ENTRY}    `, ["jqPathExpressions", "jsonPointers", "managedFieldsManagers", "name", "namespace"]],
    [`${APPLICATION}  ign`, ["ignoreDifferences"]],
    ["jsonP", ["jsonPointers"]],
  ],
  "groups, kinds and managers, narrowed by the rest of the rule": [
    [`${APPLICATION}  ignoreDifferences:\n  - kind: `, ["Deployment", "Secret", "Service"]],
    [`${APPLICATION}  ignoreDifferences:\n  - group: ""\n    kind: `, ["Secret", "Service"]],
    [`${APPLICATION}  ignoreDifferences:\n  - kind: Deployment\n    group: `, ["apps"]],
    [`${ENTRY}    managedFieldsManagers:\n      - `, ["kube-controller-manager"]],
  ],
  "the next step of a pointer": [
    [`${ENTRY}    jsonPointers:\n    - /spec/`, ["replicas", "template"]],
    [`${ENTRY}    jsonPointers: [/spec/replicas, "/metadata/annotations/`, ["example.com~1built-at"]],
    [`${ENTRY}    jsonPointers:\n    - /spec/template/spec/containers/`, ["0", "1"]],
    [`${ENTRY}    jsonPointers:\n    - /spec/template/spec/containers/1/`, ["image", "name", "resources"]],
    ["/stringData/", ["again", "first"]],
  ],
  "the next step of a jq path, through pipes and select": [
    [`${JQ}.spec.`, ["replicas", "template"]],
    [`${JQ}.metadata.annotations.`, ['"example.com/built-at"']],
    [`${JQ}${CONTAINERS}[`, ["[]", '[] | select(.name == "app")', '[] | select(.name == "sidecar")']],
    [`${JQ}${CONTAINERS}[] | select(.name == "`, ["app", "sidecar"]],
    [`${JQ}${CONTAINERS}[]\n      | select(.name == "app").`, ["image", "name"]],
    [`${JQ}'${CONTAINERS}[1] | .image, .res`, ["resources"]],
  ],
  "the same in a map on one line": [
    [`${APPLICATION}  ignoreDifferences:\n  - {group: apps, kind: `, ["Deployment"]],
    [`${APPLICATION}  ignoreDifferences:\n  - {group: "", kind: Service, name: front, n`, ["namespace"]],
    [`${APPLICATION}  ignoreDifferences: [{kind: Service, jsonPointers: [/metadata/name, /spec/`, ["clusterIP"]],
    [`{kind: Deployment, jqPathExpressions: ['${CONTAINERS}[1].res`, ["resources"]],
    ['{"spec": {"ignoreDifferences": [{"kind": "Secret"}, {"kind": "Serv', ["Service"]],
  ],
  "the same inside argocd-cm's block scalars": [
    [
      `${ARGOCD_CM}  resource.customizations.ignoreDifferences.ap`,
      ["resource.customizations.ignoreDifferences.apps_Deployment"],
    ],
    [
      `${ARGOCD_CM}  resource.customizations.ignoreDifferences.all: |\n    `,
      ["jqPathExpressions", "jsonPointers", "managedFieldsManagers"],
    ],
    [
      `${ARGOCD_CM}  resource.customizations.ignoreDifferences.Service: |\n    jsonPointers:\n    - /spec/`,
      ["clusterIP"],
    ],
    [
      `${ARGOCD_CM}  resource.customizations: |\n    apps/Deployment:\n      ignoreDifferences: |\n        jqPathExpressions:\n        - .spec.`,
      ["replicas", "template"],
    ],
  ],
};

for (const [what, cases] of Object.entries(OFFERS)) {
  test(`offers ${what}`, async ({ playground, page }) => {
    await open(playground);
    for (const [before, expected] of cases) {
      await ask(playground, before);
      await expect(labels(page), before).toHaveText(expected);
    }
  });
}

test("a rule can be written by keyboard, with a few letters for each word", async ({ playground, page }) => {
  await open(playground);
  await playground.rules.paste(APPLICATION + "  ");
  const complete = async (typed: string, first: string) => {
    await page.keyboard.type(typed);
    await expect(labels(page).first()).toHaveText(first);
    await page.keyboard.press("Tab");
  };
  await complete("ign", "ignoreDifferences");
  await complete("ki", "kind");
  await complete("D", "Deployment");
  await complete("\ngr", "group");
  await complete("", "apps");
  await complete("\njs", "jsonPointers");
  await complete("/sp", "spec");
  await page.keyboard.type("/");
  await expect(labels(page)).toHaveText(["replicas", "template"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);

  await page.keyboard.press("Tab");
  await expect(playground.rules.content).not.toBeFocused();
});

test("what is written gets the quotes that YAML needs", async ({ playground, page }) => {
  await open(playground);
  const cases = [
    [`${APPLICATION}  ignoreDifferences:\n  - kind: Service\n    group: `, "group: ''"],
    [`${JQ}".metadata.annotations.`, String.raw`- ".metadata.annotations.\"example.com/built-at\"`],
    [`${ENTRY}    jqPathExpressions: [${CONTAINERS}[`, `jqPathExpressions: ['${CONTAINERS}[]'`],
  ] as const;
  for (const [before, after] of cases) {
    await ask(playground, before);
    await expect(labels(page).first()).toBeVisible();
    await page.keyboard.press("Tab");
    expect(await lastLine(playground)).toBe(after);
  }
});

test("Enter stays a line break, and Escape closes the list", async ({ playground, page }) => {
  await open(playground);
  await ask(playground, `${JQ}.spec.r`);
  await expect(labels(page)).toHaveText(["replicas"]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("listbox")).toBeHidden();
  await page.keyboard.type("e");
  await expect(labels(page)).toHaveText(["replicas"]);
  await page.keyboard.press("Enter");
  await expect(playground.rules.content).not.toContainText("replicas");
  expect(await lastLine(playground)).toBe("");
});

test("a screen reader hears of the list and of the chosen option", async ({ playground, page }) => {
  await open(playground);
  await ask(playground, `${JQ}.spec.`);
  await expect(playground.rules.root.locator(".cm-announced")).toContainText("2 suggestions");
  await page.keyboard.press("ArrowDown");
  const chosen = await page.getByRole("listbox").getByRole("option", { selected: true }).getAttribute("id");
  await expect(playground.rules.content).toHaveAttribute("aria-activedescendant", chosen ?? "none");
  const { violations } = await new AxeBuilder({ page }).include('.editor[data-input="rules"]').analyze();
  expect(violations).toEqual([]);
});

test("typing over the whole text breaks no policy", async ({ playground, page }) => {
  await playground.open();
  for (const pane of [playground.manifest, playground.rules]) {
    await pane.content.press("ControlOrMeta+a");
    await page.keyboard.type("a: b");
    await expect(pane.root.locator(".cm-line")).toHaveText([/^a: b/]);
    await pane.content.fill("c: d\ne: f");
    await expect(pane.root.locator(".cm-line")).toHaveText([/^c: d/, /^e: f/]);
    const isTakenOver = await pane.content.evaluate((content) => {
      getSelection()?.selectAllChildren(content);
      const options = { inputType: "insertText", data: "g: h", bubbles: true, cancelable: true };
      return !content.dispatchEvent(new InputEvent("beforeinput", options));
    });
    expect(isTakenOver, "a selection that the editor has not heard of yet").toBe(true);
    await expect(pane.root.locator(".cm-line")).toHaveText([/^g: h/]);
  }
});

test("an input method types over a selection, and breaks no policy", async ({ playground, page }) => {
  await playground.open();
  const session = await page.context().newCDPSession(page);
  for (const pane of [playground.manifest, playground.rules]) {
    await pane.content.press("ControlOrMeta+a");
    await session.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
    await session.send("Input.imeSetComposition", { text: "にほ", selectionStart: 2, selectionEnd: 2 });
    await session.send("Input.insertText", { text: "日本" });
    await expect(pane.root.locator(".cm-line")).toHaveText([/^日本/]);
  }
});

test("a long path wraps between its steps", async ({ playground, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const steps = ["spec", "template", "metadata", "annotations", "initContainers", "securityContext", "capabilities"];
  await playground.open();
  await playground.rules.paste(application({ jsonPointers: [`/${steps.join("/")}`] }));
  const rowsOfEachStep = await playground.rules.line("/spec/template").evaluate((line, steps) => {
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    const rows = [];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (!steps.includes(node.textContent ?? "")) continue;
      const range = document.createRange();
      range.selectNode(node);
      rows.push([...range.getClientRects()].map(({ top }) => top));
    }
    return rows;
  }, steps);
  expect(new Set(rowsOfEachStep.flat()).size).toBeGreaterThan(1);
  expect(rowsOfEachStep.filter((rows) => rows.length > 1)).toEqual([]);
});

test("an editor scrolls to a place, and moves neither the focus nor the page", async ({ playground, page }) => {
  await playground.open();
  await playground.rules.content.focus();
  await page.evaluate(`{
    const host = document.body.appendChild(Object.assign(document.createElement("div"), { id: "far", hidden: true }));
    Object.assign(host.style, { height: "200px", flex: "none", marginTop: "3000px" });
    const editor = new driftlensGlue.Editor(host, ${JSON.stringify(largeCrd(100_000))}, "Far", "", () => {}, () => {});
    editor.scrollTo(JSON.stringify({ line: 1513, column: 1, endLine: 1513, endColumn: 2 }));
    setTimeout(() => (host.hidden = false), 100);
  }`);
  const line = page.locator("#far .cm-line", { hasText: "field500:" });
  const below = async () =>
    ((await line.boundingBox())?.y ?? NaN) - ((await page.locator("#far").boundingBox())?.y ?? 0);
  await expect.poll(async () => Math.abs((await below()) - 100)).toBeLessThan(90);
  await expect(playground.rules.content).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});
