/** Gives each `driftlens` code block a `<drift-lens>`. The block stays where it is, since a framework may own it. */
import { DriftLens } from "./element.ts";

/** As MkDocs marks a custom fence, and as Hugo, Docusaurus and most others mark a language. */
const MARKED = "pre.driftlens, .language-driftlens, pre[data-language=driftlens]";
/** What generators put around a block, with its title and its buttons. */
const WRAPPERS = "pre, .highlight, .language-driftlens";

/** By this attribute Docusaurus tells whether React has taken over the page. */
const HYDRATED = "data-has-hydrated";

const lenses = new Map<Element, DriftLens>();

function outermost(element: Element): Element {
  const wrapper = element.parentElement?.closest(WRAPPERS);
  return wrapper ? outermost(wrapper) : element;
}

function scan(): void {
  // An element that React does not expect would make it draw the whole page again.
  if (document.documentElement.getAttribute(HYDRATED) === "false") return;
  for (const [block, lens] of lenses) {
    if (block.isConnected && lens.isConnected) continue;
    lens.remove();
    lenses.delete(block);
  }
  for (const block of Array.from(document.querySelectorAll(MARKED), outermost)) {
    if (lenses.has(block) || block.closest("drift-lens")) continue;
    const lens = Object.assign(new DriftLens(), { block });
    lenses.set(block, lens);
    block.after(lens);
  }
}

/** Upgrades the blocks that are there, and those that come later, as after a navigation without a reload. */
export function upgradeBlocks(): void {
  const styles = new CSSStyleSheet();
  styles.replaceSync("@media screen { [data-driftlens-live] { display: none !important } }");
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];
  scan();
  new MutationObserver(scan).observe(document.documentElement, {
    childList: true,
    subtree: true,
    attributeFilter: [HYDRATED],
  });
}
