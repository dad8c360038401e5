import { createStore, get, set } from "idb-keyval";

const store = createStore("driftlens", "work");
const KEY = "current";

/** The JSON that was saved last, if any. */
export async function loadWork(): Promise<string | undefined> {
  return get<string>(KEY, store);
}

/** Resolves once the JSON is stored. */
export async function saveWork(json: string): Promise<void> {
  await set(KEY, json, store);
}
