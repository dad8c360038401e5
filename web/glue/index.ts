/** What the Leptos app calls, as the global `driftlensGlue`. web/src/glue.rs declares the other side. */
import { boot } from "./boot.ts";

export { copyText } from "./clipboard.ts";
export { Editor } from "./editor/editor.ts";
export { readText } from "./files.ts";
export { bundledCourse, downloadOffline, isSingleFile, offersOffline } from "./offline.ts";
export { loadWork, saveWork } from "./storage.ts";
export { toggleTheme } from "./theme.ts";
export { startWorker } from "./worker.ts";

void boot();
