/**
 * Asks for the site's WebAssembly. It is a small script of its own, so that the download runs while CodeMirror is
 * still arriving and starting up. The single file does not have it.
 */
import { shareModules } from "./lending.ts";
import { meta } from "./meta.ts";

export interface AppModule {
  default(options: { module_or_path: WebAssembly.Module | ArrayBuffer }): Promise<unknown>;
}

interface Ahead {
  app: Promise<[AppModule, WebAssembly.Module]>;
  /** The worker until the app takes it, and what it has said so far. */
  worker: { worker: Worker; events: Event[] } | undefined;
  newWorker: () => Worker;
}

declare global {
  var driftlensAhead: Ahead | undefined;
}

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} came with status ${String(response.status)}`);
  const canStream = response.headers.get("Content-Type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

if (location.protocol !== "file:" && "WebAssembly" in globalThis) {
  const { content, dataset } = meta("driftlens-app");
  const module = import(new URL(content, document.baseURI).href) as Promise<AppModule>;
  const compileApp = () => compile(dataset.wasm ?? "");
  const isLending = new URLSearchParams(location.search).has("lending") && parent !== window;
  const shared = isLending ? shareModules(() => Promise.all([compileApp(), compile("worker_bg.wasm")])) : undefined;
  const newWorker = () => {
    // By this name, the worker's loader knows to wait for the compiled engine.
    const worker = new Worker(meta("driftlens-worker").content, { name: shared ? "lent" : "" });
    shared
      ?.then(([, engine]) => {
        worker.postMessage(engine);
      })
      .catch(() => undefined);
    return worker;
  };
  const app = Promise.all([module, shared?.then(([app]) => app) ?? compileApp()]);
  const ahead: Ahead = { app, worker: undefined, newWorker };
  globalThis.driftlensAhead = ahead;
  // boot.ts says why it failed.
  ahead.app.catch(() => undefined);
  const worker = newWorker();
  const events: Event[] = [];
  worker.onmessage = worker.onerror = (event: Event) => events.push(event);
  ahead.worker = { worker, events };
}
