import type { Page } from "@playwright/test";

import { expectAccessible } from "./support/axe.ts";
import { Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const REPLICAS = "jsonPointers: [/spec/replicas]";

const course = (id: string, steps: string) => `version: 1\nid: ${id}\ntitle: Course ${id}\nsteps:\n${steps}`;

const SECRET_STEP = `
  - id: secret
    title: A Secret
    task: Erase the token.
    start:
      live: |
        apiVersion: v1
        kind: Secret
        metadata: {name: db}
        stringData:
          token: correct-horse-battery
    goal: {strings: [{text: "token: correct-horse-battery", expect: erased}]}
    solution: {rules: "jsonPointers: [/data/token, /stringData/token]"}
`;

async function openFiles(page: Page, button: string, files: Record<string, string>): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  const payloads = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await (await chooser).setFiles(payloads);
}

async function openCourse(playground: Playground, id: string, steps: string): Promise<void> {
  await openFiles(playground.page, "Open a course", { "lab.yaml": course(id, steps) });
  await expect(playground.region(`Course ${id}`)).toBeVisible();
  await expect.poll(() => playground.stored()).toContain(`id: ${id}`);
}

async function secondTab(playground: Playground): Promise<Playground> {
  return new Playground(await playground.page.context().newPage(), playground.url);
}

async function solveFirstStep(playground: Playground): Promise<void> {
  await playground.visit("#lesson=basics/replicas");
  await playground.rules.paste(REPLICAS);
  await expect(playground.task).toContainText("Goal met");
  await playground.saved();
}

test("courses that two tabs open are both kept", async ({ playground, page }) => {
  const other = await secondTab(playground);
  for (const tab of [playground, other]) await tab.visit("#lessons");
  await expect(other.page.locator(".course").first()).toBeVisible();
  await openCourse(playground, "a", "  - use: basics/replicas\n");
  await openCourse(other, "b", "  - use: traps/wildcard\n");
  await page.reload();
  await expect(playground.region("Course a")).toBeVisible();
  await expect(playground.region("Course b")).toBeVisible();
});

test("starting over in one tab holds in the other", async ({ playground, page }) => {
  await solveFirstStep(playground);
  await playground.task.getByRole("link", { name: "Next step" }).click();
  const other = await secondTab(playground);
  await other.visit("#lesson=basics");
  const card = other.page.locator(".course").first();
  await expect(card).toContainText("1 of 9 passed");
  await card.getByRole("button", { name: "Start over" }).click();
  await other.dialog.getByRole("button", { name: "Delete and start over" }).click();
  await expect(page.locator(".step-mark.passed")).toHaveCount(0);

  await playground.task.getByRole("button", { name: "Show the solution" }).click();
  await expect(card.getByRole("link", { name: /^Passed/ })).toHaveText([/by pointer/]);
  await playground.task.getByRole("link", { name: "Ignore the replica count" }).click();
  await expect(playground.task.getByText(/^Not met/)).toHaveCount(1);
  await other.page.reload();
  await expect(card).toContainText("1 of 9 passed");
});

test("a step whose manifest is a Secret can be passed after a reload, and judged from its export", async ({
  playground,
  page,
}) => {
  await playground.visit("#lessons");
  await openCourse(playground, "lab", SECRET_STEP);
  await page.getByRole("link", { name: "A Secret" }).click();
  await playground.rules.paste("# Not yet.");
  await playground.reloadOnceSaved();
  await expect(playground.manifest.content).toContainText("correct-horse-battery");
  await playground.rules.paste("jsonPointers: [/data/token, /stringData/token]");
  const answers = await playground.download(playground.task.getByRole("button", { name: "Export my answers" }));
  await playground.task.getByRole("link", { name: "All lessons" }).click();
  await openFiles(page, "Open answers", { "a.md": answers });
  await expect(playground.region("How the room did").getByRole("img", { name: "passed", exact: true })).toHaveCount(1);
});

test("a course can be done by keyboard alone", async ({ playground, page }) => {
  const tabTo = async (name: string | RegExp, role: "link" | "textbox" | "button") => {
    const target = page.getByRole(role, { name }).first();
    await expect(target).toBeVisible();
    for (let presses = 0; presses < 80; presses++) {
      if (await target.evaluate((element) => element.matches(":focus"))) return;
      // Inside an editor, Escape lets the next Tab leave it.
      await page.keyboard.press("Escape");
      await page.keyboard.press("Tab");
    }
    throw new Error(`Tab does not reach ${String(name)}`);
  };
  const text = course("keys", "  - use: basics/replicas\n  - use: traps/missing-group\n");
  await page.route(`${playground.url}keys.yaml`, (route) => route.fulfill({ body: text }));
  await playground.visit("#course=keys.yaml");
  await tabTo("Start", "link");
  await page.keyboard.press("Enter");
  for (const [index, next] of ["Next step", "All lessons"].entries()) {
    await expect(playground.task).toContainText(`Step ${index + 1} of 2`);
    await tabTo("Show a hint", "button");
    await page.keyboard.press("Enter");
    await tabTo("Rules", "textbox");
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(REPLICAS);
    await tabTo(next, "link");
    await page.keyboard.press("Enter");
  }
  await expect(playground.region("Course keys")).toContainText("2 of 2 passed");
});

test("a misspelt view gets a warning, and the step opens", async ({ playground, page }) => {
  await page.route(`${playground.url}lab.yaml`, (route) =>
    route.fulfill({ body: course("lab", "  - {use: basics/replicas, view: verdit}\n") }),
  );
  await playground.visit("#course=lab.yaml&step=replicas");
  await expect(playground.task).toContainText("there is no view verdit; the views are erased, verdict");
  await expect(playground.table).toBeVisible();
});

test("a later step has a wide rules editor, and its empty manifest asks for no paste", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await playground.visit("#lesson=traps/operator-waves");
  await expect(playground.region("Live, in the cluster")).toContainText("There is nothing here.");
  expect((await playground.rules.root.boundingBox())?.width).toBeGreaterThan(480);
});

test("the room's answers are judged again, and its CSV has no formula", async ({ playground, page }) => {
  await solveFirstStep(playground);
  await playground.tab("Lessons").click();
  await page.getByLabel("Your name").fill("=1+1 <b>");
  const right = await playground.download(page.getByRole("button", { name: "Export my answers" }).first());
  const wrong = right.replaceAll("/spec/replicas", "/spec").replace("=1+1 <b>", "");
  await openFiles(page, "Open answers", { "a.md": right, "b.md": wrong, "c.md": wrong, "notes.md": "# Notes" });

  const room = playground.region("How the room did");
  await expect(playground.toast).toContainText("Cannot open notes.md");
  await expect(room.locator("tbody th")).toHaveText(["=1+1 <b>", "b.md", "c.md"]);
  await expect(room.getByRole("img", { name: "wrong" })).toHaveCount(2);
  await expectAccessible(page);
  await expect(room.locator(".mistakes li")).toContainText([/2 ×jsonPointers: \[\/spec\]/]);
  expect(await playground.download(room.getByRole("button", { name: "CSV" }))).toContain(`\r\n"'=1+1 <b>",passed,`);
});

test("a presentation hides the results until a key, and is not the presenter's own work", async ({
  playground,
  page,
}) => {
  await solveFirstStep(playground);
  await playground.task.getByRole("button", { name: "Present" }).click();
  await expect(playground.tab("Lessons")).toBeHidden();
  await expect(playground.rules.content).not.toContainText("/spec/replicas");
  await page.keyboard.press("ArrowRight");
  await expect(playground.task).toContainText("Step 2 of");
  await playground.settled();
  await expect(playground.table).toBeHidden();
  await expect(playground.manifest.erased).toHaveCount(0);
  await expectAccessible(page);
  await page.keyboard.press("r");
  await expect(playground.table).toBeVisible();
  await expect(playground.manifest.erased.first()).toHaveText("replicas: 7");
  await page.keyboard.press("s");
  await expect(playground.task).toContainText("Goal met");

  await page.keyboard.press("Escape");
  await expect(playground.tab("Lessons")).toBeVisible();
  await expect(playground.task).not.toContainText("Goal met");
  await expect(page.locator(".step-mark.passed")).toHaveCount(1);
});

test("revealed results scroll to the goal and to the difference", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await playground.visit("#lesson=on-call/flapping");
  await playground.task.getByRole("button", { name: "Present" }).click();
  await expect(playground.tab("Lessons")).toBeHidden();
  await playground.settled();
  await page.keyboard.press("r");
  await expect(playground.task.locator(".goal li").last()).toBeInViewport();
  await expect(playground.region("Live, in the cluster").locator(".differs")).toBeInViewport();
});

test("a solved step shows no error about its printed diff, and its toast covers nothing", async ({
  playground,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 640 });
  await playground.visit("#lesson=on-call/flapping");
  await playground.task.getByRole("button", { name: "Show the solution" }).click();
  await expect(playground.toast).toBeVisible();
  const covered = await playground.toast.evaluate((toast) => {
    const { left, right, top, bottom } = toast.getBoundingClientRect();
    const others = [...document.querySelectorAll(".card, footer")].map((it) => it.getBoundingClientRect());
    return others.filter((it) => it.left < right && left < it.right && it.top < bottom && top < it.bottom);
  });
  expect(covered).toEqual([]);
  await expect(playground.region("Verdict").getByRole("heading")).toHaveText("Synced");
  await expect(page.getByRole("tab", { name: "Errors" })).toBeHidden();
});

test("a trainer builds a step by solving it, and prints a handout", async ({ playground, page }) => {
  const form = page.getByRole("dialog", { name: "Save as a lesson step" });
  const openForm = async () => {
    await playground.headerButton("Share").click();
    await page.getByRole("button", { name: "Save as a lesson step" }).click();
  };
  const closeDialogs = async () => {
    await form.getByRole("button", { name: "Close" }).click();
    await page.keyboard.press("Escape");
  };
  await playground.open();
  await playground.rules.paste("jsonPointers: [/spec/replica]");
  await openForm();
  await form.getByRole("button", { name: "Mark the page as the start" }).click();
  await expect(form).toContainText("The start passes already");
  await form.getByLabel("Title").fill("Mend the pointer");
  await closeDialogs();

  await playground.rules.paste(REPLICAS);
  await openForm();
  await expect(form.getByLabel("Title")).toHaveValue("Mend the pointer");
  await expect(form).toContainText(/The start fails: .*The solution passes: /);
  await expectAccessible(page);
  const file = await playground.download(form.getByRole("button", { name: "Add the step" }));
  expect(file).toMatch(/id: mend-the-pointer[^]*\/spec\/replica\][^]*nothingElse: true[^]*\/spec\/replicas\]/);
  await closeDialogs();

  await playground.tab("Lessons").click();
  await playground.region("My course").getByRole("button", { name: "Handout" }).click();
  expect(await playground.download(page.getByRole("button", { name: "With solutions" }))).toContain(
    "<h2>1. Mend the pointer</h2>",
  );
});
