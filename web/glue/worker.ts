import { inlined } from "./inlined.ts";
import { meta } from "./meta.ts";

/** The single file's worker. A page from disk can fetch nothing, so the script is a Blob and gets its wasm by message. */
let unpacked: { script: string; wasm: ArrayBuffer } | undefined;

/** Makes the single file's worker ready for {@link startWorker}. */
export async function unpackWorker(): Promise<void> {
  const [script, wasm] = await Promise.all([inlined("worker-script"), inlined("worker-wasm")]);
  unpacked = { script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })), wasm };
}

/** Starts the engine's worker. This is the only place that knows where its script comes from. */
export function startWorker(): Worker {
  if (!unpacked) return new Worker(meta("driftlens-worker").content);
  const worker = new Worker(unpacked.script);
  worker.postMessage(unpacked.wasm);
  return worker;
}
