import { meta } from "./meta.ts";
import { restoreTheme } from "./theme.ts";

interface AppModule {
  default(options: { module_or_path: string | undefined }): Promise<unknown>;
}

/** Starts the Leptos app, or says in its place why it cannot start. */
export async function boot(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const theme = query.get("theme");
  // An embed never reads storage. Its theme is set this early so that it does not flash in the other one.
  if (!query.has("embed")) restoreTheme();
  else if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
  try {
    const app = meta("driftlens-app");
    const module = (await import(new URL(app.content, document.baseURI).href)) as AppModule;
    await module.default({ module_or_path: app.dataset.wasm });
  } catch (error) {
    const splash = document.getElementById("splash");
    if (splash) splash.textContent = `Driftlens could not start. It needs WebAssembly. ${String(error)}`;
  }
}
