/** What the Leptos app calls, as the global `driftlensGlue`. web/src/glue.rs declares the other side. */
import { boot } from "./boot.ts";

export { newId } from "./about.ts";
export { address, pushEntry, scenarioOfEntry, setScenarioOfEntry } from "./address.ts";
export { copyText } from "./clipboard.ts";
export { endSplash } from "./early.ts";
export { Editor } from "./editor/editor.ts";
export { download, fetchFile, readText } from "./files.ts";
export { droppedFolder, pickedFolder } from "./folder.ts";
export { listenToHost, postToHost } from "./host.ts";
export { closeMenus } from "./menus.ts";
export { bundledCourse, downloadOffline, isSingleFile, offersOffline } from "./offline.ts";
export {
  deleteScenario,
  isChangedElsewhere,
  listScenarios,
  loadScenario,
  renameScenario,
  saveScenario,
} from "./recent.ts";
export { loadRecord, saveRecord } from "./storage.ts";
export { tellOtherTabs, updateRecord, watchOtherTabs } from "./tabs.ts";
export { showTheme, toggleTheme } from "./theme.ts";
export { startWorker } from "./worker.ts";

void boot();
