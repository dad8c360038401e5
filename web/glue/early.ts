/**
 * The user's own work in two editors, while the WebAssembly is still on its way. The app takes these editors over,
 * with what was typed, the cursor and the undo history.
 */
import { openEarly } from "./editor/view.ts";
import { loadOwnWork } from "./recent.ts";

interface Texts {
  title?: string;
  rules?: string;
  live?: string;
  desired?: string;
  crds?: string;
  output?: string;
}

/** The opening example, which web/bundle.js puts here. */
declare const OPENING: Texts;

/** The texts of the user's own work. Nothing, if only the app can tell what it would show. */
async function ownWork(): Promise<Texts | undefined> {
  const json = await loadOwnWork();
  if (json === undefined) return OPENING;
  try {
    const { scenario } = JSON.parse(json) as { scenario: Texts & { version: number } };
    const showsLive = Boolean(scenario.live) || !(scenario.desired ?? scenario.crds ?? scenario.output);
    return scenario.version === 1 && showsLive ? scenario : undefined;
  } catch {
    return undefined;
  }
}

/** Puts the editors in the place of the loading message. */
export async function showEditors(): Promise<void> {
  const work = await ownWork();
  const splash = document.getElementById("splash");
  const template = document.querySelector("template");
  if (!work || !splash || !template) return;
  splash.replaceWith(template.content);
  document.querySelector("#splash .intro h2")?.append(work.title ?? "What is erased?");
  for (const host of document.querySelectorAll<HTMLElement>("#splash .editor")) {
    const input = host.dataset.input === "rules" ? "rules" : "live";
    openEarly(host, work[input] ?? "", input === "rules" ? "Rules" : "Manifest");
  }
}

/** Takes away what stood in for the app, once the app has had its turn to take over the editors. */
export function endSplash(): void {
  const splash = document.getElementById("splash");
  if (splash?.querySelector(".editor"))
    setTimeout(() => {
      splash.remove();
    });
  else splash?.remove();
}
