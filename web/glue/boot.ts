import type { AppModule } from "./ahead.ts";
import { showEditors } from "./early.ts";
import { inlined } from "./inlined.ts";
import { NEEDS_SERVER, NO_WEBASSEMBLY, failure, runsWebAssembly, show } from "./obstacles.ts";
import { isSingleFile } from "./offline.ts";
import { restoreTheme } from "./theme.ts";
import { unpackWorker } from "./worker.ts";

/** The app's module in the single file, where it is a classic script. */
declare const driftlensApp: AppModule;

/** Starts the Leptos app, or says in its place why it cannot start. */
export async function boot(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const theme = query.get("theme");
  // An embed never reads storage. Its theme is set this early so that it does not flash in the other one.
  if (!query.has("embed")) restoreTheme();
  else if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
  try {
    if (!runsWebAssembly()) show(NO_WEBASSEMBLY);
    else if (isSingleFile()) await startFromFile();
    else if (location.protocol === "file:") show(NEEDS_SERVER);
    else await startFromSite(!location.hash && !query.has("embed"));
  } catch (error) {
    show(failure(error));
  }
}

async function startFromSite(showsOwnWork: boolean): Promise<void> {
  if (!globalThis.driftlensAhead) throw new Error("one of its scripts did not arrive");
  const [[module, wasm]] = await Promise.all([globalThis.driftlensAhead.app, showsOwnWork && showEditors()]);
  await module.default({ module_or_path: wasm });
}

async function startFromFile(): Promise<void> {
  const [wasm] = await Promise.all([inlined("app-wasm"), unpackWorker()]);
  await driftlensApp.default({ module_or_path: wasm });
}
