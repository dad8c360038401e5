/** The embed script: defines `<drift-lens>` and upgrades `driftlens` code blocks. See docs/embedding.md. */
import { upgradeBlocks } from "./blocks.ts";
import { DriftLens } from "./element.ts";

function start(): void {
  // A site that navigates without reloading may run its scripts again.
  if (customElements.get("drift-lens")) return;
  customElements.define("drift-lens", DriftLens);
  upgradeBlocks();
}

// While the page is still being parsed, a block may have only half of its text.
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
