import { meta } from "./meta.ts";

/** Starts the engine's worker. This is the only place that knows where its script comes from. */
export function startWorker(): Worker {
  return new Worker(meta("driftlens-worker").content);
}
