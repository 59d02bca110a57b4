import { axe } from "./axe.ts";
import { example, expect, program, test } from "./workbench.ts";

test("stepping by suspend shows the frame, the line and the output so far, at any stage", async ({ bench, page }) => {
  await expect(bench.debugger).toContainText(/fib #1.*ramp, malloc, yield 0.*final\s*destroy, free/s);
  await bench.showIr();
  await bench.goTo("coro-split");
  await bench.goTo("spills");
  for (let times = 0; times < 4; times++) await bench.button("Next suspend").click();
  await expect(bench.frame.getByRole("button", { name: /^b: 3, / })).toBeVisible();
  await expect(bench.editor.locator(".here")).toHaveText(/yield a/);
  await expect(bench.listing.locator(".here")).toContainText("@llvm.coro.suspend");
  await expect(bench.output.locator(".printed")).toHaveText("0 1 1");
  await expect(bench.output.locator(".unprinted")).toHaveText("2 3");

  await bench.goTo("coro-cleanup");
  await expect(bench.functions).toHaveValue("@fib.resume");
  await bench.button("Previous suspend").click();
  await bench.button("Previous instruction").click();
  await expect(bench.listing.locator(".here")).toContainText("ptr %index.slot");
  const { violations } = await axe(page).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);

  const tab = (name: string) => bench.debugger.getByRole("button", { name, exact: true }).click();
  await tab("Stack");
  await expect(bench.debugger.getByRole("listitem")).toHaveText([/^fib #1\s*line 5.*b = 2 i32/, /^main.*→ fib #1/]);
  await tab("Memory");
  await tab("Frames");
  await expect(bench.debugger.getByRole("listitem")).toHaveText(/running,\s+line 5, on the heap.*n = 3 .*a = 1 .*b = 2 /);
  await tab("Heap");
  await expect(bench.debugger.getByRole("listitem")).toHaveText(/40 bytes\s+line 14\s*frame of = fib #1/);
});

test("breakpoints are set by mouse and by key, and met in both directions", async ({ bench, page }) => {
  const here = bench.editor.locator(".here");
  await page.locator(".cm-lineNumbers").getByText("15", { exact: true }).click();
  await bench.editor.getByText("let next").click();
  await expect(bench.editor.locator(".marked")).toContainText("let next");
  await page.keyboard.press("F9");
  for (const [key, line] of [["F8", /print/], ["F8", /let next/], ["F8", /print/], ["Shift+F8", /let next/]] as const) {
    await page.keyboard.press(key);
    await expect(here).toHaveText(line);
  }
  await page.keyboard.press("F9");
  await bench.button("Continue").click();
  await bench.button("Continue").click();
  await expect(bench.output.locator(".printed")).toHaveText("0 1");
  await page.keyboard.press("Tab");
  await bench.editor.press("Enter");
  await expect(here).toBeHidden();
});

test("the timeline can be dragged, and driven by keys", async ({ bench, page }) => {
  const timeline = bench.debugger.getByRole("slider", { name: "Moment" });
  await timeline.getByTitle("yield 2").hover();
  await page.mouse.down();
  await expect(timeline).toHaveAttribute("aria-valuetext", "fib #1 yield 2");
  await timeline.getByTitle("final").hover();
  await page.mouse.up();
  await expect(timeline).toHaveAttribute("aria-valuetext", "fib #1 final");
  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(bench.debugger.getByRole("status")).toContainText("Step 2 of");
  await expect(bench.stop).toContainText("front end");
  await page.keyboard.press("Escape");
  await expect(bench.editor.locator(".here")).toBeHidden();
});

test("undefined behaviour stops on its line, and an endless run says where it was cut", async ({ bench }) => {
  await bench.paste("coro one() { yield; }\nfn main() {\n  let h = one();\n  destroy(h);\n  resume(h);\n}\n");
  await expect(bench.button("Undefined behaviour at line 5")).toBeVisible();
  await bench.button("Continue").click();
  await expect(bench.editor.locator(".here.fault")).toHaveText(/resume\(h\)/);
  await expect(bench.output).toContainText(/Undefined behaviour at line 5: .*destroyed already/);

  await bench.paste(program("endless.ll"));
  await bench.button(/^cut off after step \d+$/).click();
  await expect(bench.output).toContainText("started");
  await expect(bench.button("Record more")).toBeVisible();
});

test("a browser without exceptions or tail calls is told so, and Run interprets", async ({ bench, page }) => {
  await expect(page.getByRole("alert")).toBeEmpty();
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await bench.openWithClockPaused();
  await expect(page.getByRole("alert")).toContainText(/lacks WebAssembly exceptions and tail calls.*interpreter/);
  await bench.expectRun(example("fibonacci.coro.expected"));
  await expect(bench.output).toContainText("in the interpreter");

  await bench.paste(program("endless.ll"));
  await bench.button("Run").click();
  await expect(bench.output).toContainText("started");
  await bench.button("Stop").click();
  await expect(bench.status).toHaveText("stopped");
  await bench.button("Run").click();
  await expect(bench.status).toHaveText("running…");
  await page.clock.fastForward(10_000);
  await expect(bench.status).toHaveText("out of time");
});
