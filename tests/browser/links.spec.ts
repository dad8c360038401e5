import { createHash } from "node:crypto";

import { Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, application, linkTo } from "./support/texts.ts";

const RULES = application({ jsonPointers: ["/spec/replicas"] });

test("a shared link opens the same work in a clean profile", async ({ playground, browser }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: RULES });
  await playground.addString("größe 😀");
  await playground.share();
  const link = await playground.copyFromDialog("Copy link");

  const other = new Playground(await browser.newPage(), link);
  await other.open();
  await expect(other.manifest.erased).toHaveText(["replicas: 3"]);
  await expect(other.columns.last()).toHaveText("größe 😀");
  await other.page.close();
});

test("an untouched example has a short link", async ({ playground }) => {
  await playground.open();
  expect(await playground.share()).toBe(`${playground.url}#example=hpa-and-sidecar`);
});

for (const [name, fragment, message] of [
  ["cut short", linkTo({ version: 1, live: DEPLOYMENT }).slice(0, -9), "damaged"],
  ["too large once inflated", linkTo({ version: 1, live: " ".repeat(17 << 20) }), "16 MiB"],
  ["from a newer release", "#v=2&scenario=abc", "version 2"],
  ["to no example", "#example=nonesuch", "no example named"],
  ["to no step", "#lesson=basics/nonesuch", "no step named"],
] as const) {
  test(`a link that is ${name} says so, and shows no example`, async ({ playground }) => {
    await playground.visit(fragment);
    await expect(playground.alert).toContainText(message);
    await expect(playground.manifest.root).toHaveCount(0);
  });
}

test("the uncompressed form opens", async ({ playground }) => {
  await playground.visit(`#v=1&text=${Buffer.from(`${RULES}\n---\n${DEPLOYMENT}`).toString("base64")}`);
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
});

test("a long link gets a warning, and its file opens again", async ({ playground, page }) => {
  const noise = createHash("shake256", { outputLength: 2000 }).digest("hex");
  await playground.open({ manifest: `${DEPLOYMENT}# ${noise}\n`, rules: RULES });
  await playground.share();
  await expect(playground.dialog.getByRole("alert")).toContainText("The file is safer");
  const file = await playground.download(playground.dialog.getByRole("button", { name: "Download" }));
  await page.keyboard.press("Escape");
  await expect(playground.headerButton("Share")).toBeFocused();
  await playground.headerButton("Reset").click();
  await playground.rules.dropFiles(file);
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
});

test("the result copies as Markdown, and the command says how it differs", async ({ playground }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: application({ managedFieldsManagers: ["kubectl"] }) });
  await playground.share();
  expect(await playground.copyFromDialog("Copy the result as Markdown")).toContain("#### Truth table");
  expect(await playground.copyFromDialog("Copy the command")).toContain("argocd admin settings resource-overrides");
  await expect(playground.dialog).toContainText("How it differs, for 2 rules");
});

test("the Markdown result says what a sync would do", async ({ playground }) => {
  await playground.open();
  await playground.share();
  expect(await playground.copyFromDialog("Copy the result as Markdown")).toMatch(/#### The next sync[^#]*is changed/);
});

test("a pasted code opens, and a damaged one says so", async ({ playground }) => {
  await playground.open();
  await playground.share();
  const field = playground.dialog.getByLabel("Code to open");
  const code = linkTo({ version: 1, live: DEPLOYMENT });
  await field.fill(code.slice(1, -9));
  await field.press("Enter");
  await expect(playground.dialog.getByRole("alert")).toContainText("damaged");
  await field.fill(code.slice(1));
  await field.press("Enter");
  await expect(playground.manifest.content).toContainText("acme/api");
});
