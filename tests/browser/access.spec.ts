// The whole page, for those who use a keyboard, a screen reader, a phone or a projector.

import type { Locator, Page } from "@playwright/test";
import { axe } from "./axe.ts";
import { example, expect, test } from "./workbench.ts";

/** Controls that stick out of the window, or out of a box that cannot be scrolled to them. */
function cutOff(): string[] {
  const isCut = (control: Element) => {
    const { left, right } = control.getBoundingClientRect();
    let box = control.parentElement!;
    while (box.parentElement && getComputedStyle(box).overflowX === "visible") box = box.parentElement;
    const edges = box.getBoundingClientRect();
    return getComputedStyle(box).overflowX !== "auto" && (left < edges.left - 1 || right > edges.right + 1);
  };
  const controls = [...document.querySelectorAll("button, select, a[href], input")];
  return controls.filter((it) => it.checkVisibility({ visibilityProperty: true }) && isCut(it)).map((it) => it.outerHTML);
}

async function audit(page: Page, where: string): Promise<void> {
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  const { violations } = await axe(page).withTags(["wcag2a", "wcag2aa", "wcag21aa"]).analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  expect.soft([...found, ...(await page.evaluate(cutOff))], where).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), where).toBe(page.viewportSize()!.width);
}

const SCREENS = [
  { colorScheme: "light", type: "Projector", width: 1280, height: 720 },
  { colorScheme: "dark", type: "Desk", width: 1440, height: 900 },
  { colorScheme: "light", type: "Desk", width: 390, height: 844 },
] as const;

for (const { colorScheme, type, width, height } of SCREENS) {
  test(`the page is accessible, and fits: ${colorScheme}, ${type}, ${width} px`, async ({ bench, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    await bench.button("Display and keys").click();
    await bench.button(type).click();
    await audit(page, "the display's menu");
    await page.keyboard.press("Escape");

    await bench.goTo("coro-split");
    await bench.frame.getByRole("button", { name: /^b:/ }).click();
    await bench.expectRun(example("fibonacci.coro.expected"));
    await audit(page, "the frame");
    for (const names of [["Graph", "Compare"], ["States", "File"], ["Analyses", "Share"]]) {
      for (const name of names) await bench.button(name).click();
      await audit(page, names.join(" and "));
      await page.keyboard.press("Escape");
    }

    await bench.level.selectOption("-O2");
    await bench.settle();
    await bench.rail.locator(".group:not(.idle) .pass").first().click();
    await bench.button("Coro reference").click();
    await audit(page, "the reference");

    await bench.texts.selectOption("A mistake to fix");
    await bench.button("Explain the rule").click();
    await expect(bench.side).toContainText("Wrong");
    await page.goto(`${process.env["SITE"]}#/link/damaged`);
    await audit(page, "a diagnostic and a notice");
  });
}

test("the keyboard alone edits, steps, explains, runs and shares", async ({ bench, page }) => {
  const { keyboard } = page;
  const tabTo = async (control: Locator, key = "Tab") => {
    await expect(control).toBeVisible();
    for (let presses = 0; presses < 100; presses++) {
      await keyboard.press(key);
      if (await control.evaluate((it) => it === document.activeElement)) return;
    }
    throw new Error(`the keyboard does not reach ${control}`);
  };

  await tabTo(bench.editor);
  await keyboard.press("ControlOrMeta+End");
  for (const key of ["ArrowUp", "End", "ArrowLeft"]) await keyboard.press(key);
  await keyboard.insertText("print(99);");
  await keyboard.press("ControlOrMeta+Enter");
  await expect(bench.output.locator("pre")).toHaveText("0 1 1 2 3 99");

  await bench.settle();
  await tabTo(bench.listing);
  await expect(bench.listing).toHaveCSS("outline-style", "solid");
  for (const stop of ["always-inline", "coro-early", "coro-split"]) {
    await keyboard.press("ArrowRight");
    await expect(bench.stop).toContainText(stop);
    await bench.settle();
  }
  for (let index = 0; index < 3; index++) {
    await keyboard.press("ArrowDown");
    await expect(bench.listing.locator(".row").nth(index)).toHaveClass(/cursor/);
  }
  await expect(bench.editor.locator(".marked")).toHaveCount(1);

  await tabTo(bench.frame.getByRole("button", { name: /^b:/ }));
  await keyboard.press("Enter");
  await expect(bench.frame).toContainText("Why is b here?");

  await tabTo(bench.button("Graph"), "Shift+Tab");
  await keyboard.press("Space");
  await expect(bench.button("Graph")).toHaveAttribute("aria-pressed", "true");

  await tabTo(bench.button("Share"), "Shift+Tab");
  await keyboard.press("Enter");
  await tabTo(page.getByRole("textbox", { name: "Link" }));
  await keyboard.press("Escape");
  await expect(bench.button("Share")).toBeFocused();
});
