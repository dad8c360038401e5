import { expect, test } from "./support/test.ts";
import { COURSE, application } from "./support/texts.ts";

test("a learner finishes a step, keeps the progress and exports the answer", async ({ playground, page }) => {
  await playground.open();
  await playground.rules.append("# my own work");
  await playground.tab("Lessons").click();
  await page.getByRole("link", { name: "Start" }).first().click();
  await expect(page).toHaveURL(/#lesson=basics\/replicas$/);
  await expect(playground.task.getByRole("heading", { level: 2 })).toBeFocused();

  await playground.rules.append("- /spec");
  await expect(playground.task.getByText(/^Not met: .*shop\/web/)).toBeVisible();
  await page.keyboard.type("/replicas");
  await playground.task.getByRole("link", { name: "Next step" }).click();
  await expect(playground.task).toContainText("Step 2 of");

  await playground.tab("What is erased?").click();
  await expect(playground.rules.content).toContainText("# my own work");
  await expect.poll(() => playground.stored()).toMatch(/step:basics\/replicas/);
  await expect(playground.footer).not.toContainText("Saving");
  await page.reload();
  await playground.tab("Lessons").click();
  await expect(page.getByRole("link", { name: /^Passed/ })).toHaveText([/replica count/]);
  const answers = await playground.download(page.getByRole("button", { name: "Export my answers" }).first());
  expect(answers).toMatch(/Passed\.[^]*- \/spec\/replicas[^]*\| All rules \|[^]*Not started/);
});

test("hints come one at a time, and the solution can be undone", async ({ playground }) => {
  await playground.visit("#lesson=basics/replicas");
  const hints = playground.task.locator(".hints > li:visible");
  await playground.task.getByRole("button", { name: "Show a hint" }).click();
  await expect(hints).toHaveCount(1);
  await playground.task.getByRole("button", { name: "Another hint" }).click();
  await expect(hints).toHaveCount(2);

  await playground.rules.append("# my attempt");
  await playground.task.getByRole("button", { name: "Show the solution" }).click();
  await expect(playground.task).toContainText("Goal met");
  await playground.headerButton("Undo").click();
  await expect(playground.rules.content).toContainText("# my attempt");
  await expect(playground.task).not.toContainText("Goal met");
});

test("neither the manifest nor the table's expectations can be changed to pass", async ({ playground }) => {
  await playground.visit("#lesson=basics/replicas");
  await playground.manifest.append("# changed");
  await playground.table.getByRole("combobox").first().selectOption("kept");
  await expect(playground.table).toContainText("3 of 3 pass");
  await expect(playground.task.getByText(/^Not met/)).toHaveCount(1);
  await expect(playground.manifest.content).not.toContainText("# changed");
});

test("a whole course can be finished with storage blocked, and started over", async ({ playground, page }) => {
  await playground.block("indexedDB", "localStorage");
  await playground.visit("#lesson=traps");
  const course = page.locator(".course").first();
  await expect(course).toBeVisible();
  const steps = await course.getByRole("listitem").count();
  await course.getByRole("link", { name: "Start" }).click();
  for (let step = 1; step <= steps; step++) {
    await expect(playground.task).toContainText(`Step ${step} of`);
    await playground.task.getByRole("button", { name: "Show the solution" }).click();
    await playground.task.getByRole("link", { name: step < steps ? "Next step" : "All lessons" }).click();
  }
  await expect(playground.alert).toContainText("not saved");
  const exportButton = course.getByRole("button", { name: "Export my answers" });
  expect((await playground.download(exportButton)).match(/Passed, after seeing the solution/g)).toHaveLength(steps);

  await course.getByRole("button", { name: "Start over" }).click();
  await playground.dialog.getByRole("button", { name: "Delete and start over" }).click();
  await expect(course).toContainText(`0 of ${steps} passed`);
  expect((await playground.download(exportButton)).match(/Not started/g)).toHaveLength(steps);
});

test("a trainer's course opens from a file, stays text and survives a reload", async ({ playground, page }) => {
  await playground.visit("#lessons");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a course" }).click();
  await (await chooser).setFiles({ name: "lab.yaml", mimeType: "application/yaml", buffer: Buffer.from(COURSE) });
  await page.getByRole("link", { name: "<b>Scale</b>" }).click();
  await expect(playground.task).toBeVisible();
  await page.reload();
  await expect(playground.task.locator(".task-text code")).toHaveText("<img src=x>");
  await expect(playground.task.getByRole("link", { name: "the manual" })).toHaveAttribute("rel", /noreferrer/);
  await playground.rules.paste(application({ jqPathExpressions: [".spec.replicas"] }));
  await playground.task.getByRole("link", { name: "All lessons" }).click();
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("Our own lab")).toHaveCount(0);
});

test("a course loads from the page's own site, and its steps have links", async ({ playground, page }) => {
  await page.route(`${playground.url}lab.yaml`, (route) => route.fulfill({ body: COURSE }));
  await playground.visit("#lessons");
  const field = page.getByLabel("Address of a course");
  await field.fill("missing.yaml");
  await field.press("Enter");
  await expect(playground.alert).toContainText("404");
  await field.fill("lab.yaml");
  await field.press("Enter");
  await page.getByRole("link", { name: "<b>Scale</b>" }).click();
  await expect(playground.task).toContainText("Our own lab");
  await playground.share();
  expect(await playground.copyFromDialog("this step")).toBe(`${playground.url}#course=lab.yaml&step=first`);
});

test("a course on another origin is not requested", async ({ playground }) => {
  // The test's own server, under its other name.
  await playground.visit(`#course=${playground.url.replace("127.0.0.1", "localhost")}lab.yaml`);
  await expect(playground.alert).toContainText("not on this site");
});
