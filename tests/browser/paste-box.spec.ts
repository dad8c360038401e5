import { readFileSync } from "node:fs";

import type { Locator, Page } from "@playwright/test";

import { LOOKS, expectAccessible, look } from "./support/axe.ts";
import { Pane, Playground } from "./support/playground.ts";
import { test as base, expect } from "./support/test.ts";
import { DEPLOYMENT, application } from "./support/texts.ts";

const DESIRED = readFileSync("tests/conformance/states/scaled.csa/desired.yaml", "utf8");
const LIVE = readFileSync("tests/conformance/states/scaled.csa/live.yaml", "utf8");
const RULES = application({ jsonPointers: ["/spec/paused"] });
const DIFF = `===== apps/Deployment shop/api ======
--- api-live.yaml
+++ api
@@ -8,3 +8,3 @@
 spec:
-  replicas: 9
+  replicas: 3
   selector:
`;

/** The box, in the words of its user. */
class PasteBox {
  readonly root: Locator;
  readonly field: Locator;
  readonly choices: Locator;
  readonly page: Page;

  constructor(private readonly playground: Playground) {
    this.page = playground.page;
    this.root = this.page.getByRole("dialog", { name: "Paste anything" });
    this.field = this.root.getByRole("textbox", { name: "Text to sort" });
    this.choices = this.root.getByRole("combobox", { name: /^Where / });
  }

  async open(): Promise<void> {
    await this.page.getByRole("button", { name: "Paste anything" }).click();
    await expect(this.field).toBeFocused();
  }

  /** Presses the keys, wherever the focus is. */
  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Drops files beside the editors. Each character stands for one byte. */
  async drop(files: Record<string, string>): Promise<void> {
    await this.playground.footer.evaluate((footer, files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) {
        dataTransfer.items.add(new File([Uint8Array.from(text, (character) => character.charCodeAt(0))], name));
      }
      footer.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  async expectSorted(...inputs: string[]): Promise<void> {
    const values = () => this.choices.evaluateAll((all) => all.map((it) => (it as HTMLSelectElement).value));
    await expect.poll(values).toEqual(inputs);
  }

  button(name: string): Locator {
    return this.root.getByRole("button", { name });
  }
}

const test = base.extend<{ box: PasteBox }>({
  box: async ({ playground }, use) => {
    await playground.open();
    await use(new PasteBox(playground));
  },
});

test("pastes are sorted into rules, desired and live, and give a verdict", async ({ box, playground }) => {
  await playground.rules.append("# mine");
  await box.open();
  await box.paste(`${LIVE}---\n${RULES}`);
  await box.expectSorted("live", "rules");
  await box.paste(DESIRED);
  await box.expectSorted("live", "rules", "desired");
  await box.button("Show the answer").click();
  await expect(playground.region("Verdict").getByRole("heading")).toHaveText("OutOfSync");
  await expect(playground.rules.content).toContainText("/spec/paused");
  await playground.headerButton("Undo").click();
  await expect(playground.rules.content).toContainText("# mine");
});

test("a piece can be sent elsewhere or left out, and its text is never lost", async ({ box, playground, page }) => {
  await box.drop({ "a.yaml": DEPLOYMENT, "b.yaml": RULES, "c.yaml": DESIRED });
  await expect(box.choices).toHaveCount(3);
  await box.choices.nth(0).focus();
  await box.choices.nth(0).selectOption("Desired");
  await box.choices.nth(2).selectOption("Leave out");
  await box.expectSorted("desired", "rules", "");
  await expect(box.choices.nth(0)).toBeFocused();
  await box.button("Remove b.yaml").click();
  await box.expectSorted("desired", "");

  await page.keyboard.press("Escape");
  await box.open();
  await box.button("Show the answer").click();
  await expect(new Pane(playground.region("Desired, in Git")).content).toContainText("acme/api");
  await box.open();
  await box.button("Bring back what you pasted last").click();
  await box.expectSorted("desired", "");
  await box.button("Text").last().click();
  await expect(box.root.getByRole("group", { name: "c.yaml" })).toContainText("replicas: 2");
});

test("what was not opened survives a reload and another tab, until it is opened", async ({ box, playground, page }) => {
  const other = new PasteBox(new Playground(await page.context().newPage(), playground.url));
  await other.page.goto(playground.url);
  await other.open();
  await box.drop({ "a.yaml": DEPLOYMENT });
  await box.choices.selectOption("Leave out");
  await expect.poll(() => playground.stored()).toMatch(/a\.yaml.*corrections.*null/);
  await page.reload();
  await expect(page.getByRole("button", { name: "Paste anything" })).toContainText("1");
  await box.open();
  await box.expectSorted("");

  await other.field.fill(DIFF);
  await expect.poll(() => playground.stored()).toContain("api-live.yaml");
  await page.reload();
  await box.open();
  await expect(box.choices).toHaveCount(2);
  await box.button("Show the answer").click();
  await expect.poll(() => playground.stored()).not.toContain("a.yaml");
});

test("the box is stored without the values of Secrets", async ({ box, playground, page }) => {
  const secret = (value: string) => ({
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "db" },
    data: { password: btoa(value) },
  });
  const item = { kind: "Secret", name: "db", liveState: JSON.stringify(secret("in-the-cluster")) };
  await box.drop({
    "resources.json": JSON.stringify({ items: [item] }),
    "chat.md": `It is hunter2-of-old:\n\`\`\`\n${JSON.stringify(secret("hunter2-of-old"))}\n\`\`\`\n`,
    "diff.txt": `===== /Secret shop/db ======\n3c3\n<   token: ${btoa("printed-token")}\n---\n>   token: eA==\n`,
  });
  await expect.poll(() => playground.stored()).toContain("diff.txt");
  const stored = await playground.stored();
  for (const value of ["in-the-cluster", "hunter2-of-old", "printed-token"]) {
    expect(stored).not.toContain(value);
    expect(stored).not.toContain(btoa(value));
  }
  await page.reload();
  await box.open();
  await expect(box.root).toContainText("the earlier pastes have stand-ins");
});

test("an edit that cures a diff does not open the error that the diff is out of date", async ({
  box,
  playground,
  page,
}) => {
  const diff = DIFF.replace("shop/api", "shop-45/web");
  await box.drop({
    "desired.yaml": DESIRED,
    "live.yaml": LIVE,
    "app.yaml": RULES.replace("test", "shop"),
    "diff.txt": diff,
  });
  await box.button("Show the answer").click();
  await expect(playground.region("Verdict").getByRole("heading")).toHaveText("OutOfSync");
  await playground.rules.content.press("ControlOrMeta+End");
  await page.keyboard.insertText("\n        - /spec/replicas");
  await expect(playground.region("Verdict").getByRole("heading")).toHaveText("Synced");
  await expect(page.getByRole("tab", { name: "Errors" })).toHaveAttribute("aria-selected", "false");
});

test("a paste beside the editors opens the box, and can join the open scenario", async ({ box, playground }) => {
  await box.paste(LIVE);
  await box.button("Show the answer").click();
  await expect(playground.manifest.content).toContainText("managedFields");
  await box.open();
  await box.paste(DESIRED);
  await expect(box.choices).toHaveCount(1);
  await box.choices.selectOption("Desired");
  await box.button("Add to the open scenario").click();
  await expect(playground.region("Verdict").getByRole("heading")).toHaveText("OutOfSync");
});

test("a file that is not text is named, and the others are taken", async ({ box }) => {
  await box.drop({ "bad.yaml": "kind: Pod\n# caf\xe9\n", "<b>.yaml": RULES, "worse.yaml": "\xe9" });
  await expect(box.root.getByRole("alert")).toContainText(/bad.yaml: line 2 is not UTF-8.*worse.yaml/);
  await expect(box.root.getByRole("heading", { name: "<b>.yaml" })).toBeVisible();
  await box.expectSorted("rules");
});

test("the line that collects all takes the app's name, and copies", async ({ box, playground }) => {
  await box.open();
  await box.root.getByRole("textbox", { name: "The app’s name" }).fill("my shop");
  expect(await playground.copyFromDialog("Copy the line")).toMatch(/^app='my shop'; argocd app get/);
});

test("diff text in an editor for manifests is offered to the box", async ({ box, playground }) => {
  await playground.manifest.paste(DIFF);
  await playground.manifest.button("Sort it").click();
  await box.expectSorted("output");
});

test("diff text gives its field and a rule that is not verified, also in a link, an embed and after a reload", async ({
  box,
  playground,
  page,
}) => {
  const expectAnswer = async () => {
    await expect(playground.region("Verdict")).toContainText("It shows 1 difference in 1 resource");
    await expect(playground.region("Differences")).toContainText("spec.replicas");
    await expect(page.getByRole("list", { name: "Recommended cure" })).toContainText("not verified");
  };
  await box.paste(DIFF);
  await box.button("Show the answer").click();
  await expectAnswer();
  await expect(playground.region("Output, as it was printed").locator(".differs").first()).toContainText("replicas");
  await playground.reloadOnceSaved();
  await expectAnswer();

  const link = await playground.share();
  expect(await playground.copyFromDialog("Copy the result as Markdown")).toMatch(/Causes and cures[^]*not verified/);
  await page.goto(link.replace("#", "?embed#"));
  await expectAnswer();
  await page.goto(link);
  await expectAnswer();
  await playground.region("Output, as it was printed").getByRole("button", { name: "Show desired and live" }).click();
  await expect(playground.region("Desired, in Git")).toBeVisible();
});

test("a typed error is explained, with its cures", async ({ box, playground, page }) => {
  await box.open();
  await box.field.fill('ConfigMap "big" is invalid: metadata.annotations: Too long: must have at most 262144 bytes');
  await box.expectSorted("output");
  await box.button("Show the answer").click();
  await expect(playground.region("Verdict")).toContainText("The text shows 1 error");
  await expect(page.getByRole("list", { name: "Recommended cure" })).toContainText(/server-side apply/i);
  await playground.share();
  expect(await playground.copyFromDialog("Copy the result as Markdown")).toMatch(/#### Errors[^]*Too long/);
});

for (const looks of LOOKS) {
  test(`axe finds nothing in the box in ${looks.colorScheme} at ${looks.width} px`, async ({ box, page }) => {
    await look(page, looks);
    await box.open();
    await expectAccessible(page);
    await box.drop({ "all.yaml": `${LIVE}---\n${RULES}\n---\n${DESIRED}`, "diff.txt": DIFF });
    await expect(box.choices).toHaveCount(4);
    await box.button("Text").first().click();
    await expectAccessible(page);
  });
}
