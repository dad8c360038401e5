import { inlined } from "./inlined.ts";
import { meta } from "./meta.ts";

/** The single file's worker. A page from disk can fetch nothing, so the script is a Blob and gets its wasm by message. */
let unpacked: { script: string; wasm: ArrayBuffer } | undefined;

/** The worker that loads while the app does, and what it has said so far. */
let ahead: { worker: Worker; events: Event[] } | undefined;

/** Makes the single file's worker ready for {@link startWorker}. */
export async function unpackWorker(): Promise<void> {
  const [script, wasm] = await Promise.all([inlined("worker-script"), inlined("worker-wasm")]);
  unpacked = { script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })), wasm };
}

/** This is the only place that knows where the worker's script comes from. */
function newWorker(listener: (event: Event) => void): Worker {
  const worker = new Worker(unpacked?.script ?? meta("driftlens-worker").content);
  if (unpacked) worker.postMessage(unpacked.wasm);
  worker.onmessage = worker.onerror = listener;
  return worker;
}

/** Starts the worker that the first {@link startWorker} gives. */
export function startWorkerAhead(): void {
  const events: Event[] = [];
  ahead = { worker: newWorker((event) => events.push(event)), events };
}

/** Starts the engine's worker. A message that is not bytes arrives as none. */
export function startWorker(onMessage: (bytes: Uint8Array) => void, onError: () => void): Worker {
  const listener = (event: Event): void => {
    event.preventDefault();
    if (event instanceof MessageEvent) onMessage(event.data instanceof Uint8Array ? event.data : new Uint8Array());
    else onError();
  };
  if (!ahead) return newWorker(listener);
  const { worker, events } = ahead;
  ahead = undefined;
  worker.onmessage = worker.onerror = listener;
  queueMicrotask(() => {
    events.forEach(listener);
  });
  return worker;
}
