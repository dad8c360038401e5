// Trunk runs this on the files that it has built, under `cargo xtask serve` too.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";

import { transformSync } from "esbuild";

import { addToHead } from "./html.js";

/** Trunk's own loader starts wasm-bindgen in a deprecated way, which warns in the console. */
const WORKER_LOADER = `importScripts("./worker.js");
if (name === "lent") onmessage = ({ data }) => wasm_bindgen.initSync({ module: data });
else wasm_bindgen({ module_or_path: "./worker_bg.wasm" });
`;

const folder = env.TRUNK_STAGING_DIR;

function rewrite(name, change) {
  writeFileSync(join(folder, name), change(readFileSync(join(folder, name), "utf8")));
}

writeFileSync(join(folder, "worker_loader.js"), WORKER_LOADER);
rewrite("index.html", (page) => addToHead(page, '<meta name="driftlens-manual" content="manual/">'));

if (env.TRUNK_PROFILE === "release") {
  for (const wasm of readdirSync(folder).filter((name) => name.endsWith("_bg.wasm"))) {
    rewrite(wasm.replace("_bg.wasm", ".js"), (bindings) => transformSync(bindings, { minify: true }).code);
  }
}
