import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { axe } from "./axe.ts";
import { example, expect, test, Workbench } from "./workbench.ts";

/** The C++ example of tasks, as Clang's IR, so that no test here has to load Clang. */
function task(): string {
  const flags = "-std=c++20 -g -S -emit-llvm -Xclang -disable-llvm-passes -fno-discard-value-names -o -".split(" ");
  const path = fileURLToPath(new URL("../../assets/examples/task.cpp", import.meta.url));
  return execFileSync("clang++-22", [...flags, path], { encoding: "utf8", maxBuffer: 1 << 26 });
}

async function openTask(bench: Workbench): Promise<void> {
  await bench.paste(task());
  await bench.functions.selectOption({ label: "sum_of_squares(int)" });
  await bench.changes.uncheck();
  await bench.showTab("Code");
  await expect(bench.listing).toContainText("co_await");
}

const row = (bench: Workbench, text: string | RegExp) => bench.listing.locator(".row", { hasText: text });

test("Coro opens on Code, and a line that is picked there is marked in the source and the IR, and back", async ({ bench }) => {
  await expect(bench.button("Code")).toHaveAttribute("aria-pressed", "true");
  await expect(bench.listing.locator(".t-keyword", { hasText: "while" })).toBeVisible();
  await row(bench, "a + b").click();
  await expect(bench.editor.locator(".marked")).toHaveText("let next = a + b;");
  await bench.showTab("IR");
  await expect(bench.listing.locator(".counterpart")).toContainText(["%next = add"]);
  await row(bench, "icmp").click();
  await bench.showTab("Code");
  await expect(bench.listing.locator(".counterpart")).toHaveText(/n > 0/);

  await bench.button("LLVM IR").click();
  await expect(bench.button("IR")).toHaveAttribute("aria-pressed", "true");
  await expect(bench.changes).toBeChecked();
});

test("a variable picks its slot, and has that slot's colour", async ({ bench }) => {
  await bench.goTo("coro-cleanup");
  await bench.functions.selectOption("resume of fib");
  await expect(bench.listing).toContainText("fib_resume(");
  const b = bench.listing.locator(".held").getByText("b", { exact: true }).first();
  await b.click();
  await expect(bench.frame).toContainText("Why is b here?");
  await expect(b).toHaveClass(/picked/);
  const colour = await bench.editor.locator(".held", { hasText: "b" }).evaluate((it) => getComputedStyle(it).backgroundColor);
  await expect(b).toHaveCSS("background-color", colour);
  await bench.frame.getByRole("button", { name: /^n:/ }).click();
  await expect(bench.listing.locator(".picked").first()).toHaveText("n");
});

test("changes are shown inline and side by side, and stay shown in the IR", async ({ bench, page }) => {
  await bench.goTo("coro-split");
  await bench.goTo("frame");
  await expect(bench.listing).toContainText("struct fib_frame");
  await expect(bench.listing.locator(".added")).toHaveCount(0);
  await bench.changes.check();
  await expect(bench.listing.locator(".added").first()).toContainText("struct fib_frame");
  await page.keyboard.press("ArrowRight");
  await expect(bench.listing.locator(".added", { hasText: "frame->b" }).first()).toBeVisible();
  await bench.button("Side by side").click();
  await expect(bench.listing.locator(".pair:has(.removed):has(.added)").first()).toBeVisible();
  await bench.showTab("IR");
  await expect(bench.listing.locator(".added", { hasText: "%b.reload" }).first()).toBeVisible();
});

test("folds open by mouse and by key, and stay open from pass to pass and in a link", async ({ bench, page, context }) => {
  await openTask(bench);
  const throws = bench.listing.getByRole("button", { name: /^if anything throws.*\(\d+ lines\)$/ });
  await expect(throws).toHaveAttribute("aria-expanded", "false");
  await expect(row(bench, "unhandled_exception()")).toHaveCount(0);
  await row(bench, "square(n);").getByRole("button", { name: "if it throws" }).click();
  await expect(throws).toHaveAttribute("aria-expanded", "true");
  const label = (await bench.listing.locator(".cursor").textContent())!.trim().slice(0, -1);
  await expect(bench.listing.locator(".cursor")).toBeInViewport();
  await expect(row(bench, "square(n);")).toContainText(`// if it throws: goto ${label}`);

  await expect(row(bench, "await_ready")).toHaveCount(0);
  await row(bench, "sum += co_await").getByText("co_await").click();
  await expect(bench.listing.locator(".cursor")).toContainText("sum += co_await");
  await page.keyboard.press("Space");
  await expect(row(bench, "await_ready")).toHaveCount(1);
  await bench.goTo("coro-early");
  await expect(throws).toHaveAttribute("aria-expanded", "true");

  const link = await bench.share();
  const visitor = new Workbench(await context.newPage());
  await visitor.page.goto(link);
  await expect(row(visitor, "await_ready")).toHaveCount(1);
  await visitor.page.close();

  await throws.press("Enter");
  await expect(throws).toHaveAttribute("aria-expanded", "false");
  await bench.showTab("IR");
  await bench.editor.press("ControlOrMeta+Home");
  await bench.listing.press("End");
  await bench.listing.locator(".row", { hasText: /^\s*resume / }).click();
  await bench.showTab("Code");
  await expect(bench.listing.locator(".counterpart")).toContainText("rethrow");
  await expect(throws).toHaveAttribute("aria-expanded", "false");
});

test("a breakpoint is set in Code, and the debugger marks its line there at every stage", async ({ bench, page }) => {
  await row(bench, "a + b").locator(".margin").click();
  await expect(page.locator(".cm-lineNumbers .breakpoint")).toHaveText(["6"]);
  await bench.button("Continue").click();
  await expect(bench.listing.locator(".here")).toContainText("a + b");
  await expect(bench.debugger.getByRole("status")).toContainText(/line 6 · .*a \+ b;$/);
  await expect(bench.listing.locator(".breaks")).toHaveCount(1);
  await bench.goTo("coro-cleanup");
  await expect(bench.functions).toHaveValue("resume of fib");
  await bench.button("Continue").click();
  await expect(bench.listing.locator(".here")).toContainText(/frame->a|a \+ b/);
  await expect(bench.button("Code")).toHaveAttribute("aria-pressed", "true");
  await bench.listing.locator(".here").click();
  await expect(bench.listing.locator(".here.cursor")).toBeVisible();
  await page.keyboard.press("F9");
  await expect(page.locator(".cm-lineNumbers .breakpoint")).toHaveCount(0);
});

test("the lowered program is downloaded, and Clang makes of it what prints the same", async ({ bench, page }, info) => {
  await bench.texts.selectOption("Clean-up and exceptions");
  await expect(bench.listing).toContainText("if anything throws");
  await bench.settle();
  await bench.listing.press("End");
  const started = page.waitForEvent("download");
  await bench.listing.getByRole("button", { name: "Download the lowered program as C++" }).click();
  const download = await started;
  expect(download.suggestedFilename()).toBe("program.cpp");
  const [input, binary] = [readFileSync(await download.path()), info.outputPath("program")];
  execFileSync("clang++-22", ["-std=c++20", "-fwrapv", "-fno-strict-aliasing", "-w", "-xc++", "-", "-o", binary], { input });
  expect(execFileSync(binary, { encoding: "utf8" })).toBe(example("cleanup.coro.expected"));
});

test("a long function is drawn only where it is read", async ({ bench }) => {
  await bench.paste(example("fibonacci.coro").replace("yield a;", "yield a;\n".repeat(300)));
  await expect(bench.rail).toContainText(/\d{4} lines of IR/);
  expect(await bench.listing.locator(".row").count()).toBeLessThan(100);
  await bench.listing.press("End");
  await expect(bench.listing).toContainText("return handle");
});

test("the menu names a clone by its role, and on a phone no row is broken within an arrow or a name", async ({ bench, page }) => {
  await openTask(bench);
  await bench.goTo("coro-cleanup");
  await bench.functions.selectOption("resume of sum_of_squares(int)");
  await bench.settle();
  await page.setViewportSize({ width: 390, height: 844 });
  const arrows = row(bench, "musttail").locator(".t-arrow");
  await expect(arrows).toHaveCount(1);
  const pieces = await bench.listing.locator(".t-arrow").evaluateAll((all) => all.map((it) => it.getClientRects().length));
  expect(new Set(pieces)).toEqual(new Set([1]));
  const linesOfName = await row(bench, "void sum_of_squares_resume").evaluate((it) => {
    const text = [...it.lastElementChild!.childNodes].find((node) => node.textContent!.includes("sum_of_squares_frame"))!;
    const [range, start] = [new Range(), text.textContent!.indexOf("sum_of_squares_frame")];
    range.setStart(text, start);
    range.setEnd(text, start + "sum_of_squares_frame".length);
    return range.getClientRects().length;
  });
  expect(linesOfName).toBe(1);
  await bench.showTab("IR");
  await expect(bench.functions).toHaveValue("sum_of_squares(int).resume");
});

test("folds and asides are accessible and fit, in light and dark and on a phone", async ({ bench, page }) => {
  await openTask(bench);
  await row(bench, "sum += co_await").getByRole("button", { name: "steps" }).click();
  for (const [colorScheme, width] of [["dark", 1440], ["light", 390]] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 844 });
    const { violations } = await axe(page).include(".stage").withTags(["wcag2a", "wcag2aa", "wcag21aa"]).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
    expect(await bench.listing.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  }
});
