import { example, expect, test } from "./workbench.ts";

const MINE = "// mine\nfn main() { print(1); }\n";

test("the page opens on Coro, which compiles under the chosen ABI", async ({ bench }) => {
  await expect(bench.stop).toContainText("front end");
  await expect(bench.editor.locator(".t-coro")).toHaveText("yield");
  await bench.goTo("coro-split");
  for (const abi of ["retcon", "async"]) {
    await bench.abi.selectOption(`ABI: ${abi}`);
    await expect(bench.frame).toContainText(`${abi} ABI`);
    await bench.expectRun(example("fibonacci.coro.expected"));
  }
  await bench.abi.selectOption("ABI: once");
  await expect(bench.side).toContainText("inexpressible");
  await bench.button("LLVM IR").click();
  await expect(bench.abi).toHaveCount(0);
});

test("an error in Coro is underlined, and explained in Coro", async ({ bench }) => {
  await bench.paste("fn main() {\n  print(missing);\n}\n");
  await expect(bench.editor.locator(".cm-lintRange-error")).toHaveText("missing");
  await bench.button("Explain the rule").click();
  await expect(bench.side.locator(".explanation .t-keyword").first()).toHaveText(/fn|coro/);
});

test("each language keeps its text and its history, across a reload too", async ({ bench }) => {
  await bench.paste(MINE);
  await bench.button("LLVM IR").click();
  await expect(bench.stop).toContainText("input");
  await bench.editor.press("ControlOrMeta+z");
  await bench.expectText(example("fibonacci.ll"));
  await bench.paste("; mine");
  await bench.button("Coro").click();
  await bench.expectText(MINE);

  await bench.open();
  await bench.expectText(MINE);
  await bench.button("LLVM IR").click();
  await bench.expectText("; mine");
});

test("IR that is pasted over Coro goes to its own tab", async ({ bench }) => {
  await bench.paste(MINE);
  await bench.paste(example("event-loop.ll"));
  await expect(bench.functions).toHaveValue("@order");
  await bench.button("Coro").click();
  await bench.expectText(MINE);
});

test("the reference opens beside the editor", async ({ bench, page }) => {
  await bench.button("Coro reference").click();
  const reference = page.getByRole("region", { name: "Coro reference" });
  await expect(reference.getByRole("table").last()).toContainText("retcon");
  await expect(reference.locator(".t-coro").first()).toHaveText("yield");
  await expect(bench.editor).toBeVisible();
  await bench.button("Back to the passes").click();
  await expect(bench.listing).toBeVisible();
});
