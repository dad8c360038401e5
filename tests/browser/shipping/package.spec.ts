import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { test as base, expect } from "@playwright/test";

import { type Host, startHost } from "./host.ts";

const EXAMPLE = resolve("web/examples/replicas-and-sidecar.yaml");

function run(folder: string, program: string, ...parameters: string[]): string {
  const env = { ...process.env, FORCE_COLOR: "0" };
  try {
    return execFileSync(program, parameters, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${String(error)}\n${(error as { stdout?: string }).stdout ?? ""}`, { cause: error });
  }
}

/** A project outside the checkout that has installed the packed tarball. */
const test = base.extend<object, { project: Host }>({
  project: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const tarball = readdirSync("dist").find((name) => name.endsWith(".tgz"));
      if (!tarball) throw new Error("There is no npm package in dist/. Run `cargo xtask dist` first.");
      const project = await startHost();
      writeFileSync(join(project.folder, "package.json"), '{"type": "module", "private": true}');
      // On Windows `npm` is a batch file, which Node does not start. npm tells its children where its script is.
      const npm = process.env.npm_execpath;
      if (!npm) throw new Error("Start the tests through npm: `npm run test:browser`.");
      run(project.folder, process.execPath, npm, "install", "--offline", "--no-audit", resolve("dist", tarball));
      await use(project);
      project.close();
    },
    { scope: "worker" },
  ],
});

/** What a script prints as JSON, with `evaluate` and `assert` in scope. */
function inNode(project: Host, script: string): unknown {
  const imports = 'import assert from "node:assert/strict"; import { evaluate } from "driftlens";';
  writeFileSync(join(project.folder, "main.js"), `${imports}\n${script}`);
  return JSON.parse(run(project.folder, process.execPath, "main.js"));
}

test("Node gets exactly the report that the command prints", ({ project }) => {
  test.slow(true, "the command may have to be compiled");
  const live = "{apiVersion: v1, kind: Thing, __proto__: {a: 1}, big: 9007199254740993, é: 😀}";
  const odd = { version: 1, rules: "/é", live };
  writeFileSync(join(project.folder, "odd.json"), JSON.stringify(odd));
  const cases = [
    [EXAMPLE, readFileSync(EXAMPLE, "utf8")],
    [join(project.folder, "odd.json"), odd],
  ] as const;
  for (const [file, scenario] of cases) {
    const printed = run(".", "cargo", "run", "--quiet", "--locked", "--package", "driftlens-cli", "eval", file);
    const script = `const report = evaluate(${JSON.stringify(scenario)});
      assert.deepEqual(report, JSON.parse(${JSON.stringify(printed)}));
      console.log(report.resources.length);`;
    expect(inNode(project, script)).toBe(1);
  }
});

test("a bad scenario throws, a bad rule is a finding, and the engine goes on", ({ project }) => {
  const script = `
    const thrown = (scenario) => { try { evaluate(scenario); } catch (error) { return String(error); } };
    const loop = { version: 1 }; loop.repository = loop;
    const live = "{apiVersion: v1, kind: ConfigMap, data: {a: b}}";
    const outcome = (jq) => evaluate({ version: 1, title: undefined, live, rules: JSON.stringify({ jqPathExpressions: [jq] }) }).rules[0].outcome.kind;
    console.log(JSON.stringify([
      ...[{ version: 2 }, "version: 1\\nlive: [a]", undefined, loop].map(thrown),
      ...["repeat(.)", "def f: .a | f | .b; f", ".data["].map(outcome), outcome(".data.a"),
    ]));`;
  expect(inNode(project, script)).toEqual([
    expect.stringMatching(/^TypeError: .* version 2/),
    expect.stringMatching(/^TypeError: .* line 2: `live` must be text/),
    expect.stringMatching(/^TypeError: .* must be an object/),
    expect.stringContaining("Error"),
    ...["stopped", "stopped", "doesNotCompile", "erased"],
  ]);
});

test("the types fit a real report and refuse mistakes", ({ project }) => {
  const report = inNode(
    project,
    `console.log(JSON.stringify(evaluate(${JSON.stringify(readFileSync(EXAMPLE, "utf8"))})))`,
  );
  const source = `import { evaluate, type Cell, type Report } from "driftlens";
    export const report: Report = ${JSON.stringify(report)};
    export const cells: Cell[] = evaluate({ version: 1, strings: [{ text: "a", expect: "kept" }] }).table.combined;
    // @ts-expect-error
    evaluate({ version: 1, strings: [{ text: "a", expect: "gone" }] });`;
  writeFileSync(join(project.folder, "use.ts"), source);
  const tsc = [resolve("node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "use.ts"];
  expect(run(project.folder, process.execPath, ...tsc)).toBe("");
});

test("the README's example prints what it says", ({ project }) => {
  const readme = readFileSync(join(project.folder, "node_modules/driftlens/README.md"), "utf8");
  writeFileSync(join(project.folder, "readme.js"), /```js\n(.*?)```/s.exec(readme)?.[1] ?? "");
  expect(run(project.folder, process.execPath, "readme.js")).toBe("[ 'erased' ]\n");
});

test("a browser imports it with no bundler, and has the embed script", async ({ project, page }) => {
  const html = `<script src="node_modules/driftlens/embed.js"></script>
    <script type="module">
      import { evaluate } from "./node_modules/driftlens/browser.js";
      const { combined } = evaluate(${JSON.stringify(readFileSync(EXAMPLE, "utf8"))}).table;
      await customElements.whenDefined("drift-lens");
      document.body.textContent = combined.join(" ");
    </script>`;
  writeFileSync(join(project.folder, "index.html"), html);
  await page.goto(project.url);
  await expect(page.locator("body")).toHaveText("erased erased erased kept kept");
});

test("sort makes a scenario of anything, whose report names the cause and its cures", ({ project }) => {
  const read = (side: string) => readFileSync(`tests/conformance/states/scaled.csa/${side}.yaml`, "utf8");
  const pastes = JSON.stringify(["live", "desired"].map((side) => ({ name: "", text: read(side) })));
  const script = `import { sort } from "driftlens";
    assert.throws(() => sort("text"), TypeError);
    const diagnosis = evaluate(sort(${pastes}).scenario).resources[0].comparison.diagnoses[0];
    const corrected = sort(${pastes}, [{ piece: 0, input: null }]).pieces.map((piece) => piece.input);
    console.log(JSON.stringify([diagnosis.cause, diagnosis.cures[0].kind, corrected[0]]));`;
  expect(inNode(project, script)).toEqual(["autoscaler", "leave-out-of-git", null]);

  const source = `import { evaluate, sort, type Cause } from "driftlens";
    const { scenario } = sort([{ name: "", text: "a" }], [{ piece: 0, input: "output" }]);
    export const cause: Cause | undefined = evaluate(scenario).resources[0]?.comparison?.diagnoses[0]?.cause;`;
  writeFileSync(join(project.folder, "sort.ts"), source);
  const tsc = [resolve("node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "sort.ts"];
  expect(run(project.folder, process.execPath, ...tsc)).toBe("");
});
