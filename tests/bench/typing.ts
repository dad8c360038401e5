/** How soon marks follow a key, and a paste. */
import { setTimeout as sleep } from "node:timers/promises";

import type { Playground } from "../browser/support/playground.ts";
import { type Figure, PAUSE_MS, type Scenario, inNewPage, load, medians, percentile, timeToResult } from "./session.ts";

const KEYSTROKES = 100;
/** A quick typist's pace. After every tenth key comes a pause. */
const KEY_GAP_MS = 120;

/**
 * Takes the last letter off the last rule and types it again, so that marks go and come with each key. `timed` presses
 * one key, and gives its time.
 */
async function type({ rules, page }: Playground, timed: (key: string) => Promise<number>): Promise<number> {
  await rules.content.press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");
  const lastLine = await rules.root.locator(".cm-line", { hasText: /\S/ }).last().innerText();
  const letter = /(\S)\s*(erased \d+ fields?)?$/.exec(lastLine)?.[1] ?? "e";
  await sleep(PAUSE_MS);
  await page.evaluate(() => (probe.longTasks.length = 0));
  const times = [];
  for (let key = 1; key <= KEYSTROKES; key++) {
    times.push(await timed(key % 2 === 1 ? "Backspace" : letter));
    await sleep(key % 10 === 0 ? PAUSE_MS : KEY_GAP_MS);
  }
  return percentile(times, 0.95);
}

function untilMarks(playground: Playground): Promise<number> {
  const { page } = playground;
  return type(playground, (key) => timeToResult(page, () => page.keyboard.press(key)));
}

/** The WebAssembly never comes, so the editors that stand in for the app stay alone. */
async function withNoEngine(playground: Playground): Promise<number> {
  const { page } = playground;
  await page.route(/\.wasm$/, () => undefined);
  await page.goto(playground.url);
  await sleep(2 * PAUSE_MS);
  return type(playground, async (key) => {
    const pending = await page.evaluateHandle(() => ({ echo: probe.nextEcho() }));
    await page.keyboard.press(key);
    return pending.evaluate(({ echo }) => echo);
  });
}

export async function keystrokes(large: Scenario): Promise<Figure[]> {
  const alone = await inNewPage(withNoEngine);
  const opening = await inNewPage(async (playground) => {
    await playground.open();
    await sleep(2 * PAUSE_MS);
    return untilMarks(playground);
  });
  const { time, longTasks } = await inNewPage(async (playground) => {
    await load(playground, large);
    const time = await untilMarks(playground);
    return { time, longTasks: await playground.page.evaluate(() => probe.longTasks.length) };
  });
  return [
    ["Keystroke to its letter, opening example with no engine, p95", alone, "ms", null],
    ["Keystroke to marks, opening example, p95", opening, "ms", null],
    ["What the engine adds to a keystroke", opening - alone, "ms", 8],
    ["Keystroke to marks, LARGE with 20 strings, p95", time, "ms", 50],
    ["Main-thread tasks over 50 ms meanwhile", longTasks, "", 1],
  ];
}

export async function paste(large: Scenario): Promise<Figure[]> {
  const median = await medians(3, () =>
    inNewPage(async (playground) => {
      await load(playground, { ...large, live: "" });
      return { result: await timeToResult(playground.page, () => playground.manifest.paste(large.live)) };
    }),
  );
  return [["First result after pasting LARGE", median("result"), "ms", 500]];
}
