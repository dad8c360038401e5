import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

import type { Page } from "@playwright/test";

import { LOOKS, expectAccessible, look } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

function application(name: string, rule: string): string {
  return `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: ${name}}
spec:
  source: {repoURL: "https://git.example.com/team/platform", path: manifests}
  destination: {namespace: shop}
  ignoreDifferences:
    - ${rule}
`;
}

const REPLICAS = "{group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}";
const SECRET_DATA = "{kind: Secret, jsonPointers: [/data]}";
const REPOSITORY = {
  "apps/shop.yaml": application("shop", REPLICAS),
  "apps/blog.yaml": application("blog", REPLICAS),
  "apps/vault.yaml": `# The first document is something else.\nkind: Note\n---\n${application("vault", SECRET_DATA)}`,
  "manifests/web.yaml": "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 2}\n",
  "binary.yaml": "\0",
  ".gitignore": "/build/\n*log.yaml\n",
  "apps/.gitignore": "!blog.yaml\n",
  "apps/backlog.yaml": application("ignored", SECRET_DATA),
  "build/copy.yaml": application("built", SECRET_DATA),
  "node_modules/x/app.yaml": application("vendored", SECRET_DATA),
};

async function folderOf(files: Record<string, string>): Promise<string> {
  const folder = test.info().outputPath("platform");
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  return folder;
}

async function pick(page: Page, button: string, files: Record<string, string>): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  await (await chooser).setFiles(await folderOf(files));
}

/** A page cannot make a drop with a folder, so the browser is told to. */
async function drop(page: Page, files: Record<string, string>): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [await folderOf(files)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

const rules = (page: Page) => page.locator(".audit-rules td > .link");

test("a picked folder gives the table, without what Git ignores", async ({ page, playground }) => {
  await playground.visit("#audit");
  await expect(page.getByRole("button", { name: "Choose a folder" })).toBeVisible();
  await expectAccessible(page);
  await pick(page, "Choose a folder", REPOSITORY);
  await expect(page.locator(".headline")).toContainText("Audit failed: 1 error");
  await expect(page.locator(".headline")).toContainText("3 Applications in 7 files");
  await expect(rules(page)).toHaveText(["/data", "/spec/replicas"]);
  await expect(playground.region("Skipped files")).toContainText("It is a binary file.");

  await page.getByRole("button", { name: "Apps", exact: true }).click();
  await expect(rules(page)).toHaveText(["/spec/replicas", "/data"]);
  for (const one of LOOKS) {
    await look(page, one);
    await expectAccessible(page);
  }
});

test("a row of a dropped folder opens beside the user's work, and Back returns", async ({ page, playground }) => {
  await playground.open();
  await playground.rules.append("# mine");
  await playground.saved();
  await drop(page, REPOSITORY);
  await page.getByRole("button", { name: "Apps", exact: true }).click();
  await page.getByRole("button", { name: "/data" }).click();
  await expect(playground.rules.content).toContainText("name: vault");
  await expect(playground.rules.content).toBeFocused();
  await page.keyboard.type("here");
  await expect(playground.rules.line("here")).toContainText("/data");

  await page.goBack();
  await expect(rules(page)).toHaveText(["/spec/replicas", "/data"]);
  await page.goBack();
  await expect(playground.rules.content).toContainText("# mine");
});

test("the selector keeps the focus while the folder is judged for another release", async ({ page, playground }) => {
  await playground.visit("#audit");
  await pick(page, "Choose a folder", REPOSITORY);
  const release = page.getByRole("combobox", { name: "Argo CD" });
  await release.press("ArrowDown");
  await expect(page.locator(".audit")).toHaveAttribute("aria-busy", "false");
  await expect(release).toBeFocused();
  await page.getByRole("button", { name: "/data" }).click();
  await expect(page.getByRole("combobox", { name: "Follows Argo CD" })).toHaveValue(/^3\.4/);
});

test("a worker that was restarted is handed the folder again", async ({ page, playground }) => {
  await playground.visit("#audit");
  await pick(page, "Choose a folder", REPOSITORY);
  await expect(rules(page)).toHaveCount(2);
  const [worker] = page.workers();
  const ended = worker?.waitForEvent("close");
  await worker?.evaluate(() => {
    setTimeout(() => {
      throw new Error("a crash");
    });
  });
  await ended;
  await page.getByRole("button", { name: "apps/blog.yaml:8" }).click();
  await expect(playground.rules.content).toContainText("name: blog");
});

test("driftlens.toml and the remotes count, and a wrong one is refused", async ({ page, playground }) => {
  await playground.visit("#audit");
  await pick(page, "Choose a folder", { ...REPOSITORY, "driftlens.toml": '\nwarn = ["nonsense"]' });
  await expect(page.locator(".headline")).toContainText("driftlens.toml, line 2");

  await pick(page, "Choose a folder", {
    "driftlens.toml": 'argocdVersion = "2.14"\nwarn = ["too-broad"]',
    ".git/config": '[remote "origin"]\n\turl = git@git.example.com:team/other.git\n',
  });
  await expect(page.locator(".headline")).toContainText("Audit passed: 0 errors, 1 warning");
  await expect(page.locator(".headline")).toContainText("manifests known for 0");
  await expect(page.getByRole("combobox", { name: "Argo CD" })).toHaveValue("2.14");

  await page.getByRole("button", { name: "Check an upgrade" }).click();
  await expect(playground.dialog).toContainText("from 2.14.21 to 3.5.1");
  await expect(playground.dialog.getByRole("heading", { name: "Not judged" })).toBeVisible();
});
