import { MAX_TEXT_IN_ADDRESS, address, pageOption } from "./address.ts";
import { arrangeLoan } from "./lending.ts";
import { textOf } from "./text.ts";
import { themeAt, watchTheme } from "./theme.ts";

/** How far from the window an example starts to load. */
const LOAD_MARGIN = "400px";
/** A taller embed scrolls inside its frame. */
const MAX_HEIGHT = 10_000;

// Sheets made by script pass a policy that forbids inline styles.
const styles = new CSSStyleSheet();
styles.replaceSync(`
  :host { display: block }
  :host([hidden]) { display: none }
  iframe { display: block; width: 100%; height: 0; border: 0; border-radius: 12px }
  pre { overflow: auto }
  @media screen { :host([live]) { margin-block: 1em } :host([live]) :is(slot, pre) { display: none } }
  @media print { iframe { display: none } }
`);

/** `<drift-lens>`: shows its fallback until the playground in its frame is up, and then that. */
export class DriftLens extends HTMLElement {
  static observedAttributes = ["src", "panels", "readonly", "theme", "view"];

  /** The code block that this element stands in for. Without one it shows `src`, or else its own text. */
  block?: Element;

  readonly #root = this.attachShadow({ mode: "open" });
  #running?: AbortController;

  connectedCallback(): void {
    this.disconnectedCallback();
    const { signal } = (this.#running = new AbortController());
    this.#root.adoptedStyleSheets = [styles];
    this.#root.replaceChildren(document.createElement("slot"));
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        this.#load(signal).catch((error: unknown) => {
          if (!signal.aborted) this.#add("p", `Driftlens cannot show this example. ${String(error)}`).role = "alert";
        });
      },
      { rootMargin: LOAD_MARGIN },
    );
    observer.observe(this.block ?? this);
    signal.addEventListener("abort", () => {
      observer.disconnect();
    });
  }

  disconnectedCallback(): void {
    this.#running?.abort();
    this.#running = undefined;
    this.#setLive(false);
  }

  attributeChangedCallback(): void {
    if (this.#running) this.connectedCallback();
  }

  #option(name: string): string | undefined {
    const key = `data-${name}`;
    const holder = this.block?.hasAttribute(key) ? this.block : this.block?.querySelector(`[${key}]`);
    return this.getAttribute(name) ?? holder?.getAttribute(key) ?? pageOption(name);
  }

  #theme(): string {
    const chosen = this.#option("theme");
    return chosen === "light" || chosen === "dark" ? chosen : themeAt(this);
  }

  #add(tag: string, textContent: string): HTMLElement {
    return this.#root.appendChild(Object.assign(document.createElement(tag), { textContent }));
  }

  #setLive(live: boolean): void {
    this.toggleAttribute("live", live);
    this.block?.toggleAttribute("data-driftlens-live", live);
  }

  async #text(signal: AbortSignal): Promise<string> {
    const src = this.getAttribute("src");
    if (src === null) return textOf(this.block ?? this);
    const response = await fetch(src, { signal });
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${src}`);
    const text = await response.text();
    if (!this.firstElementChild && !this.textContent.trim()) this.#add("pre", text);
    return text;
  }

  async #load(signal: AbortSignal): Promise<void> {
    const text = await this.#text(signal);
    signal.throwIfAborted();
    let theme = this.#theme();
    let unsent = text.length > MAX_TEXT_IN_ADDRESS;
    const url = address(unsent ? "" : text, theme, (name) => this.#option(name));
    const frame = Object.assign(document.createElement("iframe"), {
      src: url.href,
      title: this.#option("label") ?? "Live example of Argo CD's ignore rules",
      allow: "clipboard-write",
      inert: true,
    });
    const post = (driftlens: "scenario" | "theme", value: string) => {
      frame.contentWindow?.postMessage(JSON.stringify({ driftlens, value }), url.origin);
    };
    const followTheme = () => {
      if (!frame.inert && theme !== this.#theme()) post("theme", (theme = this.#theme()));
    };
    const hear = (event: MessageEvent) => {
      if (event.source !== frame.contentWindow || event.origin !== url.origin) return;
      const { driftlens, value: height } = parse(event.data);
      if (driftlens === "engine") arrangeLoan(frame, url, signal);
      if (driftlens !== "height" || typeof height !== "number") return;
      if (unsent) post("scenario", text);
      unsent = frame.inert = false;
      frame.style.height = `${Math.min(height, MAX_HEIGHT)}px`;
      this.#setLive(true);
      followTheme();
    };
    addEventListener("message", hear, { signal });
    watchTheme(followTheme, signal);
    this.#root.append(frame);
  }
}

function parse(data: unknown): Record<string, unknown> {
  try {
    return { ...(JSON.parse(String(data)) as object) };
  } catch {
    return {};
  }
}
