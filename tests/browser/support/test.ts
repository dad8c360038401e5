import { test as base, expect } from "@playwright/test";

import { Playground } from "./playground.ts";
import { type Site, serve } from "./server.ts";

export { expect };

/**
 * Gives each test a `playground` that is not open yet. Every test also fails on an uncaught error, a violation of the
 * content security policy, or a request for anything but the site's own files.
 */
export const test = base.extend<{ playground: Playground }, { site: Site }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const site = await serve();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  playground: async ({ page, context, site }, use) => {
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      if (/Content.Security.Policy|panicked/i.test(message.text())) problems.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(site.url) || /\?(?!embed)/.test(url) || request.method() !== "GET")
        problems.push(`request: ${url}`);
    });
    await use(new Playground(page, site.url));
    expect(problems).toEqual([]);
  },
});
