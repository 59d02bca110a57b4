import { example, expect, program, test } from "./workbench.ts";

test("Clang's IR is pasted, stepped to its frame, and run", async ({ bench, page }) => {
  await bench.paste(program("gen_fibonacci.ll"));
  await expect(bench.functions).toHaveValue("fib(int)");
  await bench.settle();

  await bench.listing.focus();
  for (const pass of ["always-inline", "coro-early", "coro-split"]) {
    await page.keyboard.press("ArrowRight");
    await expect(bench.stop).toContainText(pass);
  }
  for (const slot of ["a", "b"]) await expect(bench.frame.getByRole("button", { name: new RegExp(`^${slot}:.* 8 B`) })).toBeVisible();
  await expect(bench.frame.getByRole("button", { name: /^next:/ })).toHaveCount(0);

  await bench.expectRun(program("gen_fibonacci.expected"));
});

for (const [title, file, abi, slot] of [
  ["Fibonacci", "fibonacci.coro", "switch", "n"],
  ["An address that escapes", "escape.coro", "switch", "balance"],
  ["Clean-up and exceptions", "cleanup.coro", "switch", "count"],
  ["Tasks that take turns", "downloads.coro", "switch", "parts"],
  ["Fibonacci (switch)", "fibonacci", "switch", "n"],
  ["Running total (retcon)", "running-total", "retcon", "sum"],
  ["Borrowed field (retcon.once)", "borrowed-field", "once", "rest"],
  ["Event loop (async)", "event-loop", "async", "cups"],
  ["C++ generator (from Clang)", "squares", "switch", "i"],
] as const) {
  test(`the example ${title} shows its frame, and runs`, async ({ bench }) => {
    await bench.texts.selectOption(title);
    await bench.goTo("coro-split");
    await expect(bench.frame).toContainText(`${abi} ABI`);
    await expect(bench.frame.getByRole("button", { name: new RegExp(`^${slot}:.* 4 B`) })).toBeVisible();
    await bench.expectRun(example(`${file}.expected`));
  });
}

test("the arrow keys walk every step, and leave the editor its own", async ({ bench, page }) => {
  const stops = ["always-inline", "coro-early", "coro-split", "suspend points", "what crosses", "frame", "spills", "clones"];
  for (const stop of [...stops, "coro-cleanup", "WebAssembly"]) {
    await page.keyboard.press("ArrowRight");
    await expect(bench.stop).toContainText(stop);
  }
  await expect(bench.listing).toContainText("(func $fib");
  await expect(bench.rail.locator(".idle").first()).toContainText("always-inline no change");

  await bench.editor.press("ArrowLeft");
  await bench.button("Previous step").click();
  await expect(bench.stop).toContainText("coro-cleanup");
});

test("a slot says why it is there, and marks those lines", async ({ bench }) => {
  await bench.texts.selectOption("Fibonacci (switch)");
  await bench.goTo("coro-split");
  await bench.frame.getByRole("button", { name: /^n:/ }).click();
  await expect(bench.frame).toContainText("Why is n here?");
  await expect(bench.editor.locator(".marked")).toContainText(["%n = phi", "@llvm.coro.suspend", "sub i32 %n"]);
});

test("in a low window, the answer does not hide its slot", async ({ bench, page }) => {
  await page.setViewportSize({ width: 1440, height: 740 });
  await bench.goTo("coro-split");
  await bench.goTo("frame");
  const slot = bench.frame.getByRole("button", { name: /^b:/ });
  await slot.click();
  await expect(bench.frame).toContainText("Why is b here?");
  const [cell, answer] = [(await slot.boundingBox())!, (await bench.frame.locator(".why").boundingBox())!];
  expect(cell.y + cell.height).toBeLessThanOrEqual(answer.y);
});

test("a line of a clone leads back to the source, and folds open", async ({ bench }) => {
  await bench.texts.selectOption("Fibonacci (switch)");
  await expect(bench.stop).toContainText("input");
  await bench.functions.selectOption("@fib.resume");
  await bench.goTo("coro-split");
  await expect(bench.listing).toContainText("compared with @fib");
  await bench.changes.uncheck();
  await bench.settle();
  await bench.listing.getByText("%left = sub").click();
  await expect(bench.editor.locator(".marked")).toHaveText("%left = sub i32 %n, 1");

  await bench.changes.check();
  await bench.functions.selectOption("@fib");
  await bench.goTo("spills");
  const folds = bench.listing.getByRole("button", { name: "unchanged lines" });
  await expect(bench.listing.locator(".added").first()).toBeVisible();
  const [before, rows] = [await folds.count(), await bench.listing.locator(".row").count()];
  const hidden = parseInt((await folds.first().textContent())!);
  await folds.first().click();
  await expect(folds).toHaveCount(before - 1);
  await expect(bench.listing.locator(".row")).toHaveCount(rows + hidden);
});
