/** The browser and the site that all parts of the benchmark share, and ways to measure in them. */
import { setTimeout as sleep } from "node:timers/promises";

import { type Page, chromium } from "@playwright/test";

import { findChromium } from "../browser/support/chromium.ts";
import { Playground } from "../browser/support/playground.ts";
import { serve } from "../browser/support/server.ts";
import { installProbe } from "./probe.ts";

export interface Scenario {
  rules: string;
  live: string;
  desired: string;
}

/** What was measured, its value and unit, and what it should stay under. */
export type Figure = [what: string, value: number, unit: string, limit: number | null];

/** Long enough for the page to save and to look for fixes. */
export const PAUSE_MS = 600;

const browser = await chromium.launch({ executablePath: findChromium() });
const site = await serve();

export async function close(): Promise<void> {
  await browser.close();
  site.close();
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
}

/** The median of each number that a run gives, by its name. */
export async function medians<Name extends string>(
  count: number,
  run: () => Promise<Record<Name, number>>,
): Promise<(name: Name) => number> {
  const runs: Record<Name, number>[] = [];
  while (runs.length < count) runs.push(await run());
  return (name) => {
    const values = runs.map((numbers) => numbers[name]);
    return percentile(values, 0.5);
  };
}

/** Works in a new profile, with nothing cached or stored. */
export async function inNewPage<T>(work: (playground: Playground) => Promise<T>, url = site.url): Promise<T> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(installProbe);
  try {
    return await work(new Playground(page, url));
  } finally {
    await page.close();
  }
}

export async function timeToResult(page: Page, act: () => Promise<void>): Promise<number> {
  const pending = await page.evaluateHandle(() => ({ result: probe.nextResult() }));
  await act();
  return pending.evaluate(({ result }) => result);
}

/** Opens the page, and then a scenario as a file. */
export async function load({ rules, page, url }: Playground, scenario: object): Promise<void> {
  await page.goto(url);
  await page.locator('.view[aria-busy="false"]').waitFor();
  await timeToResult(page, () => rules.openFile("scenario.json", Buffer.from(JSON.stringify(scenario))));
  await sleep(2 * PAUSE_MS);
}
