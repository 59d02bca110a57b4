import { axe } from "./axe.ts";
import { example, expect, test } from "./workbench.ts";

// Routes do not see what a service worker fetches.
test.use({ serviceWorkers: "block" });

test("Clang is loaded on request, compiles and runs C++, and is remembered", async ({ bench, page, context }) => {
  const downloads: string[] = [];
  context.on("request", (request) => request.url().includes("/clang/") && downloads.push(request.url()));
  const pane = page.getByRole("region", { name: "Clang" });
  await bench.button("C++").click();
  await expect(pane).toContainText("C++ needs Clang");
  expect((await axe(page).include(".clang").analyze()).violations).toEqual([]);
  expect(downloads).toEqual([]);

  await context.route("**/llvm.core.wasm.packed", (route) => route.fulfill({ body: "cut" }), { times: 1 });
  await bench.button(/^Load Clang/).click();
  await expect(pane).toContainText("Clang did not load");
  await bench.button("Try again").click();
  await expect(pane.getByRole("progressbar")).toBeVisible();
  await expect(bench.listing).toContainText("co_yield", { timeout: 120_000 });
  await bench.expectRun(example("generator.cpp.expected"));

  await bench.paste(example("generator.cpp").replace("a + b;", "a + b"));
  await expect(bench.side).toContainText("expected ; at end of declaration");
  await bench.button("Fix it").click();
  await expect(bench.listing).toBeVisible();

  await bench.paste(example("generator.cpp").replace("  while (", "  numbers.handle = nullptr;\n  numbers.handle.resume();\n$&"));
  await bench.button("Run").click();
  await expect(bench.output).toContainText("numbers.handle.resume();");

  downloads.length = 0;
  await page.reload();
  await expect(bench.listing).toContainText("co_yield", { timeout: 120_000 });
  expect(downloads).toEqual([]);

  await bench.button("Remove Clang").click();
  await expect(pane).toContainText("C++ needs Clang");
  await page.reload();
  await expect(pane).toContainText("C++ needs Clang");
});

test("a site without Clang says so", async ({ bench, page, context }) => {
  await context.route("**/clang.json", (route) => route.fulfill({ body: "null" }));
  await bench.button("C++").click();
  await expect(page.getByRole("region", { name: "Clang" })).toContainText("This site was built without Clang");
});
