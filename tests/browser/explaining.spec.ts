import type { Page } from "@playwright/test";
import { axe } from "./axe.ts";
import { example, expect, test } from "./workbench.ts";

const FORGETFUL = "coro count(n: i32) yields i32 {\n  yield n;\n}\nfn main() {\n  let h = count(2);\n  print(value(h));\n}\n";
const DANGLING = "coro one() { yield; }\nfn main() {\n  let h = one();\n  destroy(h);\n  print(1);\n  resume(h);\n}\n";

/** In the light on a laptop, and in the dark on a phone. */
async function audit(page: Page, selector: string) {
  for (const [colorScheme, width] of [["dark", 390], ["light", 1280]] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    expect((await axe(page).include(selector).analyze()).violations).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
  }
}

test("Try it makes a cure as one edit, with its level", async ({ bench, page }) => {
  await bench.paste(FORGETFUL);
  await expect(bench.functions).toHaveValue("count");
  await bench.goTo("coro-cleanup");
  await expect(bench.frame.getByRole("heading").first()).toHaveText(/^count: \d+ bytes, on the heap$/);
  const calls = bench.frame.getByRole("list", { name: "Calls of coroutines" });
  await expect(calls).toContainText(/Line 5: .*allocates \d+ bytes.*Try it/);
  await audit(page, ".side");
  await bench.button("Try it").click();
  await expect(bench.level).toHaveValue("-O2");
  await expect(bench.editor).toContainText("destroy(h);");
  await expect(bench.button("Try it")).toBeHidden();
  await bench.editor.press("ControlOrMeta+z");
  await bench.expectText(FORGETFUL);
});

test("a C++ frame is in the source's terms, and Try it marks the task type", async ({ bench, page }) => {
  await bench.button("C++").click();
  await bench.button(/^Load Clang/).click();
  await expect(bench.listing).toContainText("co_yield", { timeout: 120_000 });
  await bench.paste(example("task.cpp"));
  await bench.functions.selectOption({ label: "sum_of_squares(int)" });
  await bench.goTo("coro-cleanup");
  await expect(bench.frame.getByRole("button", { name: /^square\(n\): .*Task, awaiter/ })).toBeVisible();
  await bench.frame.getByRole("button", { name: /^promise:/ }).click();
  await expect(bench.frame.locator(".member")).toHaveText([/^\d+result int/, /caller /]);
  await expect(bench.frame).not.toContainText("ref.tmp");
  await bench.button("IR names").click();
  await expect(bench.frame).toContainText("ref.tmp");

  const call = bench.frame.getByRole("listitem").filter({ hasText: /^Line 48/ });
  await call.getByRole("button", { name: "Try it" }).click();
  await expect(page.locator(".cm-line", { hasText: "struct [[clang::coro_await_elidable]] Task" })).toBeVisible();
  await expect(call).toContainText("does not allocate");
});

test("a mistake has its story and its cure in Diagnostics, in the debugger and after a trap", async ({ bench, page }) => {
  const story = [/one was called.*line 3/, /destroyed.*line 4/, /used.*line 6/];
  await bench.paste(DANGLING);
  await bench.button(/^Diagnostics\s*1/).click();
  await expect(bench.side.locator(".chapters > li")).toHaveText(story);
  await expect(bench.side).toContainText("Cure: ");
  await bench.side.locator(".chapters").getByRole("button", { name: "line 4" }).first().click();
  await expect(bench.editor.locator(".marked")).toHaveText(/destroy\(h\)/);

  await bench.button("Undefined behaviour at line 6").click();
  await expect(bench.output.locator(".chapters > li")).toHaveText(story);
  await audit(page, ".output");
  await bench.button("Run").click();
  await expect(bench.status).toHaveText("trapped");
  await expect(bench.output.locator(".chapters > li")).toContainText(story);
});

test("events are stepped by button, key and click, with memory beside them", async ({ bench, page }) => {
  await bench.button("Events").click();
  const events = bench.debugger.getByRole("listbox", { name: "Events" });
  const expectAt = (index: number) => expect(events.getByRole("option").nth(index)).toHaveAttribute("aria-selected", "true");
  await bench.button("Next event").click();
  await expectAt(0);
  await events.getByRole("option").nth(6).click();
  await expectAt(6);
  for (const key of ["ArrowDown", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await expectAt(5);
  await bench.button("Previous event").click();
  await expectAt(4);
  await expect(bench.debugger.getByRole("group", { name: "Memory" })).toContainText("→ fib #1");
  await audit(page, ".debug");
  await events.press("End");
  await expect(events.getByRole("option").last()).toBeInViewport();
});

test("a handle of a destroyed coroutine is drawn as dangling", async ({ bench, page }) => {
  await bench.paste(DANGLING);
  await expect(bench.button("Undefined behaviour at line 6")).toBeVisible();
  await bench.button("Memory").click();
  await page.locator(".cm-lineNumbers").getByText("4", { exact: true }).click();
  await bench.button("Continue").click();
  const memory = bench.debugger.getByRole("group", { name: "Memory" });
  await expect(memory.getByRole("group", { name: "one #1" })).toContainText("suspended");
  await expect(memory.locator("g.dangling")).toHaveCount(0);
  await bench.button("Who awaits whom").click();
  await expect(bench.debugger.getByRole("listitem")).toHaveText(/^one #1 /);
  await bench.button("Memory").click();
  await bench.button("Continue").click();
  await expect(memory.getByRole("group", { name: "main" })).toContainText("h → one #1 (dangling)");
  await expect(memory.getByRole("group", { name: "one #1" })).toContainText("destroyed on line 4");
  await expect(memory.locator("g.dangling")).toHaveCount(1);
  await audit(page, ".debug");
});

test("unsplit IR has a note on llc, which is no problem", async ({ bench, page }) => {
  await bench.paste(example("fibonacci.ll"));
  await bench.button(/^Diagnostics/).click();
  const problems = page.getByRole("group", { name: "Problems" });
  await expect(problems).toContainText("which llc cannot compile");
  await expect(problems).toContainText("No problems.");
});
