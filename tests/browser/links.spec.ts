import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";

import { Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, SECRET, application } from "./support/texts.ts";

const RULES = application({ jsonPointers: ["/spec/replicas"] });

function linkTo(scenario: object): string {
  return `#v=1&scenario=${deflateSync(JSON.stringify(scenario)).toString("base64url")}`;
}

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
  expect(await playground.share()).toBe(`${playground.url}#example=replicas-and-sidecar`);
});

test("a link and the changes to it are kept apart from the user's own work", async ({ playground, page }) => {
  await playground.open();
  await playground.rules.append("# mine");
  await playground.reloadOnceSaved();

  await playground.visit(linkTo({ version: 1, rules: RULES, live: DEPLOYMENT }));
  await expect(playground.manifest.content).toContainText("acme/api");
  await playground.rules.content.press("ControlOrMeta+z");
  await playground.rules.append(" # theirs, changed");
  await playground.reloadOnceSaved();
  await expect(playground.rules.content).toContainText("# theirs, changed");
  await expect(playground.rules.content).not.toContainText("# mine");

  await page.getByRole("link", { name: "Go to my work" }).click();
  await expect(playground.rules.content).toContainText("# mine");
  await page.goBack();
  await page.getByRole("button", { name: "Make this my work" }).click();
  await playground.toast.getByRole("button", { name: "Undo" }).click();
  await expect(playground.rules.content).toContainText("# mine");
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

test("secret values are replaced in all that is shared, unless the user says no", async ({ playground }) => {
  await playground.open({ manifest: SECRET, rules: RULES });
  const link = await playground.share();
  const download = playground.dialog.getByRole("button", { name: "Download" });
  expect(await playground.download(download)).toContain("{first: redacted-1, again: redacted-1}");
  expect(await playground.copyFromDialog("Copy the command")).not.toContain("hunter2");

  await playground.dialog.getByRole("checkbox", { name: "Replace secret values" }).uncheck();
  expect(await playground.download(download)).toContain("hunter2");

  await playground.page.goto(link);
  await expect(playground.manifest.content).toContainText("redacted-1");
  await expect(playground.dialog).toHaveCount(0);
});

test("copying a table that holds a secret asks first", async ({ playground }) => {
  await playground.open({ manifest: SECRET, rules: RULES });
  await playground.addString("hunter2");
  await expect(playground.columns.last()).toHaveText("hunter2");
  await playground.table.getByRole("button", { name: "Copy as CSV" }).click();
  const csv = await playground.copyFromDialog("Copy CSV");
  expect(csv).toContain("redacted-1");
  expect(csv).not.toContain("hunter2");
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

test("a pasted code opens, and a damaged one says so", async ({ playground }) => {
  await playground.open();
  await playground.share();
  const [field, code] = [playground.dialog.getByLabel("Code to open"), linkTo({ version: 1, live: DEPLOYMENT })];
  await field.fill(code.slice(1, -9));
  await field.press("Enter");
  await expect(playground.dialog.getByRole("alert")).toContainText("damaged");
  await field.fill(code.slice(1));
  await field.press("Enter");
  await expect(playground.manifest.content).toContainText("acme/api");
});
