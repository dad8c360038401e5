import { inlined } from "./inlined.ts";
import { meta } from "./meta.ts";

/** The single file's worker. A page from disk can fetch nothing, so the script is a Blob and gets its wasm by message. */
let unpacked: { script: string; wasm: ArrayBuffer } | undefined;

/** Makes the single file's worker ready for {@link startWorker}. */
export async function unpackWorker(): Promise<void> {
  const [script, wasm] = await Promise.all([inlined("worker-script"), inlined("worker-wasm")]);
  unpacked = { script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })), wasm };
}

/** Starts the engine's worker, or takes the one that ahead.ts has started. A message that is not bytes arrives as none. */
export function startWorker(onMessage: (bytes: Uint8Array) => void, onError: () => void): Worker {
  const listener = (event: Event): void => {
    event.preventDefault();
    if (event instanceof MessageEvent) onMessage(event.data instanceof Uint8Array ? event.data : new Uint8Array());
    else onError();
  };
  const ahead = globalThis.driftlensAhead;
  const { worker, events } = ahead?.worker ?? {
    worker: ahead?.newWorker() ?? new Worker(unpacked?.script ?? meta("driftlens-worker").content),
    events: [],
  };
  if (ahead) ahead.worker = undefined;
  if (unpacked) worker.postMessage(unpacked.wasm);
  worker.onmessage = worker.onerror = listener;
  queueMicrotask(() => {
    events.forEach(listener);
  });
  return worker;
}
