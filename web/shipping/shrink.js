// Trunk runs this on the files that it has built. It makes those of a release smaller, and changes no behaviour.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";

import { transformSync } from "esbuild";

import { orderFunctions } from "./function-order.js";

const { TRUNK_PROFILE: profile, TRUNK_STAGING_DIR: folder } = env;

for (const name of profile === "release" ? readdirSync(folder).filter((name) => name.endsWith("_bg.wasm")) : []) {
  orderFunctions(join(folder, name));
  const bindings = join(folder, name.replace("_bg.wasm", ".js"));
  writeFileSync(bindings, transformSync(readFileSync(bindings, "utf8"), { minify: true }).code);
}
