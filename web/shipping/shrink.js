// Trunk runs this on the files that it has built. It makes those of a release smaller, and changes no behaviour.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";

import { transformSync } from "esbuild";

import { orderFunctions } from "./function-order.js";
import * as wasm from "./wasm-format.js";

/** Leptos links wasm-streams for its server functions. The page has none, and the exports would keep their code. */
const UNUSED_EXPORTS = /intounderlying/;

/** Of the passes that were tried, these leave the least after gzip. */
const PASSES = [
  "--one-caller-inline-max-function-size=40",
  "--low-memory-unused",
  "--zero-filled-memory",
  "--skip-pass=local-cse",
  ...["-Oz", "--flatten", "--rereloop", "-Oz", "-Oz"],
];

function withoutUnusedExports(module) {
  const sections = wasm.sections(module);
  const exports = sections.find(({ id }) => id === wasm.EXPORT_SECTION);
  const read = wasm.reader(exports.content);
  const all = read.list(() => [read.sized().toString(), read.number(), read.number()]);
  const used = all.filter(([name]) => !UNUSED_EXPORTS.test(name));
  exports.content = wasm.list(used.map(([name, ...target]) => wasm.join(wasm.text(name), ...target.map(wasm.number))));
  return wasm.withSections(module, sections);
}

const { TRUNK_PROFILE: profile, TRUNK_STAGING_DIR: folder } = env;

for (const name of profile === "release" ? readdirSync(folder).filter((name) => name.endsWith("_bg.wasm")) : []) {
  const [module, bindings] = [join(folder, name), join(folder, name.replace("_bg.wasm", ".js"))];
  writeFileSync(module, withoutUnusedExports(readFileSync(module)));
  execFileSync("wasm-opt", [module, ...PASSES, "--output", module]);
  orderFunctions(module);
  writeFileSync(bindings, transformSync(readFileSync(bindings, "utf8"), { minify: true }).code);
}
