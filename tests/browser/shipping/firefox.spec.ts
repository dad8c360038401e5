/**
 * The main job in stock Firefox. Playwright drives only its own patched build, so here it just runs the tests, and
 * Puppeteer drives the browser through WebDriver BiDi. `cargo xtask ci firefox` runs this.
 */
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import puppeteer, { type Page } from "puppeteer-core";

import { test as base, expect } from "../support/test.ts";
import { DEPLOYMENT } from "../support/texts.ts";

type Input = "rules" | "live" | "desired";

/** A tab of Firefox, in the words of its user. */
class Tab {
  constructor(readonly page: Page) {}

  /** The texts of what matches a selector, in the page or inside an editor. */
  texts(selector: string, input?: Input): Promise<string[]> {
    return this.page.evaluate(
      (selector, input) => {
        const editors = [...document.querySelectorAll(`.editor[data-input="${input}"]`)];
        const root = input ? editors.find((editor) => editor.checkVisibility())?.shadowRoot : document;
        return [...(root?.querySelectorAll(selector) ?? [])].map((element) => element.textContent);
      },
      selector,
      input ?? "",
    );
  }

  async open(url: string): Promise<void> {
    await this.page.goto(url);
    await this.page.waitForSelector('.view[aria-busy="false"]');
  }

  /** Selects everything in an editor and pastes over it. */
  async paste(input: Input, text: string): Promise<void> {
    const content = await this.page.locator(`.editor[data-input="${input}"] >>> .cm-content`).waitHandle();
    await content.focus();
    await this.withControl("a");
    await content.evaluate((element, text) => {
      // Firefox ignores data that is given to the constructor, and makes its own.
      const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true, composed: true });
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      element.dispatchEvent(Object.defineProperty(event, "clipboardData", { value: clipboardData }));
    }, text);
  }

  async withControl(key: "a" | "End"): Promise<void> {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  async showView(name: string): Promise<void> {
    await this.page.locator(`nav[aria-label="Views"] ::-p-text(${name})`).click();
  }
}

const test = base.extend<{ tab: Tab }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
  tab: async ({}, use) => {
    const executablePath = process.env.FIREFOX;
    if (!executablePath) throw new Error("Set FIREFOX to Firefox's program, or run `cargo xtask ci firefox`.");
    const defaultViewport = { width: 1440, height: 900 };
    const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport });
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(new Tab(page));
    await browser.close();
    expect(errors).toEqual([]);
  },
});

test("marks, the truth table and the verdict follow what is pasted and typed", async ({ tab, site }) => {
  await tab.open(site.url);
  const cells = async () => (await tab.texts(".combined td")).join(" ");
  await expect.poll(cells).toMatch(/erased.*kept/);

  await tab.paste("live", DEPLOYMENT);
  await tab.paste("rules", "jsonPointers:\n- /spec/replica");
  await expect.poll(() => tab.texts(".outcome", "rules")).toEqual(["found nothing"]);
  await tab.page.keyboard.type("s");
  await expect.poll(async () => (await tab.texts("del", "live")).join("")).toBe("replicas: 3");

  await tab.showView("Is it in sync?");
  const verdict = async () => (await tab.texts(".verdict")).join(" ");
  await tab.paste("desired", DEPLOYMENT.replace("api:1.0", "api:2.0"));
  await expect.poll(verdict).toMatch(/OutOfSync/);
  await tab.paste("desired", DEPLOYMENT.replace("replicas: 3", "replicas: 1"));
  await expect.poll(verdict).toMatch(/^\W*Synced/);
});

test("work is still there after a reload", async ({ tab, site }) => {
  await tab.open(site.url);
  await tab.paste("rules", "jsonPointers: [/spec/selector]");
  await expect.poll(async () => (await tab.texts("footer")).join("")).toContain("Saved in this browser");
  await tab.page.reload();
  await expect.poll(async () => (await tab.texts("del", "live")).join("")).toContain("selector:");
});

test("the single file works from disk", async ({ tab }) => {
  await tab.open(pathToFileURL(resolve("dist/driftlens-offline.html")).href);
  await expect.poll(async () => (await tab.texts("del", "live")).join("")).toContain("replicas");
});

test("the single file keeps its work and a lesson's answer", async ({ tab }) => {
  const url = pathToFileURL(resolve("dist/driftlens-offline.html")).href;
  const saved = () => expect.poll(async () => (await tab.texts("footer")).join("")).toContain("Saved in this browser");
  const struck = async () => (await tab.texts("del", "live")).join("");
  await tab.open(url);
  await tab.paste("rules", "jsonPointers: [/spec/selector]");
  await saved();
  await tab.page.reload();
  await expect.poll(struck).toContain("selector:");

  await tab.page.evaluate(() => (location.hash = "lesson=basics/replicas"));
  await tab.page.waitForSelector('.lesson .view[aria-busy="false"]');
  await tab.paste("rules", "jsonPointers: [/spec/replicas]");
  await expect.poll(() => tab.texts(".step-mark.passed")).toHaveLength(1);
  await saved();
  await tab.page.reload();
  await expect.poll(struck).toContain("replicas: 7");
  await expect.poll(() => tab.texts(".step-mark.passed")).toHaveLength(1);
});
