import { copyFileSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import type { Page } from "@playwright/test";

import { Playground } from "../support/playground.ts";
import { expect, test } from "../support/test.ts";

/** Opens a file from disk with the network off. The list gathers errors, and requests for anything else. */
async function openFromDisk(page: Page, file: string): Promise<[Playground, string[]]> {
  const url = pathToFileURL(file).href;
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on(
    "request",
    (request) => !/^(blob|data):/.test(request.url()) && request.url() !== url && problems.push(request.url()),
  );
  await page.context().setOffline(true);
  const playground = new Playground(page, url);
  await playground.open();
  return [playground, problems];
}

/** A copy of the single file with nothing beside it. */
function loneCopy(): string {
  const file = test.info().outputPath("lab.html");
  copyFileSync("dist/driftlens-offline.html", file);
  return file;
}

test("works from disk with no network and no other file", async ({ page }) => {
  const [playground, problems] = await openFromDisk(page, loneCopy());
  await expect(playground.combined).toContainText(["erased", "erased", "erased", "kept", "kept"]);
  await playground.rules.paste("jqPathExpressions: ['.spec.template.spec.containers[].image']");
  await expect(playground.combined).toContainText(["kept", "kept", "kept", "kept", "erased"]);
  expect(problems).toEqual([]);
});

test("has a policy of its own", async ({ page }) => {
  await openFromDisk(page, loneCopy());
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow(/Content Security Policy/);
});

test("says so where WebAssembly is blocked", async ({ page }) => {
  await page.addInitScript("delete globalThis.WebAssembly");
  await page.goto(pathToFileURL(loneCopy()).href);
  await expect(page.getByRole("alert")).toContainText("WebAssembly is blocked in this browser");
});

test("a download carries any course text, and so does a copy that it makes of itself", async ({ page, site }) => {
  const download = async (course: string, name: string) => {
    const started = page.waitForEvent("download");
    await page.evaluate(`driftlensGlue.downloadOffline(${JSON.stringify(course)})`);
    await (await started).saveAs(test.info().outputPath(name));
    return test.info().outputPath(name);
  };
  const course = (id: string) =>
    `${readFileSync("web/lessons/traps.yaml", "utf8").replace("id: traps", `id: ${id}`)}# </script><!-- $& é\n`;
  await new Playground(page, site.url).open();
  for (const id of ["from-site", "from-file"]) {
    await page.goto(pathToFileURL(await download(course(id), `${id}.html`)).href);
    await expect(page.getByRole("banner")).toBeVisible();
    expect(await page.evaluate("driftlensGlue.bundledCourse()")).toBe(course(id));
  }
});

test("a trainer's course travels inside the download, and can be passed there", async ({
  playground,
  page,
  browser,
}) => {
  const course = readFileSync("web/lessons/basics.yaml", "utf8")
    .replace("id: basics", "id: lab")
    .replace(/^title: .*/m, "title: Our lab");
  await page.route("**/lab.yaml", (route) => route.fulfill({ body: course }));
  await playground.open();
  await page.evaluate(() => (location.hash = "course=lab.yaml&step=replicas"));
  await expect(page.getByRole("region", { name: "Task" })).toContainText("Our lab");
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download for offline use" }).click();
  const file = test.info().outputPath("lab.html");
  await (await started).saveAs(file);

  const laptop = await browser.newPage({ offline: true });
  await laptop.goto(`${pathToFileURL(file).href}#lesson=lab/replicas`);
  const task = laptop.getByRole("region", { name: "Task" });
  await expect(task).toContainText("Our lab");
  await new Playground(laptop, "").rules.paste("jsonPointers: [/spec/replicas]");
  await expect(task.locator(".success")).toBeVisible();
  await laptop.close();
});

test("shares a code that the site opens", async ({ playground, page, browser }) => {
  const laptop = await browser.newPage();
  const [offline] = await openFromDisk(laptop, loneCopy());
  await offline.rules.paste("jsonPointers: [/spec/template]");
  await laptop.getByRole("button", { name: "Share" }).click();
  const code = await offline.dialog.getByRole("textbox", { name: "Code", exact: true }).inputValue();
  expect(code).toMatch(/^v=1&.*scenario=[\w-]+$/);
  await laptop.close();

  await playground.open();
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("textbox", { name: "Code to open" }).fill(code);
  await page.keyboard.press("Enter");
  await expect(playground.rules.content).toHaveText(/\[\/spec\/template\]/);
});
