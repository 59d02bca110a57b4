// An attribute's card, a false attribute, and the lesson that tells one.

import type { Page } from "@playwright/test";
import { axe } from "./axe.ts";
import { expect, program, test, type Workbench } from "./workbench.ts";

const LIE = program("lie.ll");

const card = (page: Page) => page.getByRole("group", { name: "Attribute" });
const title = (page: Page) => card(page).getByRole("heading", { level: 2 });

/** The editor has no element for a plain word, so the click goes to where its text is drawn. */
async function clickInEditor({ editor }: Workbench, word: string) {
  const line = editor.locator(".cm-line", { hasText: word }).first();
  const position = await line.evaluate((element, wanted) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.textContent!.includes(wanted));
    const [range, start] = [new Range(), texts.currentNode.textContent!.indexOf(wanted)];
    range.setStart(texts.currentNode, start + 1);
    range.setEnd(texts.currentNode, start + 2);
    const [letter, whole] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
    return { x: letter.left - whole.left, y: letter.top - whole.top + letter.height / 2 };
  }, word);
  await line.click({ position });
}

async function openLie(bench: Workbench) {
  await bench.paste(LIE);
  await expect(bench.verdict).toHaveText("false attribute");
}

test("a card says what an attribute promises, and leads to the pass that relied on it", async ({ bench, page, context }) => {
  await openLie(bench);
  await bench.functions.selectOption("@spend");
  await bench.listing.getByText("readonly").click();
  await expect(title(page)).toHaveText("readonly");
  await expect(card(page)).toContainText(/parameter %balance of @spend.*No pass relied on it.*What an optimiser may do.*may stand on/);
  await expect(card(page)).toContainText(/before the split.*After the split/);

  await bench.level.selectOption("-O2");
  await card(page).getByRole("button", { name: "Go to forward" }).click();
  await expect(bench.stop).toContainText("forward");
  await expect(bench.functions).toHaveValue("@main");
  await expect(bench.listing.locator(".removed").first()).toContainText("%left = load");

  const visitor = await context.newPage();
  await visitor.goto(await bench.share());
  await expect(card(visitor)).toContainText("forward relied on it");
  await visitor.close();

  for (const [colorScheme, width] of [["dark", 390], ["light", 1280]] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    expect((await axe(page).include(".side").analyze()).violations).toEqual([]);
    expect(await card(page).evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  }
  await bench.button("Close").click();
  await expect(bench.button("What happened")).toHaveAttribute("aria-pressed", "true");
});

test("Enter goes through a row's values and attributes, at a stage that a pass has made", async ({ bench, page }) => {
  await bench.showTab("IR");
  await bench.goTo("coro-cleanup");
  await bench.functions.selectOption("@fib.resume");
  await expect(bench.listing.locator(".row").first()).toContainText("@fib.resume(");
  await bench.listing.press("Home");
  await expect(bench.listing.locator(".cursor")).toContainText("define");
  await page.keyboard.press("Enter");
  await expect(bench.listing.locator(".cursor .picked")).toHaveCount(1);
  const attributes = await bench.listing.locator(".cursor .attribute").allTextContents();
  expect(attributes).toContain("nonnull");
  for (const keyword of attributes) {
    await page.keyboard.press("Enter");
    await expect(title(page)).toContainText(keyword);
    await expect(bench.listing.locator(".attribute.chosen")).toHaveText(keyword);
    if (keyword === "nonnull") await expect(card(page)).toContainText("coro-split added it");
  }
  await page.keyboard.press("Enter");
  await expect(card(page)).toBeHidden();
});

test("in the editor, the card follows the cursor, and goes with an edit", async ({ bench, page }) => {
  await openLie(bench);
  await clickInEditor(bench, "readonly");
  await expect(title(page)).toHaveText("readonly");
  await expect(card(page).getByRole("button", { name: "Show in Diagnostics" })).toBeVisible();
  await clickInEditor(bench, "align");
  await expect(card(page)).toBeHidden();

  await page.keyboard.press("ControlOrMeta+Home");
  for (let column = 0; column <= LIE.indexOf("noinline"); column++) await page.keyboard.press("ArrowRight");
  await expect(title(page)).toHaveText("noinline");
  await expect(card(page).getByRole("button", { name: "Show in Diagnostics" })).toBeHidden();
  await page.keyboard.type("x");
  await expect(card(page)).toBeHidden();
});

test("on a phone, the card comes right below the editor, which stays where it is", async ({ bench, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openLie(bench);
  await bench.editor.press("ControlOrMeta+Home");
  const source = page.getByRole("region", { name: "Source" });
  const before = (await source.boundingBox())!;
  await clickInEditor(bench, "readonly");
  await expect(card(page)).toBeInViewport({ ratio: 1 });
  await expect(bench.output.getByRole("heading")).toBeInViewport();
  expect(await source.boundingBox()).toEqual(before);
  expect((await card(page).boundingBox())!.y).toBeGreaterThan(before.y + before.height);
  await page.keyboard.type("x");
  await expect(card(page)).toBeHidden();
  expect(await source.boundingBox()).toEqual(before);
});

test("an attribute of MLIR is picked in its source and in its listing", async ({ bench, page }) => {
  await bench.paste("llvm.func @first(%list: !llvm.ptr {llvm.nonnull, llvm.noundef}) attributes {no_unwind} {\n  llvm.return\n}\n");
  await expect(bench.functions).toHaveValue("@first");
  await clickInEditor(bench, "nonnull");
  await expect(title(page)).toContainText("nonnull");
  await bench.listing.getByText("llvm.noundef").click();
  await expect(title(page)).toContainText("noundef");
  await bench.listing.getByText("no_unwind").click();
  await expect(title(page)).toContainText(/no_?unwind/);
  await expect(card(page)).toContainText("On @first.");
});

test("a false attribute is shown in both its places, also after a run that seems fine", async ({ bench }) => {
  await openLie(bench);
  await expect(bench.editor.locator(".cm-lintRange-info")).toHaveText("readonly");
  await expect(bench.editor.locator(".cm-line:has(.cm-lintRange-error)")).toContainText("store i32 %new");
  await bench.button("false attribute").click();
  await expect(bench.side).toContainText(/broken-attribute\s*line 5.*readonly.*line 1/);

  for (const [level, printed] of [["-O0", "70"], ["-O2", "100"]] as const) {
    await bench.level.selectOption(level);
    await bench.button("Run").click();
    await expect(bench.output.locator("pre")).toHaveText(printed);
    await expect(bench.status).toHaveText("exit 0, but undefined behaviour");
    await expect(bench.output).toContainText(/Undefined behaviour at line 5: .*readonly/);
  }
  await bench.output.getByRole("button", { name: "line 1", exact: true }).first().click();
  await expect(bench.editor.locator(".marked")).toContainText("readonly");

  await bench.paste(LIE.replace("readonly ", ""));
  await expect(bench.verdict).toHaveText("same output at every stage");
  await bench.expectRun("70\n");
});

test("Fix it mends an attribute that the verifier refuses", async ({ bench }) => {
  const declaring = (declared: string) => `declare ${declared}\ndefine i32 @main() {\n  ret i32 0\n}\n`;
  for (const [wrong, underlined, right] of [
    ["void @f(ptr zeroext)", "zeroext", "void @f(ptr)"],
    ["nonnull i32 @f()", "nonnull", "i32 @f()"],
    ["void @f(ptr align 3)", "3", "void @f(ptr align 1)"],
    ["byval(i8) ptr @f()", "byval", "ptr @f()"],
  ] as const) {
    await bench.paste(declaring(wrong));
    await expect(bench.editor.locator(".cm-line:has(.cm-lintRange-error)")).toHaveText(`declare ${wrong}`);
    await expect(bench.editor.locator(".cm-lintRange-error").filter({ hasText: underlined })).toHaveCount(1);
    await bench.button("Fix it").click();
    await bench.expectText(declaring(right));
    await expect(bench.verdict).toHaveText("same output at every stage");
  }
});

test("in lesson 10 the learner tells a lie, and it is caught", async ({ bench, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(`${process.env["SITE"]}#/course/attributes`);
  await page.getByRole("button", { name: "Open in the workbench" }).nth(1).click();
  const workbench = page.getByRole("region", { name: "Workbench" });
  const editor = workbench.getByRole("textbox", { name: "Source" });
  await expect(editor).toContainText("@spend");
  await bench.expectRun("70\n");

  await editor.press("ControlOrMeta+Home");
  for (let column = 0; column < "define void @spend(ptr ".length; column++) await page.keyboard.press("ArrowRight");
  await page.keyboard.type("readonly ");
  await expect(bench.verdict).toHaveText("false attribute");
  await bench.button("Run").click();
  await expect(bench.output.locator("pre")).toHaveText("100");
  await expect(bench.status).toHaveText("exit 0, but undefined behaviour");

  await bench.button("100").click();
  await page.getByRole("link", { name: "replaced the load by 100" }).click();
  await expect(bench.listing.locator(".removed").first()).toContainText("%left = load");
  await expect(bench.verdict).toHaveText("false attribute");
  // On gaining the focus, CodeMirror undoes a scroll to the top that it has not heard of yet.
  await editor.locator(".cm-lintRange-info").hover();
  await editor.locator(".cm-lintRange-info").click();
  const toPass = card(page).getByRole("button", { name: "Go to forward" });
  await expect(toPass).toBeInViewport({ ratio: 1 });
  await bench.button("Run").click();
  await expect(bench.status).toHaveText("exit 0, but undefined behaviour");
  await expect(toPass).toBeInViewport({ ratio: 1 });
  await page.getByRole("link", { name: "stops at the store" }).click();
  await expect(bench.side).toContainText("broken-attribute");

  await bench.button("No: it verifies, but has undefined behaviour").click();
  await page.getByRole("link", { name: "stops at the call" }).click();
  await expect(editor.locator(".here.fault")).toContainText("@first(ptr null)");
});
