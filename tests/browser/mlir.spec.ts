import { example, expect, test } from "./workbench.ts";

test("one async.await can be followed from the source to the WebAssembly", async ({ bench }) => {
  await bench.button("MLIR").click();
  await expect(bench.functions).toHaveValue("@area");
  await expect(bench.editor.locator(".t-coro").first()).toHaveText("async.func");
  await expect(bench.verdict).toHaveText("same output at every stage");

  await bench.editor.getByText("%width").first().click();
  const marked = (text: string) => bench.listing.locator(".row.marked", { hasText: text }).first();
  await expect(marked("async.await %side")).toBeVisible();
  await bench.button("Next step").click();
  await expect(bench.stop).toContainText("async-func-to-async-runtime");
  await expect(marked("async.runtime.await_and_resume")).toBeVisible();
  await expect(bench.side).toContainText("Waiting for %side becomes a suspend point");

  await bench.rail.getByRole("button", { name: "to llvm dialect" }).click();
  await expect(marked("llvm.intr.coro.suspend")).toBeVisible();
  await bench.goTo("mlir-translate");
  await expect(marked("@llvm.coro.suspend")).toBeVisible();
  await bench.goTo("coro-split");
  await expect(bench.frame).toContainText("height");
  await bench.goTo("WebAssembly");
  await expect(marked("call $mlirAsyncRuntimeAwait")).toBeVisible();
  await bench.expectRun(example("await.mlir.expected"));
});

test("pasted MLIR opens its tab, and a task is compared with the region that it comes from", async ({ bench }) => {
  await bench.paste(example("group.mlir"));
  await expect(bench.functions).toHaveValue("@async_execute_fn");
  await expect(bench.listing).toContainText("It will be a task of @main");
  await bench.rail.getByRole("button", { name: "lower async" }).click();
  await bench.goTo("async-to-async-runtime");
  await expect(bench.listing.locator(".row.removed").first()).toContainText("async.execute");
  await expect(bench.listing.locator(".row.added").first()).toContainText("presplitcoroutine");
});
