import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, application } from "./support/texts.ts";

const REPLICAS = { manifest: DEPLOYMENT, rules: application({ jsonPointers: ["/spec/replicas"] }) };

const RULES_ALONE = "Only the rules, with no manifest";

test("opens on a working example", async ({ playground }) => {
  await playground.open();
  await expect(playground.manifest.erased.filter({ hasText: /^replicas: 7$/ })).toBeVisible();
  await expect(playground.rules.outcomes).toHaveText(["erased 1 field", "erased 1 field", "erased 1 field"]);
  await expect(playground.combined).toHaveText(["erased", "erased", "erased", "kept", "kept"]);
  await expect(playground.footer.getByRole("combobox", { name: "Follows Argo CD" })).toHaveValue("3.5");
});

test("every example of this view shows erased lines and meets its own expectations", async ({ playground, page }) => {
  await playground.open();
  const titles = await page.locator('#examples [data-view="erased"] button').allTextContents();
  expect(titles.length).toBeGreaterThanOrEqual(7);
  for (const title of titles.filter((title) => title !== RULES_ALONE)) {
    await playground.openExample(title);
    await expect(playground.manifest.root.locator(".legend")).toContainText(/[1-9]/);
    await expect(playground.table.locator(".score")).toContainText("pass");
  }
});

test("the lines and the cells follow a rule as it is typed", async ({ playground }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: application({ jsonPointers: ["/spec/repl"] }) });
  await expect(playground.rules.outcomes).toHaveText(["found nothing"]);
  const column = (await playground.columns.allInnerTexts()).indexOf("replicas: 3");
  await expect(playground.combined.nth(column)).toHaveText("kept");

  await playground.rules.append("icas");
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
  await expect(playground.manifest.badges).toHaveText(["1"]);
  await expect(playground.rules.outcomes).toHaveText(["erased 1 field"]);
  await expect(playground.combined.nth(column)).toHaveText("erased");
});

test("in one-line JSON only the erased part is struck through", async ({ playground }) => {
  const manifest = '{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"😀"},"spec":{"replicas":3,"a":1}}';
  await playground.open({ ...REPLICAS, manifest });
  await expect(playground.manifest.erased).toHaveText(['"replicas":3']);
});

test("several resources are each erased from", async ({ playground }) => {
  const second = DEPLOYMENT.replace("name: api", "name: jobs").replace("replicas: 3", "replicas: 5");
  await playground.open({ ...REPLICAS, manifest: `${DEPLOYMENT}---\n${second}` });
  await expect(playground.manifest.erased).toHaveText(["replicas: 3", "replicas: 5"]);
});

test("pointing at a rule, a line or a cell lights up the others", async ({ playground }) => {
  await playground.open();
  await playground.rules.line("- /spec/replicas").hover();
  await expect(playground.manifest.litLines).toHaveText(["replicas: 7"]);
  await expect(playground.row(1)).toHaveClass("lit");

  await playground.manifest.line("deployed-at").hover();
  await expect(playground.rules.litLines).toContainText(["/metadata/annotations/deployed-at"]);
  await expect(playground.row(2)).toHaveClass("lit");

  await playground.row(1).getByRole("cell").first().hover();
  await expect(playground.rules.litLines).toContainText(["/spec/replicas"]);
  await expect(playground.manifest.root.locator(".lit-string").first()).toContainText("replicas");
});

test("pointing at a rule scrolls the manifest to what it erases", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1280, height: 540 });
  await playground.open();
  await expect(playground.manifest.line("cpu: 120m")).not.toBeInViewport();
  await playground.rules.line("select(").hover();
  await expect(playground.manifest.line("cpu: 120m")).toBeInViewport();
});

test("the switch shows what is left as a diff", async ({ playground, page }) => {
  await playground.open(REPLICAS);
  await page.getByRole("switch").click();
  await expect(page.getByRole("region", { name: "What is left" }).locator(".removed")).toHaveText(["- replicas: 3"]);
  await page.getByRole("switch").click();
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
});

test("bad YAML is marked at its line while the last result stays, dimmed", async ({ playground, page }) => {
  await playground.open(REPLICAS);
  await playground.manifest.append("a: b: c");
  await expect(playground.manifest.root).toContainText("Line 12:");
  await expect(playground.manifest.line("a: b: c").locator(".cm-lintRange-error, .cm-lintPoint-error")).toBeAttached();
  await expect(playground.dimmedTable).toBeVisible();
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);

  for (let left = ": c".length; left > 0; left--) await page.keyboard.press("Backspace");
  await expect(playground.dimmedTable).toHaveCount(0);
});

test("markup in values, rules and strings stays text", async ({ playground, page }) => {
  const markup = "<script>document.title='run'</script><img src=x>";
  const rules = application({ jsonPointers: ["/spec/note", `/${markup}`] });
  await playground.open({ manifest: `${DEPLOYMENT}  note: ${markup}\n`, rules });
  await playground.addString(markup);
  await expect(playground.manifest.erased).toHaveText([`note: ${markup}`]);
  await expect(playground.columns.last()).toHaveText(markup);
  await page.getByRole("switch").click();
  await expect(page.locator(".diff-line.removed")).toContainText(markup);
  await expect(page.locator("main script, main img[src]")).toHaveCount(0);
});

test("rules alone are shown on a typical object, until a manifest is pasted", async ({ playground }) => {
  await playground.open();
  await playground.openExample(RULES_ALONE);
  const typical = playground.region("Typical objects");
  await expect(typical).toContainText(/erase from a typical Deployment\s*made up/);
  await expect(playground.rules.outcomes.first()).toHaveText("would erase 1 field");
  await expect(playground.findings).toContainText("hides-critical-field");
  await expect(typical.locator(".removed", { hasText: "replicas:" })).toHaveCount(1);
  await playground.share();
  expect(await playground.copyFromDialog("Copy the result as Markdown")).toContain(
    "`/spec/replicas` of a typical Deployment (rule 1)",
  );
  await playground.dialog.press("Escape");
  await playground.manifest.paste(DEPLOYMENT);
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
  await expect(typical).toHaveCount(0);
});
