/** The recent scenarios. A tab only ever overwrites a version that it has seen. */
import { delMany, promisifyRequest } from "idb-keyval";

import { ABOUT_PREFIX, type About, aboutKey, newId, workKey } from "./about.ts";
import { scenarioOfEntry, setScenarioOfEntry } from "./address.ts";
import { loadRecord, loadRecords, openStore } from "./storage.ts";

/** The other side of `RecentScenario` in web/src/logic/saved.rs. */
interface Listed {
  id: string;
  name: string;
  title: string;
  changed: string;
}

/** The revision of each scenario that this tab has loaded or saved last. */
const seen = new Map<string, number>();

/** What the editors showed before the app started. The app must start from the same, whatever is stored by then. */
let shownEarly: { id: string; json: string | undefined } | undefined;

const parse = (json: string | undefined): About | undefined => (json ? (JSON.parse(json) as About) : undefined);

async function lastChangedFirst(): Promise<About[]> {
  const all = (await loadRecords(ABOUT_PREFIX)).flatMap((json) => parse(json) ?? []);
  return all.sort((left, right) => right.savedAt - left.savedAt);
}

/** The list as JSON. */
export async function listScenarios(): Promise<string> {
  const listed = (await lastChangedFirst()).map(({ id, name, title, savedAt }): Listed => {
    const changed = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return { id, name, title, changed };
  });
  return JSON.stringify(listed);
}

/** A scenario's work as JSON, if it is stored. */
export async function loadScenario(id: string): Promise<string | undefined> {
  const early = shownEarly;
  shownEarly = undefined;
  if (early?.id === id) return early.json;
  // The revision is read first. If another tab saves in between, this one makes a copy, and overwrites nothing.
  const about = parse(await loadRecord(aboutKey(id)));
  if (about) seen.set(id, about.revision);
  return loadRecord(workKey(id));
}

/** The work that the page opens on where the address names nothing else: this tab's, or else the last changed. */
export async function loadOwnWork(): Promise<string | undefined> {
  const id = scenarioOfEntry() ?? (await lastChangedFirst())[0]?.id ?? newId();
  setScenarioOfEntry(id);
  shownEarly = { id, json: await loadScenario(id) };
  return shownEarly.json;
}

export async function isChangedElsewhere(id: string): Promise<boolean> {
  const about = parse(await loadRecord(aboutKey(id)));
  return about !== undefined && about.revision !== seen.get(id);
}

/** Reads a scenario's entry and writes in one transaction, so that no other tab comes in between. */
async function change(id: string, write: (records: IDBObjectStore, stored: About | undefined) => void): Promise<void> {
  const use = await openStore();
  await use("readwrite", (records) => {
    const request = records.get(aboutKey(id)) as IDBRequest<string | undefined>;
    request.onsuccess = () => {
      write(records, parse(request.result));
    };
    return promisifyRequest(records.transaction);
  });
}

/** Saves a scenario's work, and gives its id. That is a new one if another tab has saved under the old. */
export async function saveScenario(id: string, title: string, json: string): Promise<string> {
  const about: About = { id, name: "", title, savedAt: Date.now(), revision: 1 };
  await change(id, (records, stored) => {
    if (stored && stored.revision === seen.get(id)) {
      about.name = stored.name;
      about.revision = stored.revision + 1;
    } else if (stored) {
      about.id = newId();
      about.name = `${stored.name || title} (copy)`.trim();
    }
    records.put(JSON.stringify(about), aboutKey(about.id));
    records.put(json, workKey(about.id));
  });
  seen.set(about.id, about.revision);
  return about.id;
}

export async function renameScenario(id: string, name: string): Promise<void> {
  await change(id, (records, stored) => {
    if (stored) records.put(JSON.stringify({ ...stored, name }), aboutKey(id));
  });
}

export async function deleteScenario(id: string): Promise<void> {
  await delMany([aboutKey(id), workKey(id)], await openStore());
}
