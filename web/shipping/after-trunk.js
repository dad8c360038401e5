// Trunk runs this on the files that it has built. It writes the worker's loader, and makes a release smaller.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";

import { transformSync } from "esbuild";

/** Trunk's own loader starts wasm-bindgen in a deprecated way, which warns in the console. */
const WORKER_LOADER = `importScripts("./worker.js");
wasm_bindgen({ module_or_path: "./worker_bg.wasm" });
`;

const folder = env.TRUNK_STAGING_DIR;

function shrink(wasmName) {
  const wasm = join(folder, wasmName);
  execFileSync("wasm-opt", [wasm, "-Os", "--output", wasm]);
  const bindings = join(folder, wasmName.replace("_bg.wasm", ".js"));
  writeFileSync(bindings, transformSync(readFileSync(bindings, "utf8"), { minify: true }).code);
}

writeFileSync(join(folder, "worker_loader.js"), WORKER_LOADER);
if (env.TRUNK_PROFILE === "release") {
  for (const name of readdirSync(folder)) {
    if (name.endsWith("_bg.wasm")) shrink(name);
  }
}
