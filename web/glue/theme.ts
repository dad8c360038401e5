const KEY = "driftlens-theme";
const root = document.documentElement;

/** Applies the theme that was chosen on an earlier visit. Without one the page follows the system. */
export function restoreTheme(): void {
  try {
    const theme = localStorage.getItem(KEY);
    if (theme) root.dataset.theme = theme;
  } catch {
    // Storage is blocked, so nothing was chosen.
  }
}

/** Switches between light and dark. Back at the system's theme, the page follows the system again. */
export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (theme === system) delete root.dataset.theme;
  else root.dataset.theme = theme;
  try {
    if (theme === system) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, theme);
  } catch {
    // Storage is blocked, so the choice lasts until the page is closed.
  }
}

/** Shows `light` or `dark`, or else the system's theme, and remembers nothing. */
export function showTheme(theme: string): void {
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
  else delete root.dataset.theme;
}
