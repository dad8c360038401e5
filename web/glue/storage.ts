/** Records in IndexedDB, or in localStorage where that is blocked. One in localStorage is always the newer. */
import { createStore, del, get, set } from "idb-keyval";

const store = createStore("driftlens", "work");
const spareKey = (key: string) => `driftlens:${key}`;

function withSpare<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The JSON that was saved last under a key, if any. */
export async function loadRecord(key: string): Promise<string | undefined> {
  return withSpare((spare) => spare.getItem(spareKey(key))) ?? get<string>(key, store);
}

/** Resolves once the JSON is stored. With none, the record is removed. */
export async function saveRecord(key: string, json: string | undefined): Promise<void> {
  const dropSpare = (spare: Storage) => {
    spare.removeItem(spareKey(key));
  };
  try {
    await (json === undefined ? del(key, store) : set(key, json, store));
    withSpare(dropSpare);
  } catch {
    if (json === undefined) dropSpare(localStorage);
    else localStorage.setItem(spareKey(key), json);
  }
}
