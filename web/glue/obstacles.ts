/** What keeps the page from starting, in words that tell the user what to do about it. */

/** The eight bytes of a module with nothing in it. */
const EMPTY_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

/** A heading, then paragraphs. */
type Obstacle = [string, ...string[]];

export const NO_WEBASSEMBLY: Obstacle = [
  "WebAssembly is blocked in this browser",
  "Driftlens does all its work in your browser, with WebAssembly, and cannot run without it.",
  "The usual causes are a company policy, Edge's enhanced security and Safari's Lockdown Mode. " +
    "Allow this site there, or try another browser.",
  "If you run this site: its content security policy needs 'wasm-unsafe-eval' in script-src.",
];

export const NEEDS_SERVER: Obstacle = [
  "This copy of Driftlens needs a web server",
  "To work from disk, open driftlens-offline.html, which is in the same folder.",
];

/** For a start that failed although WebAssembly runs. */
export function failure(error: unknown): Obstacle {
  const advice =
    "Reload the page. If that does not help, a proxy may be holding back .wasm files, or the browser is old.";
  return ["Driftlens could not start", advice, String(error)];
}

/** A policy can remove WebAssembly, or leave it there and refuse to compile. */
export function runsWebAssembly(): boolean {
  try {
    return new WebAssembly.Module(EMPTY_MODULE) instanceof WebAssembly.Module;
  } catch {
    return false;
  }
}

/** Says it in place of the loading message. Editors that work already stay, with what was typed in them. */
export function show(obstacle: Obstacle): void {
  const alert = Object.assign(document.createElement("main"), { className: "splash" });
  const message = Object.assign(document.createElement("div"), { role: "alert" });
  Object.assign(message.style, { maxWidth: "36rem", display: "grid", gap: "0.75rem", textAlign: "start" });
  for (const [index, textContent] of obstacle.entries()) {
    message.append(Object.assign(document.createElement(index === 0 ? "h1" : "p"), { textContent }));
  }
  alert.append(message);
  const splash = document.getElementById("splash");
  const editors = splash?.querySelector(".view");
  if (editors) editors.querySelector(".intro")?.replaceWith(message);
  else splash?.replaceWith(alert);
}
