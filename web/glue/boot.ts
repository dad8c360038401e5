import { type AppModule, downloads } from "./downloads.ts";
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
    else if (downloads) await startFromSite(downloads, !location.hash && !query.has("embed"));
    else show(NEEDS_SERVER);
  } catch (error) {
    show(failure(error));
  }
}

async function startFromSite(parts: Promise<[AppModule, Response]>, showsOwnWork: boolean): Promise<void> {
  const [[module, response]] = await Promise.all([parts, showsOwnWork && showEditors()]);
  await module.default({ module_or_path: response });
}

async function startFromFile(): Promise<void> {
  const [wasm] = await Promise.all([inlined("app-wasm"), unpackWorker()]);
  await driftlensApp.default({ module_or_path: wasm });
}
