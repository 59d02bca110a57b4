import { example, expect, program, test } from "./workbench.ts";

const SAME = { name: "the same behaviour as the input" };

test("each stage is marked, and the WebAssembly once it has run", async ({ bench }) => {
  await expect(bench.verdict).toHaveText("same output at every stage");
  await expect(bench.rail.getByRole("img", SAME)).toHaveCount(5);
  await expect(bench.rail.getByRole("img", { name: "not checked" })).toHaveCount(1);
  await bench.expectRun(example("fibonacci.coro.expected"));
  await expect(bench.rail.getByRole("img", SAME)).toHaveCount(6);
});

test("a difference is named, with the first output that differs", async ({ bench, page }) => {
  const wrongHost = `postMessage({ kind: "output", chunks: [{ fd: 1, text: "0\\n7\\n" }] });
    postMessage({ kind: "exit", status: 0 });`;
  await page.route("**/run-worker.js", (route) => route.fulfill({ contentType: "text/javascript", body: wrongHost }));
  await bench.button("Run").click();
  await bench.button("differs at WebAssembly").click();
  await expect(bench.side).toContainText(`line 2 of its output is "7", where the input's is "1"`);
  await expect(bench.rail.getByRole("img", { name: "behaves differently" })).toHaveCount(1);
});

test("an endless program is not checked, and can still be stepped through", async ({ bench }) => {
  await bench.paste(program("endless.ll"));
  await expect(bench.verdict).toHaveText("not checked");
  await expect(bench.rail.getByRole("img", SAME)).toHaveCount(0);
  await bench.goTo("WebAssembly");
  await expect(bench.listing).toContainText("loop");
});

test("undefined behaviour and leaks are underlined", async ({ bench }) => {
  const start = "coro c() { yield; }\nfn main() {\n  let h = c();\n";
  await bench.paste(`${start}}\n`);
  await expect(bench.editor.locator(".cm-line:has(.cm-lintRange-warning)")).toContainText("let h");
  await bench.paste(`${start}  destroy(h);\n  resume(h);\n}\n`);
  await expect(bench.editor.locator(".cm-line:has(.cm-lintRange-error)")).toContainText("resume(h)");
  await bench.button("undefined behaviour").click();
  await expect(bench.side).toContainText("line 5");
});

test("a program without main gets no mark", async ({ bench }) => {
  await bench.paste("define void @f() {\n  ret void\n}\n");
  await expect(bench.verdict).toHaveText("nothing to run");
  await expect(bench.rail.getByRole("img")).toHaveCount(0);
  await expect(bench.editor.locator(".cm-lintRange-error")).toHaveCount(0);
});
