/**
 * Takes over what the first release stored. It kept the user's work under `current` and the changes to each link
 * under `link:HASH`. Where IndexedDB failed, it put any record into localStorage, and that one is the newer.
 */
import { type UseStore, keys, promisifyRequest } from "idb-keyval";

import { type About, aboutKey, newId, workKey } from "./about.ts";

const LOCAL_PREFIX = "driftlens:";

const isOldWork = (key: string): boolean => key === "current" || key.startsWith("link:");

/** The old records in localStorage, by their keys without the prefix. */
function readLocalStorage(): Map<string, string> {
  try {
    const entries = Object.entries(localStorage) as [string, string][];
    const own = entries.filter(([key]) => key.startsWith(LOCAL_PREFIX));
    return new Map(own.map(([key, json]) => [key.slice(LOCAL_PREFIX.length), json]));
  } catch {
    return new Map();
  }
}

function titleOf(key: string, json: string): string {
  let title: unknown;
  try {
    title = (JSON.parse(json) as { scenario: { title?: unknown } }).scenario.title;
  } catch {
    // The record is kept all the same. The app says that it cannot be read.
  }
  if (typeof title === "string" && title) return title;
  return key === "current" ? "My work" : "Changes to a link";
}

/** The records that stand for an old one. */
function converted(key: string, json: string): [string, string][] {
  if (!isOldWork(key)) return [[key, json]];
  // The user's own work comes first in the list, so that the page opens on it as before.
  const savedAt = key === "current" ? Date.now() : Date.now() - 1000;
  const about: About = { id: newId(), name: "", title: titleOf(key, json), savedAt, revision: 1 };
  return [
    [aboutKey(about.id), JSON.stringify(about)],
    [workKey(about.id), json],
  ];
}

/** What localStorage has, as it would be stored today. */
export function recordsOfLocalStorage(): Map<string, string> {
  return new Map([...readLocalStorage()].flatMap(([key, json]) => converted(key, json)));
}

/** Moves every old record in one transaction. localStorage gives its own up only once that has succeeded. */
export async function moveOldRecords(store: UseStore): Promise<void> {
  const local = readLocalStorage();
  const oldKeys = (await keys<string>(store)).filter(isOldWork);
  if (local.size === 0 && oldKeys.length === 0) return;
  await store("readwrite", (records) => {
    const put = (key: string, json: string): void => {
      for (const [newKey, value] of converted(key, json)) records.put(value, newKey);
    };
    for (const key of oldKeys) {
      const request = records.get(key) as IDBRequest<string | undefined>;
      request.onsuccess = () => {
        // It is gone if another tab has just moved it.
        if (request.result !== undefined && !local.has(key)) put(key, request.result);
        records.delete(key);
      };
    }
    for (const [key, json] of local) put(key, json);
    return promisifyRequest(records.transaction);
  });
  for (const key of local.keys()) localStorage.removeItem(LOCAL_PREFIX + key);
}
