/** The page's part of `cargo xtask bench`. Takes two scenario files, and the file that its figures go to. */
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { type Locator, type Page, chromium } from "@playwright/test";

import { findChromium } from "../browser/support/chromium.ts";
import { Pane, Playground } from "../browser/support/playground.ts";
import { serve } from "../browser/support/server.ts";
import { serveSlowly } from "./network.ts";
import { installProbe } from "./probe.ts";

interface Scenario {
  rules: string;
  live: string;
  desired: string;
}

/** What was measured, its value and unit, and what it should stay under. */
type Figure = [string, number, string, number | null];

const RUNS = 5;
const KEYSTROKES = 100;
/** A quick typist's pace. After every tenth key comes a pause, in which the page saves and looks for fixes. */
const [KEY_GAP_MS, PAUSE_MS] = [120, 600];

const browser = await chromium.launch({ executablePath: findChromium() });
const site = await serve();

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
}

/** Works in a new profile, with nothing cached or stored. */
async function inNewPage<T>(work: (playground: Playground) => Promise<T>, url = site.url): Promise<T> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(installProbe);
  try {
    return await work(new Playground(page, url));
  } finally {
    await page.close();
  }
}

/** The median of each number that a run gives. */
async function medians(run: () => Promise<number[]>): Promise<(index: number) => number> {
  const runs: number[][] = [];
  while (runs.length < RUNS) runs.push(await run());
  return (index) =>
    percentile(
      runs.map((numbers) => numbers[index] ?? NaN),
      0.5,
    );
}

async function timeToResult(page: Page, act: () => Promise<void>): Promise<number> {
  const pending = await page.evaluateHandle(() => ({ result: probe.nextResult() }));
  await act();
  return pending.evaluate(({ result }) => result);
}

async function load({ rules, page }: Playground, scenario: object): Promise<void> {
  await page.goto(site.url);
  await page.locator('.view[aria-busy="false"]').waitFor();
  await timeToResult(page, () => rules.openFile("scenario.json", Buffer.from(JSON.stringify(scenario))));
  await sleep(2 * PAUSE_MS);
}

/** Takes the last letter off the last rule and types it again, so that marks go and come with each key. */
async function type({ rules, page }: Playground): Promise<{ p95: number; echo: number; longTasks: number[] }> {
  await rules.content.press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");
  const lastLine = await rules.root.locator(".cm-line", { hasText: /\S/ }).last().innerText();
  const letter = /(\S)\s*erased \d+ fields?$/.exec(lastLine)?.[1] ?? "e";
  await sleep(PAUSE_MS);
  await page.evaluate(() => (probe.longTasks.length = 0));
  const times = [];
  for (let key = 1; key <= KEYSTROKES; key++) {
    times.push(await timeToResult(page, () => page.keyboard.press(key % 2 === 1 ? "Backspace" : letter)));
    await sleep(key % 10 === 0 ? PAUSE_MS : KEY_GAP_MS);
  }
  const { echoes, longTasks } = await page.evaluate(() => ({ echoes: probe.echoes, longTasks: probe.longTasks }));
  return { p95: percentile(times, 0.95), echo: percentile(echoes.slice(-KEYSTROKES), 0.95), longTasks };
}

async function keystrokes(large: Scenario): Promise<Figure[]> {
  const opening = await inNewPage(async (playground) => {
    await playground.open();
    await sleep(2 * PAUSE_MS);
    return type(playground);
  });
  const { p95, longTasks } = await inNewPage(async (playground) => {
    await load(playground, large);
    return type(playground);
  });
  return [
    ["Keystroke to marks, opening example, p95", opening.p95, "ms", 16],
    ["Of that, until the key's own letter is drawn, p95", opening.echo, "ms", null],
    ["Keystroke to marks, LARGE with 20 strings, p95", p95, "ms", 100],
    ["Main-thread tasks over 50 ms meanwhile", longTasks.length, "", 1],
  ];
}

async function paste(large: Scenario): Promise<Figure[]> {
  const median = await medians(() =>
    inNewPage(async (playground) => {
      await load(playground, { ...large, live: "" });
      return [await timeToResult(playground.page, () => playground.manifest.paste(large.live))];
    }),
  );
  return [["First result after pasting LARGE", median(0), "ms", 500]];
}

/** The time between frames while the list moves by a row or two in each. */
function frameGaps(list: Locator): Promise<number[]> {
  return list.evaluate(async (element) => {
    const frame = (): Promise<number> => new Promise(requestAnimationFrame);
    const gaps = [];
    element.scrollIntoView();
    for (let last = await frame(); gaps.length < 120;) {
      element.scrollTop += 100;
      const now = await frame();
      gaps.push(now - last);
      last = now;
    }
    if (element.scrollTop === 0) throw new Error("the list does not scroll");
    return gaps;
  });
}

/** Pastes each text into the pane of that name, all in one task. The time starts with the texts already in the page. */
async function timeToPaste(page: Page, texts: Record<string, string>): Promise<number> {
  const pastes = [];
  for (const [name, text] of Object.entries(texts)) {
    pastes.push({ editor: await new Pane(page.getByRole("region", { name })).content.elementHandle(), text });
  }
  return page.evaluate((pastes) => {
    // An event has the time at which it is made, so all are made before the first is sent.
    const events = pastes.map(({ editor, text }) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const options = { clipboardData, bubbles: true, cancelable: true, composed: true };
      return { editor, event: new ClipboardEvent("paste", options) };
    });
    const result = probe.nextResult();
    for (const { editor, event } of events) editor.dispatchEvent(event);
    return result;
  }, pastes);
}

/** Live, which is the larger, is pasted after desired or along with it. Gives the numbers of {@link verdict}'s figures. */
function compare({ rules, live, desired }: Scenario, order: "in turn" | "at once"): Promise<number[]> {
  return inNewPage(async (playground) => {
    const { page } = playground;
    const region = (name: string): Locator => page.getByRole("region", { name });
    const [inGit, inCluster] = [{ "Desired, in Git": desired }, { "Live, in the cluster": live }];
    await load(playground, { version: 1, rules });
    await playground.tab("Is it in sync?").click();
    await playground.settled();
    if (order === "in turn") {
      await timeToPaste(page, inGit);
      await sleep(4 * PAUSE_MS);
    }
    await page.evaluate(() => {
      probe.progress.clear();
    });
    const time = await timeToPaste(page, order === "in turn" ? inCluster : { ...inGit, ...inCluster });
    if (!(await region("Verdict").innerText()).includes("100 of 1000")) throw new Error("the verdict is wrong");
    const shown = await page.evaluate(() => [probe.verdict, probe.progress.size]);
    await sleep(3 * PAUSE_MS);
    return [...shown, time, percentile(await frameGaps(region("Resources").locator(".rows")), 0.95)];
  });
}

async function verdict(pairs: Scenario): Promise<Figure[]> {
  // As kubectl and Argo CD's web UI show them, unless asked for more.
  const live = pairs.live.replaceAll(/^ {2}managedFields:\n( {2}[ -].*\n)+/gm, "");
  const plain = await medians(() => compare({ ...pairs, live }, "in turn"));
  const whole = await medians(() => compare(pairs, "in turn"));
  const atOnce = await medians(() => compare(pairs, "at once"));
  return [
    ["Verdict for 1000 pairs", plain(0), "ms", 1500],
    ["Verdict for 1000 pairs with managedFields", whole(0), "ms", 1500],
    ["Steps of progress shown meanwhile", whole(1), "", null],
    ["Until their findings have come too", whole(2), "ms", null],
    ["Time between frames while their list scrolls, p95", whole(3), "ms", 20],
    ["Verdict for 1000 pairs with managedFields, both pasted at once", atOnce(0), "ms", 1500],
  ];
}

async function coldLoad(): Promise<Figure[]> {
  const median = await medians(async () => {
    const slow = await serveSlowly();
    const { editor, result } = await inNewPage(async ({ page, url }) => {
      // A new profile keeps both cores busy for a moment, which is no part of a load.
      await sleep(2 * PAUSE_MS);
      await page.goto(url);
      await page.waitForFunction(() => probe.firsts.result, undefined, { polling: 500 });
      return page.evaluate(() => ({ editor: NaN, result: NaN, ...probe.firsts }));
    }, slow.url);
    slow.close();
    return [editor, result];
  });
  return [
    ["Cold load at 10 Mbit/s and 40 ms: editors work", median(0), "ms", null],
    ["Cold load: first result", median(1), "ms", 1500],
  ];
}

const [largeFile = "", pairsFile = "", figuresFile = ""] = process.argv.slice(2);
const read = (file: string): Scenario => JSON.parse(readFileSync(file, "utf8")) as Scenario;
try {
  const large = read(largeFile);
  const figures = [await keystrokes(large), await paste(large), await verdict(read(pairsFile)), await coldLoad()];
  writeFileSync(figuresFile, JSON.stringify(figures.flat()));
} finally {
  await browser.close();
  site.close();
}
