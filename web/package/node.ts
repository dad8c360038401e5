/** The package's entry in Node. */
import { readFileSync } from "node:fs";

import { evaluator } from "./engine.ts";

export const evaluate = evaluator(new WebAssembly.Module(readFileSync(new URL("./engine.wasm", import.meta.url))));
