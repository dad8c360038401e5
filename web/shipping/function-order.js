// Puts a WebAssembly module's functions in the order that compresses best. gzip looks back only 32 KB, and the
// compiler's order scatters functions that are nearly alike.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const { Module } = globalThis.WebAssembly;

const CODE_SECTION = 10;
/** Two functions are alike if they share runs of this many bytes. */
const RUN = 6;
/** How far back a shared run counts. */
const WINDOW_BYTES = 24_000;
/** A run that more functions have tells nothing. */
const MOST_SHARERS = 200;

function functionBodies(bytes) {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = bytes[at] >= 0x80;
      value |= (bytes[at++] & 0x7f) << shift;
    }
    return value;
  };
  const sized = () => {
    const length = number();
    return bytes.subarray(at, (at += length));
  };
  while (bytes[at++] !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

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

const leb = (value) => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb(value >>> 7)]);
const withLength = (bytes) => leb(bytes.length).concat(bytes);
const text = (string) => withLength([...Buffer.from(string)]);

/** Rewrites the file. wasm-opt does the moving: each function gets its rank for a name, and they are sorted by that. */
export function orderFunctions(file) {
  const bytes = readFileSync(file);
  const imported = Module.imports(new Module(bytes)).filter(({ kind }) => kind === "function");
  const names = [];
  bestOrder(functionBodies(bytes)).forEach((index, rank) => {
    names[index] = [...leb(imported.length + index), ...text(`f${String(rank).padStart(6, "0")}`)];
  });
  const section = text("name").concat(1, withLength(leb(names.length).concat(names.flat())));
  writeFileSync(file, Buffer.concat([bytes, Buffer.from([0].concat(withLength(section)))]));
  execFileSync("wasm-opt", [file, "--reorder-functions-by-name", "--strip-producers", "--output", file]);
}
