// Lays out the npm package in target/package, where `cargo xtask dist` has put the engine, its bindings and its types.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";

import { build } from "esbuild";

const FOLDER = "target/package";
const { license, engines } = JSON.parse(readFileSync("package.json", "utf8"));

const MANIFEST = {
  name: "driftlens",
  version: argv[2],
  description: "Shows what Argo CD's ignore rules erase from a manifest",
  license,
  engines,
  type: "module",
  types: "./index.d.ts",
  bin: { driftlens: "command.js" },
  exports: {
    ".": { types: "./index.d.ts", node: "./node.js", default: "./browser.js" },
    "./embed.js": "./embed.js",
    "./engine.wasm": "./engine.wasm",
    "./package.json": "./package.json",
  },
  files: ["browser.js", "command.js", "command.wasm", "embed.js", "engine.wasm", "index.d.ts", "node.js"],
};

const API = `/**
 * The whole report on a scenario, which is an object or the text of a scenario file in YAML or JSON.
 * Trouble inside the rules or the manifests is a finding.
 *
 * @throws {TypeError} where the scenario itself cannot be read.
 */
export function evaluate(scenario: Scenario | string): Report;

/**
 * Sorts whatever people have, such as manifests, diff text or an error, into the inputs of a scenario.
 * The result says where each piece went, and a correction sends one elsewhere.
 *
 * @throws {TypeError} where an argument has another shape.
 */
export function sort(pastes: Paste[], corrections?: Correction[]): Sorted;
`;

/** wasm-bindgen's script holds one instance. Inside a function it can make a new one after a crash. */
const bindings = {
  name: "bindings",
  setup(bundler) {
    const script = readFileSync(`${FOLDER}/api.js`, "utf8");
    bundler.onResolve({ filter: /^driftlens:bindings$/ }, () => ({ path: "api", namespace: "bindings" }));
    bundler.onLoad({ filter: /^api$/, namespace: "bindings" }, () => ({
      contents: `export default function create() {\n${script}\nreturn wasm_bindgen;\n}`,
    }));
  },
};

await build({
  entryPoints: ["web/package/browser.ts", "web/package/node.ts"],
  outdir: FOLDER,
  bundle: true,
  format: "esm",
  target: "es2022",
  external: ["node:fs"],
  plugins: [bindings],
  logLevel: "warning",
});
writeFileSync(`${FOLDER}/package.json`, `${JSON.stringify(MANIFEST, null, 2)}\n`);
writeFileSync(`${FOLDER}/index.d.ts`, `${API}\n${readFileSync(`${FOLDER}/model.d.ts`, "utf8")}`);
copyFileSync("dist/embed.js", `${FOLDER}/embed.js`);
copyFileSync("web/package/README.md", `${FOLDER}/README.md`);
copyFileSync("LICENSE", `${FOLDER}/LICENSE`);
