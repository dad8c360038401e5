/** Records that several tabs change: the lessons' progress, answers and courses. */
import { update } from "idb-keyval";

import { openStore } from "./storage.ts";

let channel: BroadcastChannel | undefined;

/** Calls back with the key of each record that another tab changes. Until then, this tab tells of none either. */
export function watchOtherTabs(onChange: (key: string) => void): void {
  try {
    channel ??= new BroadcastChannel("driftlens-records");
  } catch {
    // A browser that blocks storage can block this too, and then no record is shared.
    return;
  }
  channel.onmessage = ({ data }) => {
    if (typeof data === "string") onChange(data);
  };
}

export function tellOtherTabs(key: string): void {
  channel?.postMessage(key);
}

/** Reads a record and writes it in one transaction, so that no other tab comes in between. Gives the new JSON. */
export async function updateRecord(key: string, change: (json: string | undefined) => string): Promise<string> {
  let written = "";
  await update<string>(key, (json) => (written = change(json)), await openStore());
  tellOtherTabs(key);
  return written;
}
