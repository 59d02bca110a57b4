import { example, expect, program, test } from "./workbench.ts";

test("a trap is shown with its reason and its line", async ({ bench }) => {
  await bench.paste(program("trap.ll"));
  await bench.button("Run").click();
  await expect(bench.output).toContainText(/before\s*Trap at line 5: .*zero/);
  await bench.output.getByRole("button", { name: "line 5" }).first().click();
  await expect(bench.editor.locator(".marked")).toContainText("sdiv");
});

test("endless recursion is a trap at the call", async ({ bench }) => {
  await bench.paste(program("recursion.ll"));
  await bench.button("Run").click();
  await expect(bench.output).toContainText(/Trap at line 4: .*stack/);
});

test("an endless loop leaves the page usable, and Stop loses nothing", async ({ bench }) => {
  await bench.openWithClockPaused();
  await bench.paste(program("endless.ll"));
  await bench.button("Run").click();
  await bench.goTo("WebAssembly");
  await expect(bench.listing).toContainText("loop");
  await expect(bench.output).toContainText("started");
  await bench.button("Stop").click();
  await expect(bench.status).toHaveText("stopped");
  await expect(bench.output).toContainText("started");
  await bench.expectText(program("endless.ll"));

  await bench.texts.selectOption("Fibonacci (switch)");
  await bench.expectRun(example("fibonacci.expected"));
});

const NUMBERS = Array.from({ length: 30_123 }, (_, index) => `${index + 1}\n`).join("");

for (const [status, last] of [
  ["stopped", "br label %spin"],
  ["out of time", "br label %spin"],
  ["trapped", "unreachable"],
  ["exit 0", "ret i32 0"],
] as const) {
  test(`each of many writes is shown once in a run that ends as "${status}"`, async ({ bench, page }) => {
    await bench.openWithClockPaused();
    await bench.paste(program("writes-then-spins.ll").replace("spin:\n  br label %spin", `spin:\n  ${last}`));
    await bench.button("Run").click();
    await expect(bench.output.locator("pre")).toHaveText(/30123\s*$/);
    if (status === "stopped") await bench.button("Stop").click();
    if (status === "out of time") await page.clock.fastForward(10_000);
    await expect(bench.status).toHaveText(status);
    await bench.button("Show the earlier output").click();
    await expect.poll(() => bench.output.locator("pre").textContent()).toBe(NUMBERS);
  });
}

test("a run ends after ten seconds, unless the learner gives it more", async ({ bench, page }) => {
  await bench.openWithClockPaused();
  await bench.paste(program("endless.ll"));
  await bench.button("Run").click();
  await expect(bench.status).toHaveText("running…");
  await page.clock.fastForward(10_000);
  await bench.button("Run again with 100 s").click();
  await expect(bench.status).toHaveText("running…");
  await page.clock.fastForward(99_000);
  await expect(bench.status).toHaveText("running…");
  await page.clock.fastForward(1_000);
  await expect(bench.status).toHaveText("out of time");
});

test("output ends at 1 MiB, unless the learner gives it more", async ({ bench }) => {
  await bench.paste(program("flood.ll"));
  await bench.button("Run").click();
  await expect(bench.status).toHaveText("too much output");
  await expect(bench.output.locator("pre")).toHaveText(/ 32768\s*$/);
  await bench.button("Run again with 10 MiB of output").click();
  await expect(bench.status).toHaveText("exit 3");
  await bench.button("Show the earlier output").click();
  await expect.poll(() => bench.output.locator("pre").evaluate((pre) => pre.textContent.length)).toBe(2 << 20);
});
