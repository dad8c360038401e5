import { inflateSync } from "node:zlib";

import { Pane, type Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";
import { DEPLOYMENT, SECRET, application, linkTo } from "./support/texts.ts";

const VALUE = "tr0ub4dor-horse";
const PEM_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7";
const RULES = application({ jsonPointers: ["/stringData", "/data"] });

const secret = (body: string) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n${body}`;
const base64 = (text: string) => Buffer.from(text).toString("base64");

/** Each place where a value can hide: the manifest, the strings to add to the table, and the value. */
const HIDING_PLACES: Record<string, [string, string[], string]> = {
  "a line of a file in stringData": [
    secret(`stringData:\n  app.yaml: |\n    user: shop\n    password: ${VALUE}\n`),
    [`password: ${VALUE}`],
    VALUE,
  ],
  "a line of JSON, with its comma": [
    JSON.stringify(
      { apiVersion: "v1", kind: "Secret", metadata: { name: "db" }, stringData: { password: VALUE, z: "1" } },
      null,
      2,
    ),
    [`"password": "${VALUE}",`],
    VALUE,
  ],
  "the lines of a PEM key": [
    secret(
      `stringData:\n  tls.key: |\n    -----BEGIN PRIVATE KEY-----\n    ${PEM_LINE}\n    -----END PRIVATE KEY-----\n`,
    ),
    ["-----BEGIN PRIVATE KEY-----", PEM_LINE],
    PEM_LINE,
  ],
  "a line that is commented out": [secret(`stringData:\n  # old: ${VALUE}\n  user: administrator\n`), [], VALUE],
  "the plain text in a comment": [secret(`data:\n  key: ${base64(VALUE)} # ${VALUE}\n`), [], VALUE],
  "a Pod's env": [
    `${secret(`data:\n  key: ${base64(VALUE)}\n`)}---\n${DEPLOYMENT}          env: [{name: DB, value: ${VALUE}}]\n`,
    [],
    VALUE,
  ],
};

/** All that can leave through Share and Embed, with the links unpacked. */
async function shared(playground: Playground): Promise<{ link: string; texts: string }> {
  const { dialog, page } = playground;
  const link = await playground.share();
  const texts = [
    await playground.download(dialog.getByRole("button", { name: "Download" })),
    await playground.copyFromDialog("Copy the result as Markdown"),
    await playground.copyFromDialog("Copy the command"),
  ];
  await page.keyboard.press("Escape");
  await playground.headerButton("Embed").click();
  for (const format of ["Iframe", "HTML element", "Markdown"]) {
    await dialog.getByRole("button", { name: format, exact: true }).click();
    texts.push(await dialog.getByRole("textbox", { name: "Snippet" }).inputValue());
  }
  await page.keyboard.press("Escape");
  const all = [link, ...texts].join("\n");
  const packed = [...all.matchAll(/scenario=([\w-]+)/g)].map(([, payload]) => Buffer.from(payload ?? "", "base64url"));
  return { link, texts: [all, ...packed.map((bytes) => inflateSync(bytes).toString())].join("\n") };
}

for (const [place, [manifest, strings, value]] of Object.entries(HIDING_PLACES)) {
  test(`a value in ${place} is neither shared nor stored, and the table stays the same`, async ({ playground }) => {
    await playground.open({ manifest, rules: RULES });
    for (const text of [...strings, "metadata"]) {
      await playground.addString(text);
    }
    await expect(playground.columns.last()).toHaveText("metadata");
    await expect(playground.table).not.toContainText(value);
    const cells = await playground.combined.allInnerTexts();
    await expect(playground.footer).toContainText("without Secret values: Manifest, line");
    const { link, texts } = await shared(playground);
    for (const left of [texts, await playground.stored()]) {
      expect(left).toContain("db");
      expect(left).not.toContain(value);
      expect(left).not.toContain(base64(value));
    }
    await playground.page.goto(link);
    await expect(playground.manifest.content).toContainText(/redacted-|cmVkYWN0ZWQ/);
    await expect(playground.combined).toHaveText(cells);
  });
}

test("a string stays withheld after its Secret was pasted over", async ({ playground }) => {
  await playground.open({ manifest: secret(`stringData: {token: ${VALUE}}\n`), rules: RULES });
  await playground.addString(`token: ${VALUE}`);
  await playground.manifest.paste(DEPLOYMENT);
  await expect(playground.manifest.root).toContainText("Read as Deployment");
  await playground.saved();
  for (const left of [(await shared(playground)).texts, await playground.stored()]) {
    expect(left).toContain("token: redacted-1");
    expect(left).not.toContain(VALUE);
  }
});

test("the dialog names the lines, and shares the values if the user says so", async ({ playground }) => {
  await playground.open({ manifest: SECRET, rules: RULES });
  await playground.share();
  await expect(playground.dialog).toContainText("Manifest, line 4");
  const download = playground.dialog.getByRole("button", { name: "Download" });
  expect(await playground.download(download)).toContain("{first: redacted-1, again: redacted-1}");
  await playground.dialog.getByRole("checkbox", { name: "Replace secret values" }).uncheck();
  expect(await playground.download(download)).toContain("hunter2");
  await expect(playground.manifest.content).toContainText("hunter2");
});

test("copying a table that holds a secret asks first", async ({ playground }) => {
  await playground.open({ manifest: SECRET, rules: RULES });
  await playground.addString("hunter2");
  await expect(playground.columns.last()).toHaveText("redacted-1");
  await playground.table.getByRole("button", { name: "Copy as CSV" }).click();
  const csv = await playground.copyFromDialog("Copy CSV");
  expect(csv).toContain("redacted-1");
  expect(csv).not.toContain("hunter2");
});

test("a secret typed into the repository, an answer or an embed does not leave either", async ({
  playground,
  page,
}) => {
  const manifest = secret(`stringData: {key: ${VALUE}}\n`);
  await playground.visit(linkTo({ version: 1, live: manifest }).replace("v=1", "v=1&view=applications"));
  await new Pane(playground.region("Repository and clusters")).paste(`directories: [a] # ${VALUE}`);
  await playground.saved();
  expect(await playground.stored()).toContain("directories: [a] # redacted-1");

  await playground.visit("#lesson=basics/replicas");
  await playground.rules.paste(manifest);
  await playground.tab("Lessons").click();
  const answers = await playground.download(page.getByRole("button", { name: "Export my answers" }).first());
  expect(answers).toContain("key: redacted-1");
  expect(await playground.stored()).not.toContain(VALUE);

  await playground.visit("?embed#example=whole-spec");
  await playground.manifest.paste(manifest);
  await expect(playground.manifest.root).toContainText("Read as Secret");
  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Open in playground" }).click();
  await expect((await opened).getByRole("textbox", { name: "Manifest" })).toContainText("key: redacted-1");
});

test("a half-typed Application and Deployment that mention Secrets are saved whole", async ({ playground }) => {
  const rules = `apiVersion: argoproj.io/v1alpha1
kind: Application
spec:
  ignoreDifferences:
    - group: ""
      kind: Secret
     jsonPointers:
        - /data/token # The operator rotates it.
      jqPathExpressions:
        - .data["ca.crt"]`;
  const manifest = `# Reads its Secret at start.\n${DEPLOYMENT}         args: [--port=8080, --verbose]`;
  await playground.open({ manifest, rules });
  await expect(playground.footer.getByText("Saved in this browser", { exact: true })).toBeVisible();
  await playground.reloadOnceSaved();
  await expect(playground.rules.content).toHaveText(rules.replaceAll("\n", ""));
  await expect(playground.manifest.content).toHaveText(manifest.replaceAll("\n", ""));
});

test("a Secret's values are masked in every result until they are asked for", async ({ playground, page }) => {
  const old = VALUE;
  const next = "correct-battery-staple";
  const side = (value: string) => secret(`data:\n  key: ${base64(value)}\n  kept: ${base64(`${old}-2`)}\n`);
  const rules = application({ jsonPointers: ["/data/kept"] });
  await playground.visit(linkTo({ version: 1, rules, live: side(old), desired: `${side(next)}---\n${DEPLOYMENT}` }));
  const results = page.locator(".results");
  const values = new RegExp([old, next, base64(old).slice(0, 16), base64(next).slice(0, 16)].join("|"));
  const expectMasked = async () => {
    await playground.settled();
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      expect(await results.innerHTML()).not.toMatch(values);
    }
    await page.getByRole("tab").first().click();
  };
  await expectMasked();
  await playground.manifest.root.getByRole("switch").click();
  await expect(playground.region("What is left")).toContainText("kept");
  await expect(playground.region("What is left")).not.toContainText(values);
  const chooseSecret = () => playground.region("Resources").getByRole("button", { name: "Secret" }).click();
  await playground.tab("What would a sync do?").click();
  await chooseSecret();
  await expectMasked();
  await playground.region("Results").getByRole("tab", { name: "Order" }).click();
  await playground.region("Default waves").getByRole("button").click();
  await expect(page.getByRole("group", { name: "Annotated manifests" })).toContainText("sync-wave");
  await expect(results).not.toContainText(values);
  await playground.tab("Is it in sync?").click();
  await chooseSecret();
  await expectMasked();
  await expect(page.getByRole("list", { name: "Recommended cure" }).first()).toBeVisible();
  await page.getByRole("button", { name: "Make the app Synced" }).click();
  await expect(page.getByRole("list", { name: "Steps" })).toBeVisible();
  expect(await results.innerHTML()).not.toMatch(values);
  await page.keyboard.press("Escape");

  await page.getByRole("switch", { name: "Show Secret values" }).click();
  await expect(results).toContainText(base64(next));
});

test("the lines with stand-ins are still named after a reload and further typing", async ({ playground }) => {
  await playground.open({ rules: "# none", manifest: SECRET });
  await playground.saved();
  const said = await playground.footer.locator(".save-status").innerText();
  expect(said).toContain("without Secret values: Manifest, line");
  await playground.reloadOnceSaved();
  await expect(playground.footer).toContainText(said);
  await playground.rules.append(" more");
  await playground.reloadOnceSaved();
  await expect(playground.footer).toContainText(said);
});
