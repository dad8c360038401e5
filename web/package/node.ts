/** The package's entry in Node. */
import { readFileSync } from "node:fs";

import { api } from "./engine.ts";

export const { evaluate, sort } = api(new WebAssembly.Module(readFileSync(new URL("./engine.wasm", import.meta.url))));
