import { type FrameLocator, type Locator, type Page, expect } from "@playwright/test";

import { Pane } from "../support/playground.ts";

/** One `<drift-lens>` of a page. */
export class Embed {
  readonly iframe: Locator;
  readonly inside: FrameLocator;
  readonly rules: Pane;
  readonly manifest: Pane;
  readonly combined: Locator;

  constructor(page: Page, index = 0) {
    this.iframe = page.locator("drift-lens").nth(index).locator("iframe");
    this.inside = this.iframe.contentFrame();
    this.rules = new Pane(this.inside.getByRole("region", { name: "Ignore rules", exact: true }));
    this.manifest = new Pane(this.inside.getByRole("region", { name: "Manifest", exact: true }));
    this.combined = this.inside.locator(".combined td");
  }

  /** Waits until the frame is as high as its content, and gives that height. */
  async fittedHeight(): Promise<number> {
    const gap = () => this.inside.locator("body").evaluate((body) => Math.abs(body.scrollHeight - innerHeight));
    await expect.poll(gap).toBeLessThanOrEqual(1);
    return this.iframe.evaluate((frame) => frame.clientHeight);
  }
}
