// The page as a learner handles it. Every test that uses it also holds that the page throws nothing, keeps to its
// content security policy, and asks for nothing but the site's own files.

import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
export const program = (name: string) => read(`programs/${name}`);
export const example = (name: string) => read(`../../assets/examples/${name}`);

/**
 * Replaces the text of an editor. Playwright's `fill` cannot: it selects in the DOM, and an editor that gains the focus
 * puts its own selection back, sometimes before the text arrives and sometimes after.
 */
export async function replaceText(editor: Locator, text: string) {
  await editor.press("ControlOrMeta+a");
  await editor.evaluate((_, copied) => navigator.clipboard.writeText(copied), text);
  await editor.press("ControlOrMeta+v");
}

export class Workbench {
  constructor(readonly page: Page) {}

  get editor() { return this.page.getByRole("textbox", { name: "Source" }); }
  get rail() { return this.page.getByRole("navigation", { name: "Passes" }); }
  get stop() { return this.rail.locator("[aria-current]"); }
  get listing() { return this.page.getByRole("group", { name: "Listing" }); }
  get side() { return this.page.getByRole("region", { name: "Explanation" }); }
  get frame() { return this.page.getByRole("region", { name: "Frame" }); }
  get output() { return this.page.getByRole("region", { name: "Output" }); }
  get debugger() { return this.page.getByRole("region", { name: "Debugger" }); }
  get status() { return this.output.getByRole("status"); }
  get functions() { return this.page.getByRole("combobox", { name: "Function" }); }
  get texts() { return this.page.getByRole("combobox", { name: "Example" }); }
  get abi() { return this.page.getByRole("combobox", { name: "ABI" }); }
  get level() { return this.page.getByRole("combobox", { name: "Level" }); }
  get changes() { return this.page.getByRole("checkbox", { name: "changes" }); }
  get verdict() { return this.rail.locator(".verdict"); }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async open() {
    await this.page.goto(process.env["SITE"]!);
    await expect(this.listing).toBeVisible();
  }

  /** The fake clock comes before the page, since it cannot cancel a timer that the real one set. */
  async openWithClockPaused() {
    await this.page.clock.install();
    await this.open();
    await this.page.clock.pauseAt(Date.now() + 3_600_000);
  }

  async paste(text: string) {
    await replaceText(this.editor, text);
  }

  /** The editor draws only the lines in sight, so its whole text is read by copying it. */
  async text() {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+c");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async expectText(text: string) {
    await expect.poll(() => this.text()).toBe(text);
  }

  /** The tabs and the rail move at once, while the listing is still the one before until the compiler has answered. */
  async settle() {
    await expect(this.page.getByRole("region", { name: "Stage" })).toHaveAttribute("aria-busy", "false");
  }

  async showTab(name: string) {
    await this.button(name).click();
    await expect(this.button(name)).toHaveAttribute("aria-pressed", "true");
    await this.settle();
  }

  /** Turns from the Code view to the IR, with its changes. */
  async showIr() {
    await this.showTab("IR");
    await this.changes.check();
    await this.settle();
    await expect(this.listing).toContainText("define");
  }

  async goTo(name: string) {
    await this.settle();
    await this.rail.getByRole("list").getByRole("button", { name: new RegExp(`^(\\d )?${name}`) }).click();
    await expect(this.stop).toContainText(name);
    await this.settle();
  }

  /** Gives the link that **Share** makes. */
  async share() {
    await this.button("Share").click();
    await expect(this.page.getByText("Link copied")).toBeVisible();
    const link = await this.page.getByRole("textbox", { name: "Link" }).inputValue();
    await expect.poll(() => this.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
    await this.page.keyboard.press("Escape");
    return link;
  }

  async expectRun(expected: string) {
    await this.button("Run").click();
    await expect(this.status).toHaveText("exit 0");
    await expect.poll(() => this.output.locator("pre").textContent()).toBe(expected);
  }
}

export const test = base.extend<{ bench: Workbench }>({
  bench: async ({ page, context }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(`thrown: ${error}`));
    await context.exposeFunction("violated", (what: string) => faults.push(`violated: ${what}`));
    await context.addInitScript(
      "addEventListener('securitypolicyviolation', (it) => violated(`${it.effectiveDirective} ${it.blockedURI}`))",
    );
    context.on("request", (request) => {
      if (!request.url().startsWith(process.env["SITE"]!)) faults.push(`requested: ${request.url()}`);
    });
    context.on("response", (response) => {
      if (!response.ok()) faults.push(`not found: ${response.url()}`);
    });
    const bench = new Workbench(page);
    await bench.open();
    await use(bench);
    expect(faults).toEqual([]);
  },
});
