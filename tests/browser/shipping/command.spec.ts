import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

import { test as base, expect } from "@playwright/test";
import Ajv from "ajv";

const NATIVE = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug", "driftlens");
const EXAMPLE = resolve("web/examples/hidden-image-edit.yaml");
const SARIF_SCHEMA = "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";

function application(name: string, pointer: string): string {
  const rule = `{group: apps, kind: Deployment, jsonPointers: [${pointer}]}`;
  return `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: ${name}},
  spec: {source: {path: web}, ignoreDifferences: [${rule}]}}\n`;
}

const FILES = {
  ".gitignore": "ignored.yaml\n",
  "ignored.yaml": application("ignored", "/spec"),
  "apps/é [1].yaml": application("broad", "/spec"),
  "apps/typo.yaml": application("typo", "spec/replicas"),
  "binary.yaml": "\0",
  "web/web.yaml": "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}\n",
};

function run(cwd: string, program: string, words: string[], options: SpawnSyncOptions = {}) {
  const env = { ...process.env, GITHUB_STEP_SUMMARY: "", ...options.env };
  const { error, status, stdout, stderr } = spawnSync(program, words, { maxBuffer: Infinity, ...options, cwd, env });
  if (error) throw error;
  return { status, stdout: stdout.toString(), stderr: stderr.toString() };
}

const test = base.extend<{ checkout: string }, { project: string; script: string }>({
  /** A project outside Driftlens's checkout that has installed the packed tarball. */
  project: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const tarball = fs.readdirSync("dist").find((name) => name.endsWith(".tgz"));
      if (!tarball) throw new Error("There is no npm package in dist/. Run `cargo xtask dist` first.");
      const project = fs.mkdtempSync(join(tmpdir(), "driftlens-command-"));
      fs.writeFileSync(join(project, "package.json"), '{"private": true}');
      expect(npm(project, "install", "--offline", "--no-audit", resolve("dist", tarball)).status).toBe(0);
      await use(project);
      fs.rmSync(project, { recursive: true });
    },
    { scope: "worker" },
  ],
  script: [({ project }, use) => use(join(project, "node_modules/driftlens/command.js")), { scope: "worker" }],
  /** A repository with one commit of FILES. */
  checkout: async ({ project }, use) => {
    const checkout = fs.mkdtempSync(join(project, "checkout-"));
    for (const [name, text] of Object.entries(FILES)) {
      fs.mkdirSync(dirname(join(checkout, name)), { recursive: true });
      fs.writeFileSync(join(checkout, name), text);
    }
    const settings = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
    for (const step of ["init", "add .", "commit --message start"]) {
      expect(run(checkout, "git", `${settings} ${step}`.split(" ")).status).toBe(0);
    }
    await use(checkout);
  },
});

// One worker installs the package once.
test.describe.configure({ mode: "default" });

/** On Windows `npm` is a batch file, which Node does not start. npm tells its children where its script is. */
function npm(folder: string, ...words: string[]) {
  if (!process.env.npm_execpath) throw new Error("Start the tests through npm: `npm run test:browser`.");
  return run(folder, process.execPath, [process.env.npm_execpath, ...words]);
}

test("npx finds the command, and passes on its exit status", ({ checkout }) => {
  const { status, stdout } = npm(checkout, "exec", "--offline", "--", "driftlens", "audit");
  expect(stdout).toContain("Audit FAILED: 2 errors");
  expect(status).toBe(1);
});

test("it prints what the native command prints", ({ checkout, script }) => {
  fs.writeFileSync(join(checkout, "apps/new.yaml"), application("new", "/spec/replicas"));
  const input = fs.readFileSync(EXAMPLE);
  for (const line of ["audit", "audit apps --format json --since HEAD", "audit --diff", "diff -", "check --nonsense"]) {
    const words = line.split(" ");
    const options = line.endsWith(" -") ? { input } : {};
    expect(run(checkout, process.execPath, [script, ...words], options), line).toEqual(
      run(checkout, NATIVE, words, options),
    );
  }
});

test("a fix keeps the file's mode", ({ checkout, script }) => {
  const file = join(checkout, "apps/typo.yaml");
  fs.chmodSync(file, 0o750);
  const { mode } = fs.statSync(file);
  expect(run(checkout, process.execPath, [script, "audit", "--fix", file]).status).toBe(0);
  expect(fs.readFileSync(file, "utf8")).toBe(application("typo", "/spec/replicas"));
  expect(fs.statSync(file).mode).toBe(mode);
});

test("the deepest recursion that the engine allows fits on the stack", ({ project, script }) => {
  const rules = JSON.stringify({ jqPathExpressions: ["def f: .a | f | .b; f"] });
  const input = JSON.stringify({ version: 1, rules, live: FILES["web/web.yaml"] });
  const ended = run(project, process.execPath, [script, "eval", "-"], { input });
  expect(ended).toEqual(run(project, NATIVE, ["eval", "-"], { input }));
  expect(ended.stdout).toContain('"rules"');
});

test("a slow reader gets all of a long answer, and one that leaves changes no status", ({ checkout, script }) => {
  const apps = Array.from({ length: 300 }, (_, number) => application(`app-${number}`, `/spec/x${number}`));
  fs.writeFileSync(join(checkout, "many.yaml"), apps.join("---\n"));
  const into = (reader: string) => {
    const line = `set -o pipefail; "$0" "$1" audit --format json | { ${reader}; }`;
    return run(checkout, "bash", ["-c", line, process.execPath, script]);
  };
  expect(into("read -r first; sleep 0.5; echo $first; cat")).toEqual(run(checkout, NATIVE, ["audit", "--format=json"]));
  expect(into("head -n 1")).toEqual({ status: 1, stdout: "{\n", stderr: "" });
});

test("SARIF keeps to its schema", ({ checkout }) => {
  const json = (file: string) => JSON.parse(fs.readFileSync(file, "utf8")) as object;
  const ajv = new Ajv({ schemaId: "auto", format: "full", allErrors: true });
  const isValid = ajv
    .addMetaSchema(json("node_modules/ajv/lib/refs/json-schema-draft-04.json"))
    .compile(json(SARIF_SCHEMA));
  const sarif = (...words: string[]) => run(checkout, NATIVE, ["audit", "--format=sarif", ...words]).stdout;
  for (const report of [sarif(), sarif("--since=HEAD")]) {
    expect(isValid(JSON.parse(report)), ajv.errorsText(isValid.errors)).toBe(true);
  }
  expect(isValid(JSON.parse(sarif().replace('"error"', '"deny"')))).toBe(false);
});
