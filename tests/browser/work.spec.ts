import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, application } from "./support/texts.ts";

test("work survives a reload", async ({ playground }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: application({ jsonPointers: ["/spec/replicas"] }) });
  await playground.addString("mine");
  await playground.reloadOnceSaved();
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
  await expect(playground.columns.last()).toHaveText("mine");
});

test("typing is saved while it goes on", async ({ playground, page }) => {
  await playground.open();
  // Time stands still but for steps of 100 ms, so that typing never pauses.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await playground.rules.append("# in the middle of typing");
  await expect(async () => {
    await page.keyboard.type(".");
    await page.clock.runFor(100);
    expect(await playground.stored()).toContain("# in the middle of typing");
  }).toPass();
  await expect(playground.footer).toContainText("Saving…");
});

test("a manifest that is dropped right after Reset or Back opens in the scenario that those lead to", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.rules.append("# mine");
  await playground.headerButton("Reset").click();
  await playground.manifest.dropFiles(DEPLOYMENT);
  await expect(playground.manifest.content).toContainText("acme/api");
  await expect(playground.rules.content).not.toContainText("# mine");
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.yaml"));
      const pane = document.querySelector('[aria-label="Manifest"]');
      addEventListener("popstate", () => pane?.dispatchEvent(new DragEvent("drop", { dataTransfer })), { once: true });
      history.back();
    },
    DEPLOYMENT.replace("acme/api", "acme/other"),
  );
  await expect(playground.rules.content).toContainText("# mine");
  await expect(playground.manifest.content).toContainText("acme/other");
});

test("with storage blocked the page works and says that it cannot save", async ({ playground }) => {
  await playground.block("indexedDB", "localStorage");
  await playground.open();
  await playground.rules.append("# mine");
  await expect(playground.alert).toContainText("Your changes are not saved");
  await expect(playground.combined.first()).toHaveText("erased");
});

test("reset can be undone, also after a second reset", async ({ playground }) => {
  await playground.open();
  await playground.manifest.paste(DEPLOYMENT);
  await playground.headerButton("Reset").click();
  await playground.headerButton("Reset").click();
  await expect(playground.manifest.content).toContainText("shop/web");
  await playground.headerButton("Undo").click();
  await expect(playground.manifest.content).toContainText("acme/api");
});

test("pasting over the example's manifest offers to clear its rules", async ({ playground }) => {
  await playground.open();
  await playground.manifest.paste(DEPLOYMENT);
  await expect(playground.rules.root).toContainText("still the example’s");
  await playground.rules.button("Clear them").click();
  await expect(playground.rules.content).not.toContainText("/spec/replicas");
  await expect(playground.rules.root).not.toContainText("still the example’s");
  await expect(playground.manifest.content).toContainText("acme/api");
});

test("a UTF-16 file opens in its editor", async ({ playground }) => {
  await playground.open();
  await playground.manifest.openFile("api.yaml", Buffer.from(`\ufeff${DEPLOYMENT}`, "utf16le"));
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
});

test("a file that is not text is refused with its line, and the text stays", async ({ playground }) => {
  await playground.open();
  await playground.manifest.openFile("api.yaml", Buffer.from("kind: Pod\n# caf\xe9\n", "latin1"));
  await expect(playground.toast).toContainText("Cannot open api.yaml: line 2 is not UTF-8");
  await expect(playground.manifest.content).toContainText("shop/web");
});

test("dropped files become the documents of one text", async ({ playground }) => {
  await playground.open();
  await playground.manifest.dropFiles(DEPLOYMENT, DEPLOYMENT.replace("name: api", "name: jobs"));
  await expect(playground.manifest.erased).toHaveText(["replicas: 3", "replicas: 3"]);
});

test("a scenario file replaces the whole work, and shows desired where it has no live", async ({ playground }) => {
  await playground.open();
  const rules = application({ jsonPointers: ["/spec/replicas"] });
  await playground.rules.dropFiles(JSON.stringify({ version: 1, rules, desired: DEPLOYMENT }));
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
  await expect(playground.manifest.button("Desired")).toHaveAttribute("aria-pressed", "true");
});
