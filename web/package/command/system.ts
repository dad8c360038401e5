/** The files, streams and programs of Node, as crates/command/src/node.rs calls for them. */
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { getSystemErrorMap } from "node:util";

export { appendFileSync as append, closeSync as close } from "node:fs";
export { isatty as isTerminal } from "node:tty";

const STDERR = 2;
const RETRY_MILLISECONDS = 2;
const WRITE_BITS = 0o222;
const MODE_BITS = 0o7777;

export function variable(name: string): string | undefined {
  return process.env[name];
}

export function crashed(place: string): void {
  write(STDERR, Buffer.from(`error: driftlens crashed at ${place}, which is a fault in it and not in your files\n`));
}

/** Node's own message repeats the absolute path. */
export function describe(error: NodeJS.ErrnoException): string {
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
}

/** Another process that shares a pipe or a terminal can have made it non-blocking. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // That is how a pipe ends on Windows.
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
}

export function open(path: string): number {
  return fs.openSync(path, "r");
}

export function readSome(descriptor: number, buffer: Uint8Array): number {
  return whenReady(() => fs.readSync(descriptor, buffer));
}

export function write(descriptor: number, bytes: Uint8Array): void {
  let done = 0;
  while (done < bytes.length) {
    const written = whenReady(() => fs.writeSync(descriptor, bytes, done));
    if (written === 0) throw Object.assign(new Error("the pipe is closed"), { code: "EPIPE" });
    done += written;
  }
}

/** On WebAssembly, Rust knows only `/` between folders. */
export function resolve(path: string): string {
  return fs.realpathSync.native(path).replaceAll(sep, "/");
}

function kindOf(file: fs.Stats | fs.Dirent): string {
  if (file.isFile()) return "file";
  if (file.isDirectory()) return "folder";
  return file.isSymbolicLink() ? "link" : "special";
}

export function kind(path: string): string {
  return JSON.stringify(kindOf(fs.statSync(path)));
}

export function list(folder: string): string {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  return JSON.stringify(entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) })));
}

export function read(file: string, maxBytes: number): Uint8Array {
  if (fs.statSync(file).size > maxBytes) throw Object.assign(new Error("file too large"), { code: "EFBIG" });
  return fs.readFileSync(file);
}

export function replace(path: string, bytes: Uint8Array): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  if (!old?.isFile()) {
    fs.writeFileSync(path, bytes);
    return;
  }
  if ((old.mode & WRITE_BITS) === 0) throw new Error("it is read-only");
  const file = fs.realpathSync.native(path);
  const temporary = join(dirname(file), `.${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(temporary, bytes, { flag: "wx", mode: 0o600, flush: true });
    // Only root may give a file away, and root in a container is who has to.
    if (process.getuid?.() === 0) fs.chownSync(temporary, old.uid, old.gid);
    fs.chmodSync(temporary, old.mode & MODE_BITS);
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

export function makeTemporaryFolder(): string {
  return fs.mkdtempSync(join(tmpdir(), "driftlens-"));
}

export function removeFolder(folder: string): void {
  fs.rmSync(folder, { recursive: true });
}

export function runProgram(json: string, seconds: number, maxBuffer: number) {
  const program = JSON.parse(json) as { name: string; arguments: string[]; input: string };
  const options = { input: program.input, timeout: seconds * 1000, killSignal: "SIGKILL", maxBuffer } as const;
  const { error, status, stdout, stderr } = spawnSync(program.name, program.arguments, options);
  // A program that ends without reading says why on its standard error.
  if (error && (error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  return { succeeded: status === 0, stdout, stderr: stderr.toString() };
}
