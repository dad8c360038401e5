import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, application } from "./support/texts.ts";

const WILDCARD = application({ jsonPointers: ["/spec/template/spec/containers/*/image # CI sets it."] });

test("a fix repairs the rule, keeps its comment and can be undone", async ({ playground }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: WILDCARD });
  await playground.showResults("Findings");
  await playground.findings.getByRole("button", { name: /^Fix/ }).click();
  await expect(playground.manifest.erased).toHaveText(["image: acme/api:1.0"]);
  await expect(playground.rules.content).toContainText("jqPathExpressions");
  await expect(playground.rules.content).toContainText("# CI sets it.");

  await playground.headerButton("Undo").click();
  await expect(playground.rules.content).toContainText("containers/*/image");
  await expect(playground.manifest.erased).toHaveCount(0);
});

test("a fix is not made to text that has changed since it was offered", async ({ playground, page }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: WILDCARD });
  const fix = playground.rules.button("Fix:");
  await expect(fix).toBeVisible();
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => undefined;
  });
  await playground.rules.content.press("ControlOrMeta+Home");
  await page.keyboard.type("# one more line\n");
  await fix.click();
  await expect(playground.rules.content).toContainText("containers/*/image");
  await expect(playground.rules.content).not.toContainText("jqPathExpressions");
});

test("clicking a line writes its rule, and typing gives the reason", async ({ playground, page }) => {
  await playground.open();
  await playground.manifest.line("mesh/proxy").click();
  await expect(playground.proposal).toContainText('select(.name == "sidecar")');
  await playground.proposal.getByRole("button", { name: "Add to the Application" }).click();
  await expect(playground.manifest.erased.filter({ hasText: "image" })).toHaveText(["image: mesh/proxy:1.22"]);
  await expect(playground.rules.content).toBeFocused();
  await page.keyboard.type("The mesh pins it.");
  await expect(playground.rules.line("The mesh pins it.")).toHaveText(/^ *# The mesh pins it\.$/);
  await expect(playground.proposal).toBeHidden();
});

test("the keyboard alone writes a rule for argocd-cm", async ({ playground, page }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: "# none yet\n" });
  await playground.manifest.content.press("ControlOrMeta+Home");
  for (let line = 1; line < 6; line++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(playground.proposal).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(playground.manifest.content).toBeFocused();

  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(playground.proposal).toBeFocused();
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(playground.rules.content).toContainText("resource.customizations.ignoreDifferences.apps_Deployment");
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
});

test("a proposed rule can be copied, and goes when the text changes", async ({ playground, page }) => {
  await playground.open();
  await playground.manifest.line("cpu: 500m").click();
  await playground.proposal.getByRole("button", { name: "Copy for argocd-cm" }).click();
  await expect(playground.toast).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("jqPathExpressions");
  await playground.manifest.append("# edited");
  await expect(playground.proposal).toBeHidden();
});

test("blind spots name what is hidden and lead to the rule", async ({ playground }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: application({ jsonPointers: ["/spec/replicas", "/spec"] }) });
  await playground.showResults("Blind spots");
  const images = playground.blindSpots.getByRole("listitem").filter({ hasText: "Images" });
  await expect(images).toContainText("critical");
  await images.getByRole("button", { name: "Rule 2" }).click();
  await expect(playground.rules.content).toBeFocused();
});

test("with the clipboard blocked, the text is shown to be copied by hand", async ({ playground, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    Object.defineProperty(document, "execCommand", { value: () => false });
  });
  await playground.open();
  await playground.table.getByRole("button", { name: "Copy as CSV" }).click();
  await expect(playground.dialog.getByRole("textbox")).toHaveValue(/^Rule,Path,For/);
  await expect(playground.dialog.getByRole("textbox")).toBeFocused();
});

test("the blank beside a container's first line proposes a rule for all its lines", async ({ playground }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: "# none" });
  await playground.manifest.line("- name: api").click({ position: { x: 12, y: 8 } });
  await expect(playground.proposal.getByRole("heading")).toContainText("To ignore lines 10 to 11");
});
