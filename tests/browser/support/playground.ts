import { readFile } from "node:fs/promises";

import { type Locator, type Page, expect } from "@playwright/test";

/** An editor in its card. */
export class Pane {
  readonly content: Locator;
  readonly erased: Locator;
  readonly outcomes: Locator;
  readonly badges: Locator;
  readonly litLines: Locator;

  constructor(readonly root: Locator) {
    this.content = root.getByRole("textbox");
    this.erased = root.locator("del");
    this.outcomes = root.locator(".outcome");
    this.badges = root.locator(".rule-gutter .badge");
    this.litLines = root.locator(".lit-line");
  }

  line(text: string): Locator {
    return this.root.locator(".cm-line", { hasText: text });
  }

  /** Selects everything and pastes over it. */
  async paste(text: string): Promise<void> {
    await this.content.press("ControlOrMeta+a");
    await this.content.evaluate((element, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      element.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }),
      );
    }, text);
  }

  /** Types at the end of the text. */
  async append(text: string): Promise<void> {
    await this.content.press("ControlOrMeta+End");
    await this.root.page().keyboard.type(text);
  }

  async openFile(name: string, buffer: Buffer): Promise<void> {
    const chooser = this.root.page().waitForEvent("filechooser");
    await this.button("Open file").click();
    await (await chooser).setFiles({ name, mimeType: "application/yaml", buffer });
  }

  async dropFiles(...texts: string[]): Promise<void> {
    await this.content.evaluate((element, texts) => {
      const dataTransfer = new DataTransfer();
      for (const text of texts) dataTransfer.items.add(new File([text], "dropped.yaml"));
      element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, composed: true }));
    }, texts);
  }

  button(name: string): Locator {
    return this.root.getByRole("button", { name });
  }
}

/** The page, in the words of its user. */
export class Playground {
  readonly rules: Pane;
  readonly manifest: Pane;
  readonly table: Locator;
  readonly dimmedTable: Locator;
  readonly columns: Locator;
  /** The cells of "All rules together". */
  readonly combined: Locator;
  readonly findings: Locator;
  readonly blindSpots: Locator;
  readonly proposal: Locator;
  readonly dialog: Locator;
  readonly task: Locator;
  readonly alert: Locator;
  readonly toast: Locator;
  readonly footer: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    const region = (name: string) => this.region(name);
    this.rules = new Pane(region("Ignore rules"));
    this.manifest = new Pane(region("Manifest"));
    this.table = region("Truth table");
    this.dimmedTable = this.table.locator(".stale table");
    this.columns = this.table.locator("thead code");
    this.combined = this.table.locator(".combined td");
    this.findings = region("Findings");
    this.blindSpots = region("Blind spots");
    this.proposal = page.getByRole("group", { name: "Proposed rule" });
    this.dialog = page.getByRole("dialog");
    this.task = region("Task");
    this.alert = page.getByRole("alert");
    this.toast = page.locator(".toast");
    this.footer = page.getByRole("contentinfo");
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  /** Opens one of the results' tabs. */
  async showResults(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  /** Presses a button of the header, which on a narrow screen is in a menu. */
  async pressInHeader(name: string): Promise<void> {
    if (!(await this.headerButton(name).isVisible())) await this.headerButton("More").click();
    await this.headerButton(name).click();
  }

  async openExample(title: string): Promise<void> {
    await this.pressInHeader("Examples");
    await this.page.locator("#examples").getByRole("button", { name: title }).click();
    await expect(this.page.getByRole("heading", { name: title })).toBeVisible();
    await this.settled();
  }

  /** Opens the page, with other texts in place of the example's if they are given. */
  async open(texts?: { rules: string; manifest: string }): Promise<void> {
    await this.page.goto(this.url);
    if (texts) {
      await this.manifest.paste(texts.manifest);
      await this.rules.paste(texts.rules);
    }
    await this.settled();
  }

  /** Goes to a query or a fragment of the page's address. */
  async visit(suffix: string): Promise<void> {
    await this.page.goto(this.url + suffix);
  }

  tab(name: string): Locator {
    return this.page.getByRole("navigation", { name: "Views" }).getByText(name);
  }

  /** Opens the Share dialog, and gives the link in it. */
  async share(): Promise<string> {
    await this.headerButton("Share").click();
    return this.dialog.getByRole("textbox", { name: "Link" }).inputValue();
  }

  /** Clicks one of the dialog's Copy buttons, and gives what is then on the clipboard. */
  async copyFromDialog(name: string): Promise<string> {
    const button = this.dialog.getByRole("button", { name });
    await button.click();
    await expect(button).toHaveText("Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Clicks a button, and gives the text of the file that it saves. */
  async download(button: Locator): Promise<string> {
    const download = this.page.waitForEvent("download");
    await button.click();
    return readFile(await (await download).path(), "utf8");
  }

  /** Has these stores throw, as a browser does whose policy forbids them. */
  async block(...stores: ("indexedDB" | "localStorage")[]): Promise<void> {
    await this.page.addInitScript((stores) => {
      const get = () => {
        throw new DOMException("access is denied", "SecurityError");
      };
      for (const store of stores) Object.defineProperty(window, store, { get });
    }, stores);
  }

  /** Waits until the engine has answered for the current text. */
  async settled(): Promise<void> {
    await expect(this.page.locator("body > main .view")).toHaveAttribute("aria-busy", "false");
  }

  async saved(): Promise<void> {
    await expect(this.footer).toContainText("Saved in this browser");
  }

  async reloadOnceSaved(): Promise<void> {
    await this.saved();
    await this.page.reload();
    await this.settled();
  }

  row(rule: number): Locator {
    return this.table.locator(`tr[data-rule="${rule}"]`);
  }

  async addString(text: string): Promise<void> {
    const field = this.table.getByRole("textbox");
    await field.fill(text);
    await field.press("Enter");
  }

  headerButton(name: string): Locator {
    return this.page.getByRole("banner").getByRole("button", { name });
  }

  async copy(format: "Markdown" | "CSV"): Promise<string> {
    await this.table.getByRole("button", { name: `Copy as ${format}` }).click();
    await expect(this.toast).toContainText(format);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** What IndexedDB holds, as text. */
  async stored(): Promise<string> {
    return JSON.stringify(await this.page.context().storageState({ indexedDB: true }));
  }
}
