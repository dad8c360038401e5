// Puts a WebAssembly module's functions in the order that compresses best. gzip looks back only 32 KB, and the
// compiler's order scatters functions that are nearly alike.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

import * as wasm from "./wasm-format.js";

const { Module } = globalThis.WebAssembly;

/** The part of the name section that names functions. */
const FUNCTION_NAMES = 1;
/** Two functions are alike if they share runs of this many bytes. */
const RUN = 6;
/** How far back a shared run counts. */
const WINDOW_BYTES = 24_000;
/** A run that more functions have tells nothing. */
const MOST_SHARERS = 200;

/** Without these, wasm-opt writes instructions that an optimizing run leaves out. */
const TIDY = [
  "--optimize-level=2",
  "--shrink-level=2",
  "--generate-stack-ir",
  "--optimize-stack-ir",
  "--strip-producers",
];

/** For each function, its runs: each with the functions that have it, and how many of them are in the window. */
function sharedRuns(bodies) {
  const runs = new Map();
  const ofEach = bodies.map((body, index) => {
    const keys = new Set(Array.from({ length: body.length - RUN + 1 }, (_, at) => body.readUIntLE(at, RUN)));
    return [...keys].map((key) => {
      if (!runs.has(key)) runs.set(key, { sharers: [], inWindow: 0 });
      runs.get(key).sharers.push(index);
      return runs.get(key);
    });
  });
  return ofEach.map((own) => own.filter(({ sharers }) => sharers.length > 1 && sharers.length <= MOST_SHARERS));
}

/** Always takes next the function that has the most in common with those before it. */
function bestOrder(bodies) {
  const [runs, scores, left, order] = [sharedRuns(bodies), bodies.map(() => 0), new Set(bodies.keys()), []];
  const count = (index, change) => {
    for (const run of runs[index]) {
      const weight = (Math.sign(run.inWindow + change) - Math.sign(run.inWindow)) / Math.sqrt(run.sharers.length);
      run.inWindow += change;
      if (weight !== 0) for (const sharer of run.sharers) scores[sharer] += weight;
    }
    return change * bodies[index].length;
  };
  const merit = (index) => scores[index] / (bodies[index].length + 20);
  for (let oldest = 0, bytes = 0; left.size > 0;) {
    const next = [...left].reduce((best, index) => (merit(index) > merit(best) ? index : best));
    left.delete(next);
    order.push(next);
    bytes += count(next, 1);
    while (bytes > WINDOW_BYTES && oldest < order.length - 1) bytes += count(order[oldest++], -1);
  }
  return order;
}

/** Rewrites the file. wasm-opt does the moving: each function gets its rank for a name, and they are sorted by that. */
export function orderFunctions(file) {
  const bytes = readFileSync(file);
  const imported = Module.imports(new Module(bytes)).filter(({ kind }) => kind === "function");
  const [sections, names] = [wasm.sections(bytes), []];
  const code = wasm.reader(sections.find(({ id }) => id === wasm.CODE_SECTION).content);
  bestOrder(code.list(code.sized)).forEach((index, rank) => {
    names[index] = wasm.join(wasm.number(imported.length + index), wasm.text(`f${String(rank).padStart(6, "0")}`));
  });
  const content = wasm.join(wasm.text("name"), wasm.number(FUNCTION_NAMES), wasm.sized(wasm.list(names)));
  writeFileSync(file, wasm.withSections(bytes, [...sections, { id: wasm.CUSTOM_SECTION, content }]));
  execFileSync("wasm-opt", [file, "--reorder-functions-by-name", ...TIDY, "--output", file]);
}
