import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, application } from "./support/texts.ts";

test("a typed string can be pinned, and a typo does not pass for kept", async ({ playground }) => {
  await playground.open();
  await playground.addString("mesh/proksy");
  await expect(playground.combined.last()).toHaveText("absent");
  const expectation = playground.table.getByLabel("Expect for mesh/proksy");
  await expectation.selectOption("kept");
  await expect(playground.table.locator(".score")).toHaveText("1 of 6 fail");
  await expectation.selectOption("absent");
  await expect(playground.table.locator(".score")).toHaveText("6 of 6 pass");

  await playground.table.getByRole("button", { name: "Remove mesh/proksy" }).click();
  await expect(playground.columns).toHaveCount(5);
});

test("each selected line of the manifest becomes a column", async ({ playground, page }) => {
  await playground.open();
  await playground.manifest.content.press("ControlOrMeta+End");
  await page.keyboard.press("Shift+ArrowUp");
  await page.keyboard.press("Shift+ArrowUp");
  await playground.manifest.button("Add to table").click();
  await expect(playground.columns).toContainText(["readyReplicas: 7", "observedGeneration: 12"]);
});

test("a string that is erased in some places says in how many", async ({ playground }) => {
  await playground.open();
  await playground.addString("cpu");
  await expect(playground.combined.last()).toHaveText("partly (1 of 2)");
});

test("the table copies as Markdown and as CSV", async ({ playground }) => {
  await playground.open();
  expect(await playground.copy("Markdown")).toContain("| 1 | `/spec/replicas` | `apps/Deployment` | erased | kept |");
  expect(await playground.copy("CSV")).toContain("All rules,,,erased,erased,erased,kept,kept");
});

test("many rules for other kinds fold into one line", async ({ playground }) => {
  const others = ["Job", "Pod", "Service"].map((kind) => `\n    - {kind: ${kind}, jsonPointers: [/spec]}`);
  await playground.open({ manifest: DEPLOYMENT, rules: application({ jsonPointers: ["/spec"] }) + others.join("") });
  await expect(playground.row(1)).toBeVisible();
  await expect(playground.row(2)).toHaveCount(0);
  await playground.table.getByRole("button", { name: "3 rules select no pasted resource" }).click();
  await expect(playground.row(2)).toContainText("selects no resource");
});

test("a table without its last column is empty, also after a reload", async ({ playground }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: application({ jsonPointers: ["/spec/replicas"] }) });
  for (let left = await playground.columns.count(); left > 0; left--) {
    await playground.table
      .getByRole("button", { name: /^Remove/ })
      .first()
      .click();
    await expect(playground.columns).toHaveCount(left - 1);
  }
  await playground.reloadOnceSaved();
  await expect(playground.table).toContainText("Add a string");
  await expect(playground.columns).toHaveCount(0);
});

test("a rule of another Application says so", async ({ playground }) => {
  const rules = application({ jsonPointers: ["/spec/replicas"] });
  await playground.open({
    manifest: DEPLOYMENT,
    rules: `${rules}\n---\n${rules.replace("name: test", "name: other")}`,
  });
  await expect(playground.rules.outcomes.last()).toContainText("belongs to another Application");
  await playground.page.getByRole("combobox", { name: "Application" }).selectOption("other");
  await expect(playground.rules.outcomes.last()).toHaveText("erased 1 field");
});
