/** How soon the verdict on a thousand pairs follows a paste, and an edit to one of them. */
import { setTimeout as sleep } from "node:timers/promises";

import type { Locator, Page } from "@playwright/test";

import { Pane, type Playground } from "../browser/support/playground.ts";
import { type Figure, PAUSE_MS, type Scenario, inNewPage, load, medians, percentile, timeToResult } from "./session.ts";

const RUNS = 3;
const EDITS = 6;
const DESIRED = "Desired, in Git";
const LIVE = "Live, in the cluster";

function region(page: Page, name: string): Locator {
  return page.getByRole("region", { name });
}

/** The time that the verdict took, once it is seen to be right. */
async function timeOfVerdict(page: Page, outOfSync: number): Promise<number> {
  const shown = await region(page, "Verdict").innerText();
  if (!new RegExp(`${outOfSync} of 1,?000`).test(shown)) throw new Error(`the verdict is wrong: ${shown}`);
  return page.evaluate(() => probe.verdict);
}

/** Pastes each text into the pane of that name, all in one task. The time starts with the texts already in the page. */
async function timeToPaste(page: Page, texts: Record<string, string>): Promise<number> {
  const pastes = [];
  for (const [name, text] of Object.entries(texts)) {
    pastes.push({ editor: await new Pane(region(page, name)).content.elementHandle(), text });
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

/** Changes a value of the first live resource and changes it back, so that each key flips its status. */
async function timeToEdit(page: Page, live: string): Promise<number> {
  const line = live.split("\n").findIndex((text) => text.endsWith(" value: info")) + 1;
  const root = region(page, LIVE);
  const content = root.locator(".cm-content");
  await content.press("ControlOrMeta+Alt+g");
  const field = root.getByLabel("Go to line");
  await field.fill(String(line));
  await field.press("Enter");
  await field.waitFor({ state: "detached" });
  await content.press("End");
  const times = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    await sleep(PAUSE_MS);
    const isChanged = edit % 2 === 1;
    await timeToResult(page, () => page.keyboard.press(isChanged ? "x" : "Backspace"));
    times.push(await timeOfVerdict(page, isChanged ? 101 : 100));
  }
  return percentile(times, 0.5);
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

async function openVerdict(playground: Playground, rules: string): Promise<void> {
  await load(playground, { version: 1, rules });
  await playground.tab("Is it in sync?").click();
  await playground.settled();
}

export async function verdict({ rules, live, desired }: Scenario): Promise<Figure[]> {
  const inTurn = await medians(RUNS, () =>
    inNewPage(async (playground) => {
      const { page } = playground;
      await openVerdict(playground, rules);
      await timeToPaste(page, { [DESIRED]: desired });
      await sleep(4 * PAUSE_MS);
      const findings = await timeToPaste(page, { [LIVE]: live });
      const paste = await timeOfVerdict(page, 100);
      await sleep(3 * PAUSE_MS);
      const frame = percentile(await frameGaps(region(page, "Resources").locator(".rows")), 0.95);
      return { paste, findings, frame, edit: await timeToEdit(page, live) };
    }),
  );
  const atOnce = await medians(RUNS, () =>
    inNewPage(async (playground) => {
      await openVerdict(playground, rules);
      await timeToPaste(playground.page, { [DESIRED]: desired, [LIVE]: live });
      return { paste: await timeOfVerdict(playground.page, 100) };
    }),
  );
  return [
    ["Verdict after editing one of 1,000 pairs", inTurn("edit"), "ms", 150],
    ["Verdict after pasting 1,000 pairs, both sides at once", atOnce("paste"), "ms", 1000],
    ["Verdict after pasting their live side alone", inTurn("paste"), "ms", 1000],
    ["Until their findings have come too", inTurn("findings"), "ms", null],
    ["Time between frames while their list scrolls, p95", inTurn("frame"), "ms", 20],
  ];
}
