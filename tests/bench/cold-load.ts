/** A first visit over a slow link. */
import { setTimeout as sleep } from "node:timers/promises";

import { serveSlowly } from "./network.ts";
import { type Figure, PAUSE_MS, inNewPage, medians } from "./session.ts";

export async function coldLoad(): Promise<Figure[]> {
  const median = await medians(5, async () => {
    const slow = await serveSlowly();
    try {
      return await inNewPage(async ({ page, url }) => {
        // A new profile keeps both cores busy for a moment, which is no part of a load.
        await sleep(2 * PAUSE_MS);
        await page.goto(url);
        await page.waitForFunction(() => probe.firsts.result, undefined, { polling: 500 });
        return page.evaluate(() => ({ editor: NaN, result: NaN, ...probe.firsts }));
      }, slow.url);
    } finally {
      slow.close();
    }
  });
  return [
    ["Cold load at 10 Mbit/s and 40 ms: editors work", median("editor"), "ms", 600],
    ["Cold load: first result", median("result"), "ms", 2200],
  ];
}
