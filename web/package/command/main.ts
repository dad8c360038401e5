#!/usr/bin/env node
/** `npx driftlens`. The command runs in a worker, since only a worker's stack can be made large enough for the engine. */
import { readFileSync } from "node:fs";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";

import { initSync, run } from "driftlens-command";

import * as system from "./system.ts";

const STACK_MEGABYTES = 64;
const UNUSABLE = 2;

if (isMainThread) {
  // Windows would otherwise take a `git.exe` in the audited folder for Git.
  process.env.NoDefaultCurrentDirectoryInExePath = "1";
  const worker = new Worker(new URL(import.meta.url), {
    workerData: process.argv.slice(2),
    resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    // The worker writes to the descriptors itself. Node would otherwise open them too, and make pipes non-blocking.
    stdout: true,
    stderr: true,
  });
  process.exitCode = UNUSABLE;
  worker.on("message", (status: number) => (process.exitCode = status));
  worker.on("error", (error) => {
    // A panic has told its place already, and ends in this error.
    if (error.message !== "unreachable") console.error(`error: driftlens cannot go on: ${error.message}`);
  });
} else {
  Object.assign(globalThis, { driftlensSystem: system });
  initSync({ module: new WebAssembly.Module(readFileSync(new URL("./command.wasm", import.meta.url))) });
  parentPort?.postMessage(run(["driftlens", ...(workerData as string[])]));
}
