/** Asks for the site's WebAssembly. It is imported first, so the download runs while CodeMirror starts up. */
import { meta } from "./meta.ts";
import { isSingleFile } from "./offline.ts";
import { startWorkerAhead } from "./worker.ts";

export interface AppModule {
  default(options: { module_or_path: Response | ArrayBuffer }): Promise<unknown>;
}

async function download(): Promise<[AppModule, Response]> {
  const app = meta("driftlens-app");
  startWorkerAhead();
  const module = import(new URL(app.content, document.baseURI).href) as Promise<AppModule>;
  return Promise.all([module, fetch(app.dataset.wasm ?? "")]);
}

/** The app's module and its WebAssembly. A page from disk can fetch neither. */
export const downloads =
  isSingleFile() || location.protocol === "file:" || !("WebAssembly" in globalThis) ? undefined : download();
