/** The host page's theme. Each site names its themes differently, so this goes by the colour of the text. */

/** Dark, where the text around an element is light. */
export function themeAt(element: Element): "light" | "dark" {
  const color = getComputedStyle(element).color;
  const [first = 0, second = 0, third = 0] = (color.match(/(?<=[( ])[\d.]+/g) ?? []).map(Number);
  const average = (first + second + third) / 3;
  const lightness = { rg: average / 255, co: average, ok: first }[color.slice(0, 2)] ?? first / 100;
  return lightness > 0.5 ? "dark" : "light";
}

/** Calls back whenever the theme may have changed, until the signal ends it. */
export function watchTheme(changed: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(changed);
  for (const root of [document.documentElement, document.body]) observer.observe(root, { attributes: true });
  signal.addEventListener("abort", () => {
    observer.disconnect();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed, { signal });
  // A site that fades between its themes has its new colours only afterwards.
  document.addEventListener("transitionend", changed, { signal });
}
