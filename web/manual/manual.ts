/** The manual's script. It runs before the page is drawn, so that the other theme never flashes. */
import { restoreTheme, toggleTheme } from "../glue/theme.ts";

restoreTheme();

addEventListener("DOMContentLoaded", () => {
  document.getElementById("page-theme")?.addEventListener("click", toggleTheme);
  const contents = document.getElementById("page-contents");
  // On a narrow screen the contents cover the text, and a link to a section loads no new page.
  contents?.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement) contents.togglePopover(false);
  });
});
