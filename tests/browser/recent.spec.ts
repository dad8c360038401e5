import { readFileSync } from "node:fs";

import type { Locator } from "@playwright/test";

import { Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, linkTo } from "./support/texts.ts";

/** The records that the first release wrote, by key, and a link that it made. */
const FROZEN = JSON.parse(readFileSync("tests/browser/frozen/storage-1.json", "utf8")) as Record<string, string>;
const FROZEN_LINK = readFileSync("tests/browser/frozen/link-1.txt", "utf8").trim();

const workWith = (rules: string) => JSON.stringify({ scenario: { version: 1, rules, live: DEPLOYMENT } });

async function openList(playground: Playground): Promise<Locator> {
  await playground.headerButton("Recent").click();
  return playground.dialog.getByRole("listitem");
}

/** Fills the browser's storage as the first release did, without starting the page. */
async function store(playground: Playground, indexed: Record<string, string>, local: Record<string, string> = {}) {
  const blank = `${playground.url}blank.html`;
  await playground.page.route(blank, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await playground.page.goto(blank);
  await playground.page.evaluate(
    async ({ indexed, local }) => {
      for (const [key, json] of Object.entries(local)) localStorage.setItem(`driftlens:${key}`, json);
      const request = indexedDB.open("driftlens", 1);
      request.onupgradeneeded = () => {
        const records = request.result.createObjectStore("work");
        for (const [key, json] of Object.entries(indexed)) records.put(json, key);
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    },
    { indexed, local },
  );
}

test("an example replaces no work, also after a reload", async ({ playground, page }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: "# mine" });
  await playground.saved();
  await playground.openExample("The whole /spec ignored");
  await page.reload();
  await expect(page.getByRole("heading", { name: "The whole /spec ignored" })).toBeVisible();

  const items = await openList(playground);
  await expect(items).toHaveText([/^Deployment api/]);
  await items.getByRole("button").first().click();
  await expect(playground.rules.content).toContainText("# mine");
});

test("Undo after an example of another view brings back the view too", async ({ playground }) => {
  await playground.open();
  await playground.rules.append("# mine");
  await playground.tab("Is it in sync?").click();
  await playground.openExample("Waves, hooks and a prune");
  await playground.openExample("The whole /spec ignored");
  await playground.headerButton("Undo").click();
  await expect(playground.tab("Is it in sync?")).toHaveAttribute("aria-current");
  await playground.rules.content.press("ControlOrMeta+End");
  await expect(playground.rules.content).toContainText("# mine");
});

test("a scenario can be named and deleted", async ({ playground, page }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: "# mine" });
  await playground.saved();
  const items = await openList(playground);
  await items.getByRole("button", { name: "Rename" }).click();
  await items.getByRole("textbox").fill("<b>Payments</b>");
  await page.keyboard.press("Enter");
  await expect(items).toHaveText([/^<b>Payments<\/b>/]);
  await page.keyboard.press("Escape");
  await playground.rules.append(", still");
  await playground.reloadOnceSaved();
  await expect(page.getByRole("heading", { name: "<b>Payments</b>" })).toBeVisible();

  await openList(playground);
  await items.getByRole("button", { name: "Delete" }).click();
  await items.getByRole("button", { name: "Delete for good" }).click();
  await expect(items).toHaveCount(0);
  await expect(playground.manifest.content).toContainText("shop/web");
  expect(await playground.stored()).not.toContain("# mine");
});

test("an older tab saves beside the newer work, and each tab reloads its own", async ({ playground, page }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: "# shared" });
  await playground.saved();
  const older = new Playground(await page.context().newPage(), playground.url);
  await older.open();
  await playground.rules.append(" first");
  await expect.poll(() => playground.stored()).toContain("# shared first");
  await older.rules.append(" second");
  await expect(older.toast).toContainText("Another tab");

  await older.reloadOnceSaved();
  await playground.reloadOnceSaved();
  await expect(older.rules.content).toHaveText("# shared second");
  await expect(playground.rules.content).toHaveText("# shared first");
  await expect(await openList(playground)).toHaveCount(2);
});

test("changes to a link join the recent scenarios, and the link opens as it was sent", async ({ playground, page }) => {
  await playground.open();
  await playground.rules.append("# mine");
  await playground.saved();
  const link = linkTo({ version: 1, title: "From Sam", rules: "# theirs", live: DEPLOYMENT });
  await playground.visit(link);
  await expect(playground.rules.content).toHaveText("# theirs");
  await playground.rules.content.press("ControlOrMeta+z");
  await playground.rules.append(", changed");
  await playground.reloadOnceSaved();
  await expect(playground.rules.content).toHaveText("# theirs, changed");

  const fresh = new Playground(await page.context().newPage(), playground.url + link);
  await fresh.open();
  await expect(fresh.rules.content).toHaveText("# theirs");
  await playground.headerButton("Reset").click();
  await expect(playground.rules.content).toHaveText("# theirs");
  await expect(await openList(playground)).toHaveText([/^From Sam/, /^An HPA/]);
});

test("a new scenario is empty, and leaves the work as it was", async ({ playground }) => {
  await playground.open({ manifest: DEPLOYMENT, rules: "# mine" });
  await openList(playground);
  await playground.dialog.getByRole("button", { name: "New, empty scenario" }).click();
  await expect(playground.manifest.content).not.toContainText("acme/api");
  await playground.toast.getByRole("button", { name: "Undo" }).click();
  await expect(playground.rules.content).toHaveText("# mine");
});

test("the first release's work, changed links, answers and links all open", async ({ playground, page }) => {
  await store(playground, { ...FROZEN, "link:0123456789abcdef": workWith("# a changed link") });
  await playground.open();
  await expect(playground.rules.content).toContainText("# my own comment");
  await page.reload();
  const items = await openList(playground);
  await expect(items).toHaveText([/^An HPA's replica count/, /^Changes to a link/]);
  await items.last().getByRole("button").first().click();
  await expect(playground.rules.content).toHaveText("# a changed link");

  await playground.visit("#lesson=basics/replicas");
  await expect(playground.rules.content).toContainText("# my attempt");
  await playground.visit(FROZEN_LINK);
  await expect(playground.rules.content).toContainText("# my own comment");
});

test("what the first release left in localStorage moves to IndexedDB, as the newer", async ({ playground, page }) => {
  await store(playground, { current: workWith("# older") }, { ...FROZEN, progress: '{"basics/replicas":"passed"}' });
  await playground.open();
  await expect(playground.rules.content).toContainText("# my own comment");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await page.reload();
  await playground.tab("Lessons").click();
  await page.getByRole("link", { name: /^Passed/ }).click();
  await expect(playground.rules.content).toContainText("# my attempt");
});

test("with IndexedDB blocked, work in localStorage still opens and stays there", async ({ playground, page }) => {
  await store(playground, {}, FROZEN);
  await playground.block("indexedDB");
  await playground.open();
  await expect(playground.rules.content).toContainText("# my own comment");
  await playground.rules.append("!");
  await expect(playground.alert).toContainText("Your changes are not saved");
  expect(await page.evaluate(() => localStorage.getItem("driftlens:current"))).toBe(FROZEN.current);
});

test("a newer release's record is left as it is", async ({ playground }) => {
  await store(playground, { current: '{"scenario":{"version":2,"rules":"# from the future"}}' });
  await playground.open();
  await expect(playground.alert).toContainText("from a newer Driftlens");
  await playground.rules.append("# now");
  await expect(playground.footer).toContainText("Not saved");
  expect(await playground.stored()).toContain("# from the future");
});
