/** The package's entry in browsers. The import waits for the engine, so that `evaluate` is synchronous as in Node. */
import { api } from "./engine.ts";

const response = await fetch(new URL("./engine.wasm", import.meta.url));
if (!response.ok) throw new Error(`Cannot load ${response.url}: the server answered ${response.status}.`);

// Compiling from the stream would need the server to know the type of a .wasm file.
export const { evaluate, sort } = api(await WebAssembly.compile(await response.arrayBuffer()));
