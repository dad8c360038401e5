/**
 * Records in IndexedDB, each a string under a key.
 *
 * | Key                      | Holds                                         |
 * | ------------------------ | --------------------------------------------- |
 * | `scenario:ID`            | a recent scenario's work                      |
 * | `about:ID`               | its entry in the list: see {@link About}      |
 * | `step:COURSE/STEP:HASH`  | a learner's answer                            |
 * | `progress`, `courses`    | the steps passed, and the courses added       |
 * | `paste-box`              | what was pasted and not opened yet            |
 * | `layout`                 | the sizes of the panes                        |
 */
import { type UseStore, createStore, del, get, promisifyRequest, set } from "idb-keyval";

import { moveOldRecords, recordsOfLocalStorage } from "./migration.ts";

const store = createStore("driftlens", "work");
let moved: Promise<void> | undefined;

/** The store, once it holds what earlier releases have left. An embed never calls this. */
export async function openStore(): Promise<UseStore> {
  // Records that cannot be moved stay where they are, for the next visit.
  moved ??= moveOldRecords(store).catch(() => undefined);
  await moved;
  return store;
}

/** Where IndexedDB is blocked, what the first release has left in localStorage can still be read. */
let stranded: Map<string, string> | undefined;

function strandedRecords(): Map<string, string> {
  return (stranded ??= recordsOfLocalStorage());
}

/** The JSON that was saved last under a key, if any. */
export async function loadRecord(key: string): Promise<string | undefined> {
  try {
    return await get<string>(key, await openStore());
  } catch {
    return strandedRecords().get(key);
  }
}

/** The JSON of every record whose key starts with the prefix. */
export async function loadRecords(prefix: string): Promise<string[]> {
  try {
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const use = await openStore();
    return await use("readonly", (records) => promisifyRequest(records.getAll(range) as IDBRequest<string[]>));
  } catch {
    return [...strandedRecords()].filter(([key]) => key.startsWith(prefix)).map(([, json]) => json);
  }
}

/** Resolves once the JSON is stored. With none, the record is removed. */
export async function saveRecord(key: string, json: string | undefined): Promise<void> {
  const use = await openStore();
  await (json === undefined ? del(key, use) : set(key, json, use));
}
