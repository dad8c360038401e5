import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, application } from "./support/texts.ts";

test("work survives a reload", async ({ playground }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: application({ jsonPointers: ["/spec/replicas"] }) });
  await playground.addString("mine");
  await playground.reloadOnceSaved();
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
  await expect(playground.columns.last()).toHaveText("mine");
});

test("the values of a Secret are not stored", async ({ playground }) => {
  await playground.open();
  await playground.manifest.paste(
    "apiVersion: v1\nkind: Secret\nmetadata: {name: my-db}\nstringData: {key: hunter2}\n",
  );
  await expect(playground.footer).toContainText("without Secret values");
  const stored = await playground.stored();
  expect(stored).toContain("my-db");
  expect(stored).not.toContain("hunter2");
  await expect(playground.manifest.content).toContainText("hunter2");
});

test("with storage blocked the page works and says that it cannot save", async ({ playground }) => {
  await playground.block("indexedDB", "localStorage");
  await playground.open();
  await playground.rules.append("# mine");
  await expect(playground.alert).toContainText("Your changes are not saved");
  await expect(playground.combined.first()).toHaveText("erased");
});

test("with IndexedDB alone blocked, work still survives a reload", async ({ playground }) => {
  await playground.block("indexedDB");
  await playground.open();
  await playground.rules.append("# mine");
  await playground.reloadOnceSaved();
  await expect(playground.rules.content).toContainText("# mine");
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

test("UTF-16 is read in the other byte order too, with no byte order mark", async ({ playground }) => {
  await playground.open();
  await playground.manifest.openFile("api.yaml", Buffer.from(DEPLOYMENT, "utf16le").swap16());
  await expect(playground.manifest.erased).toHaveText(["replicas: 3"]);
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
