import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { axe } from "./axe.ts";
import { example, expect, program, test } from "./workbench.ts";

const graph = (page: Page) => page.getByRole("group", { name: "Graph" });
const block = (page: Page, name: string) => graph(page).locator(".node", { has: page.getByText(name, { exact: true }) });

async function expectAccessible(page: Page) {
  const { violations } = await axe(page).withTags(["wcag2a", "wcag2aa", "wcag21aa"]).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
}

test("passes are moved and switched off by keyboard, and the page says what breaks", async ({ bench, page }) => {
  const panel = page.getByRole("group", { name: "Pass editor" });
  await bench.button("Edit passes").press("Enter");
  await bench.button("Run coro-split later").press("Enter");
  await expect(panel).toContainText("coro-cleanup runs before coro-split");
  await expect(bench.button("Run coro-split later")).toBeFocused();
  await expect(bench.rail.locator(".card")).toContainText(["front end", "coro-cleanup", "coro-split"]);
  await expectAccessible(page);

  await panel.getByRole("checkbox", { name: "coro-split" }).press("Space");
  await expect(panel).toContainText("Without coro-split, @fib still stops in the middle");
  await page.keyboard.press("Escape");
  await bench.button("Reset the passes").click();
  await expect(bench.verdict).toHaveText("same output at every stage");
});

test("at -O2 a pass is moved out of its group, and the list is shown as the command takes it", async ({ bench, page }) => {
  const panel = page.getByRole("group", { name: "Pass editor" });
  const rounds = panel.getByRole("list", { name: "Up to 8 rounds" });
  await bench.level.selectOption("-O2");
  await bench.button("Edit passes").click();
  await rounds.getByRole("button", { name: "Run coro-elide later" }).press("Enter");
  await expect(bench.button("Run coro-elide later")).toBeFocused();
  await expect(rounds).not.toContainText("coro-elide");

  const sroa = rounds.getByRole("checkbox", { name: "sroa" });
  await sroa.press("Space");
  await expect(sroa).not.toBeChecked();
  await expect(sroa).toBeFocused();
  await expect(panel.locator(".as-text")).toContainText(
    "-O2 --passes 'globaldce,cgscc(coro-unwind,coro-early,repeat<8>(inline,fold,simplifycfg,forward,dce,coro-devirt),coro-elide,",
  );
  await expect(bench.verdict).toHaveText("same output at every stage");
  await expectAccessible(page);
});

for (const width of [1280, 390]) {
  test(`at ${width} px, advice pushes neither the moved pass nor the buttons out of sight`, async ({ bench, page }) => {
    await page.setViewportSize({ width, height: 720 });
    await bench.level.selectOption("-O2");
    await bench.button("Edit passes").click();
    for (let places = 0; places < 2; places++) {
      const before = await page.locator(".as-text").textContent();
      await bench.button("Run coro-cleanup earlier").press("Enter");
      await expect(page.locator(".as-text")).not.toHaveText(before!);
    }
    await expect(page.getByRole("group", { name: "Pass editor" })).toContainText("coro-cleanup is in the same group");
    for (const name of ["Run coro-cleanup earlier", "Done"]) await expect(bench.button(name)).toBeInViewport({ ratio: 0.9 });
  });
}

for (const [bug, pass, broken] of [
  ["presplit-late", "always-inline", "@twice"],
  ["once-result-unspilled", "coro-split", "@cloakroom"],
  ["result-attrs-dropped", "mlir-translate", "@is_odd"],
  ["escaped-alloca", "coro-split", "@lend"],
  ["no-tail-transfer", "coro-split", "@spin"],
  ["elide-ignores-unwind", "coro-elide", "@start"],
] as const) {
  test(`the replay ${bug} opens on the pass that it spoils`, async ({ bench, page }) => {
    await page.getByRole("combobox", { name: "Replay a bug" }).selectOption(bug);
    await bench.button("Open a program that it breaks").click();
    await expect(bench.verdict).toHaveText(`differs at ${pass}`);
    await expect(bench.rail.locator(".guilty [aria-current]")).toContainText(pass);
    await expect(bench.rail.locator(".guilty")).toHaveCount(1);
    await expect(bench.functions).toHaveValue(broken);

    await bench.goTo("WebAssembly");
    await bench.verdict.getByRole("button").click();
    await bench.button(/^(Show what it does|Go to that stage)/).click();
    await expect(bench.stop).toContainText(pass);
    await bench.button("Switch it off").click();
    await expect(bench.rail.locator(".guilty")).toHaveCount(0);
  });
}

test("a value stays picked from pass to pass, and a source line is found in each view", async ({ bench, page }) => {
  await bench.showIr();
  await bench.listing.getByText("%b", { exact: true }).first().click();
  await expect(bench.editor.locator(".marked")).toHaveText("let b = 1;");
  await bench.goTo("coro-split");
  await bench.goTo("spills");
  await expect(bench.listing.locator(".picked")).toContainText(["%b.slot", "%b", "%b.reload"]);
  await expect(bench.frame).toContainText("Why is b here?");
  await expect(bench.editor.locator(".held")).toHaveText(["n", "a", "b"]);

  await bench.button("Side by side").click();
  await expect(bench.listing.locator(".pair", { hasText: "%next = add" }).locator(".row")).toContainText(["%a, %b", "%a.reload"]);
  await bench.editor.getByText("next = a + b").click();
  await expect(bench.listing.locator(".marked.added")).toContainText(["%next = add"]);
  await bench.showTab("Graph");
  await expect(graph(page).locator(".node.lit .title")).toHaveText("resumed");
});

test("an intrinsic or attribute says what it means, to the pointer and to the keyboard", async ({ bench, page }) => {
  await bench.showIr();
  await bench.listing.getByText("@llvm.coro.begin").hover();
  await expect(page.getByRole("tooltip")).toContainText("Sets up the frame");
  await bench.listing.press("ArrowDown");
  await expect(page.getByRole("status", { name: "Meanings" })).toContainText("A coroutine that is not split yet");
});

test("the graph marks a suspend's edges, shows a slot's path, zooms and is saved", async ({ bench, page }) => {
  await bench.showTab("Graph");
  await expect(graph(page).locator(".edge.resume")).toHaveText("resume");
  await expect(graph(page).locator(".edge.destroy")).toHaveCount(2);
  await bench.goTo("coro-split");
  await bench.frame.getByRole("button", { name: /^b:/ }).click();
  await bench.button("Show the path").click();
  await expect(graph(page).locator(".event")).toHaveText(["1 sets b", "2 suspends", "3 uses b"]);
  await expect(graph(page).locator(".edge.walked")).toHaveCount(3);

  const width = async () => (await graph(page).locator("svg").boundingBox())!.width;
  const before = await width();
  await bench.button("Zoom in").click();
  await expect.poll(width).toBeCloseTo(before * 1.25, 0);
  const [saved] = await Promise.all([page.waitForEvent("download"), bench.button("Save SVG").click()]);
  expect(saved.suggestedFilename()).toBe("fib.graph.svg");
  expect(readFileSync(await saved.path(), "utf8")).toMatch(/^<svg[^>]*xmlns=.*>resume\.0</);
});

test("the analyses go round by round, and the states are drawn", async ({ bench, page }) => {
  await bench.showTab("Analyses");
  await bench.button("Previous round").click();
  await expect(block(page, "body").locator(".member:not(.later)")).toHaveCount(0);
  await bench.button("Next round").click();
  await expect(block(page, "body").locator(".fresh")).toContainText(["%b"]);

  await bench.button("Suspend crossing").click();
  await expect(block(page, "resumed").locator(".member.read")).toHaveCount(3);
  await bench.button("Next round").click();
  await expect(page.locator(".rounds")).toContainText("fixed point. The frame must hold %n, %a, %b.");
  await expectAccessible(page);
  await bench.button("Dominators").click();
  await expect(block(page, "resumed")).toContainText("frontier: loop");
  await bench.showTab("States");
  await graph(page).getByText("suspend 0").click();
  await expect(bench.editor.locator(".marked")).toHaveText("yield a;");
});

test("a frame stands beside that of another ABI or level", async ({ bench, page }) => {
  await bench.button("Compare").click();
  const comparison = page.getByRole("group", { name: "Comparison" });
  await expect(comparison.getByRole("button", { name: /^b:.* 4 B/ })).toHaveCount(2);
  await expect(comparison.getByRole("button", { name: /^resume:/ })).toHaveCount(1);
  await page.getByRole("combobox", { name: "Compare with" }).selectOption("switch, -O2");
  await expect(comparison.getByRole("row", { name: "elided" }).getByRole("cell")).toHaveText(["0", "1"]);
  await expectAccessible(page);
});

test("Clang's file opens on its coroutine, with the library folded away", async ({ bench }) => {
  await bench.paste(program("gen_fibonacci.ll"));
  await expect(bench.listing).toContainText('@"fib(int)"(');
  await expect(bench.editor.getByText("@_Z3fibi").first()).toBeInViewport();
  const library = bench.functions.locator("option", { hasText: /^std::/ });
  await expect(library).toHaveCount(0);
  await bench.functions.selectOption((await bench.functions.getByText("library functions").textContent())!);
  await expect(library).not.toHaveCount(0);
});

test("a long function is drawn only where it is read", async ({ bench }) => {
  await bench.showIr();
  await bench.paste(example("fibonacci.coro").replace("yield a;", "yield a;\n".repeat(300)));
  await expect(bench.rail).toContainText(/\d{4} lines/);
  expect(await bench.listing.locator(".row").count()).toBeLessThan(100);
  await bench.listing.press("End");
  await expect(bench.listing).toContainText("ret ptr");
});
