import { example, expect, test } from "./workbench.ts";

const MINE = "; mine\ndefine i32 @main() {\n  ret i32 0\n}\n";

test("bad input is underlined in place, behind wide characters too, and stays text", async ({ bench, page }) => {
  const text = 'define i32 @main() {\n  %"é😀<b>x</b>" = add i32 1, %missing\n  ret i32 0\n}\n';
  await bench.button("LLVM IR").click();
  await bench.paste(text);
  await expect(bench.side).toContainText("undefined-name");
  await expect(bench.side).toContainText("line 2");
  await expect(bench.side).toContainText("<b>x</b>");
  await expect(bench.editor.locator(".cm-lintRange-error")).toHaveText("%missing");

  await bench.button("Run").click();
  await expect(bench.status).toHaveText("not run");
  await bench.expectText(text);

  await page.keyboard.press("ControlOrMeta+z");
  await expect(bench.functions).toHaveValue("@fib");
  await expect(bench.editor.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a mistake is explained and fixed, and the fix can be undone", async ({ bench, page }) => {
  await bench.texts.selectOption("A mistake to fix");
  await expect(bench.side).toContainText("missing-presplit");
  const mistake = `; größer 😀\n${example("mistake.ll")}`;
  await bench.paste(mistake);
  await expect(bench.side).toContainText("line 7");
  await bench.button("Explain the rule").click();
  await expect(bench.side.getByRole("heading", { level: 3 })).toHaveText(["The rule", "Why", "Wrong", "Right"]);

  await bench.button("Fix it").click();
  await bench.expectRun(example("mistake.expected"));
  await bench.expectText(mistake.replace("@greet() {", "@greet() presplitcoroutine {"));
  await page.keyboard.press("ControlOrMeta+z");
  await bench.expectText(mistake);
});

test("a crash of the compiler is reported, keeps the text, and is recovered from", async ({ bench, page }) => {
  // Only the pasted text crashes it: the first example may still be traced, and a paste clears an earlier crash.
  await page.workers()[0]!.evaluate(`{
    const { answer } = wasm_bindgen;
    wasm_bindgen.answer = (request) => {
      if (!request.includes("; mine")) return answer(request);
      notePanic("index out of bounds");
      throw new WebAssembly.RuntimeError("unreachable");
    };
  } 0`);
  await bench.paste(MINE);
  await expect(page.getByRole("alert")).toContainText(/The compiler crashed.*index out of bounds/);
  await bench.expectText(MINE);

  await bench.button("Start it now").click();
  await expect(bench.functions).toHaveValue("@main");
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("a compiler that could not be downloaded is fetched again", async ({ bench, page, context }) => {
  await context.route("**/compiler_bg.wasm.zst", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("The compiler crashed");

  await context.unroute("**/compiler_bg.wasm.zst");
  await bench.button("Start it now").click();
  await bench.expectRun(example("fibonacci.coro.expected"));
});
