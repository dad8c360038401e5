/** Real Hugo sites, set up as the manual says. `cargo xtask ci hugo` runs this. */
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { test as base, expect } from "../support/test.ts";
import { Embed } from "./embed.ts";
import { startHost } from "./host.ts";

const SECTION = /## Hugo\n([^]*?)\n## /.exec(readFileSync("docs/embedding.md", "utf8"))?.[1] ?? "";
const [SCRIPT_HOOK, IFRAME_HOOK] = Array.from(SECTION.matchAll(/```html\n([^]*?)```/g), (match) => match[1]);

interface Setup {
  guessSyntax?: boolean;
  hook?: string | undefined;
  withoutScript?: boolean;
}

/** `open` builds the site in one way, and goes to it. */
const test = base.extend<{ open: (setup: Setup) => Promise<void> }>({
  open: async ({ page, site }, use) => {
    const host = await startHost();
    await use(async ({ guessSyntax, hook, withoutScript }) => {
      const source = test.info().outputPath("site");
      cpSync("tests/browser/shipping/hugo", source, { recursive: true });
      if (hook) {
        const hooks = join(source, "layouts/_default/_markup");
        mkdirSync(hooks, { recursive: true });
        writeFileSync(
          join(hooks, "render-codeblock-driftlens.html"),
          hook.replace("https://example.com/driftlens/", site.url),
        );
      }
      const env = {
        ...process.env,
        HUGO_PARAMS_SCRIPT: withoutScript ? "" : `${site.url}embed.js`,
        HUGO_MARKUP_HIGHLIGHT_GUESSSYNTAX: String(guessSyntax ?? false),
      };
      execFileSync("hugo", ["--source", source, "--destination", host.folder], { env, stdio: "pipe" });
      await page.goto(host.url);
    });
    host.close();
  },
});

test("the script alone upgrades Hugo's own blocks", async ({ page, open }) => {
  await open({});
  await expect(new Embed(page).combined).toContainText(["erased", "kept"]);
  await expect(new Embed(page).rules.content).toContainText("2 <= n <= 20 & “more”");
  await expect(page.locator("code.language-driftlens")).toBeHidden();
});

test("guessSyntax takes the language away", async ({ page, open }) => {
  await open({ guessSyntax: true });
  await expect(page.locator("code.language-fallback")).toContainText("/spec/replicas");
  await expect(page.locator("drift-lens")).toHaveCount(0);
});

test("the manual's hook brings it back, with the block's options", async ({ page, open }) => {
  await open({ guessSyntax: true, hook: SCRIPT_HOOK });
  const embed = new Embed(page);
  await expect(embed.combined).toContainText(["erased", "kept"]);
  await expect(embed.rules.content).toContainText("2 <= n <= 20 & “more”");
  await expect(embed.manifest.root).toBeHidden();
});

test("the manual's other hook needs no script", async ({ page, open }) => {
  await open({ hook: IFRAME_HOOK, withoutScript: true });
  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".combined td")).toContainText(["erased", "kept"]);
  await expect(frame.getByRole("textbox", { name: "Rules" })).toContainText("2 <= n <= 20 & “more”");
});
