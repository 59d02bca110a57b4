import { example, expect, program, test } from "./workbench.ts";

test("at -O2 the rail fits, remarks name C++ functions, and the program runs", async ({ bench, page }) => {
  await bench.texts.selectOption("C++ generator (from Clang)");
  await bench.level.selectOption("-O2");
  await expect(bench.rail).toContainText("optimise");
  await expect(bench.verdict).toHaveText("same output at every stage");
  expect(await bench.rail.getByRole("list").evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);

  await bench.functions.selectOption("@main");
  await expect(bench.listing).toContainText("@main(");
  await bench.rail.getByRole("button", { name: "optimise" }).first().click();
  await expect(bench.side).toContainText("squares(int) is inlined");
  await page.keyboard.press("ArrowRight");
  await expect(bench.stop).toContainText("sroa");
  await bench.expectRun(example("squares.expected"));
});

test("a function that -O2 deletes stays in the picker, and says where it went", async ({ bench }) => {
  await bench.paste("define internal i32 @zero() {\n  ret i32 0\n}\ndefine i32 @main() {\n  %n = call i32 @zero()\n  ret i32 %n\n}\n");
  await bench.level.selectOption("-O2");
  await expect(bench.rail).toContainText("optimise");
  await bench.goTo("WebAssembly");
  await expect(bench.functions).toHaveValue("@zero");
  await expect(bench.listing).toContainText("@zero is deleted by globaldce");
});

test("each of the slots that share bytes can be picked", async ({ bench }) => {
  await bench.paste(program("sharing.coro"));
  await bench.level.selectOption("-O2");
  await expect(bench.rail).toContainText("optimise");
  await bench.goTo("coro-split");
  for (const [name, other] of [["early", "late"], ["late", "early"]]) {
    await bench.frame.getByRole("button", { name: new RegExp(`^${name}:`) }).click();
    await expect(bench.frame).toContainText(`It shares bytes with ${other}`);
  }
});
