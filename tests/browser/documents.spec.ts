// Ways to lose a text, none of which does. The editor's undo history and the browser's storage are the real ones here;
// web/tests/web/documents tries many more sequences against stand-ins.

import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { example, expect, replaceText, test, Workbench } from "./workbench.ts";

const MINE = "// mine\nfn main() { print(7); }\n";
const THEIRS = "// theirs\nfn main() { print(8); }\n";
const LESSON = join(import.meta.dirname, "../course/frozen-v1.md");

const undo = (editor: Locator) => editor.press("ControlOrMeta+z");
const redo = (editor: Locator) => editor.press("ControlOrMeta+Shift+Z");

async function choose(bench: Workbench, button: string, file: string | [name: string, text: string]) {
  const dialog = bench.page.waitForEvent("filechooser");
  await bench.button(button).click();
  const files = typeof file === "string" ? file : { name: file[0], mimeType: "text/plain", buffer: Buffer.from(file[1]) };
  await (await dialog).setFiles(files);
}

async function openFile(bench: Workbench, name: string, text: string) {
  await bench.button("File").click();
  await choose(bench, "Open files…", [name, text]);
  await expect(bench.texts).toHaveValue(name);
}

async function secondWindow(page: Page) {
  const other = new Workbench(await page.context().newPage());
  await other.page.goto(page.url());
  return other;
}

/** Holds that after a reload the learner has just these documents, each by its title. */
async function expectSaved(bench: Workbench, texts: Record<string, string>) {
  await bench.page.reload();
  const options = bench.texts.locator("optgroup[label=Yours] option");
  await expect(options).toHaveCount(Object.keys(texts).length);
  for (const [title, text] of Object.entries(texts)) {
    await bench.texts.selectOption(title);
    await bench.expectText(text);
  }
}

test("undo and redo after an example or a file stay within that document", async ({ bench }) => {
  await bench.paste(MINE);
  for (const leave of [() => bench.texts.selectOption("Event loop (async)"), () => openFile(bench, "a.coro", THEIRS)]) {
    await leave();
    await expect(bench.editor).not.toContainText("// mine");
    const opened = await bench.text();
    await undo(bench.editor);
    await bench.expectText(opened);
    await redo(bench.editor);
    await bench.expectText(opened);
  }
  await expectSaved(bench, { mine: MINE, "a.coro": THEIRS });
});

test("a document that is picked again has its own history", async ({ bench, page }) => {
  await openFile(bench, "a.coro", MINE);
  await bench.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("// more");
  await openFile(bench, "b.coro", THEIRS);
  await bench.texts.selectOption("a.coro");
  await expect(bench.editor).toContainText("// more");
  await undo(bench.editor);
  await undo(bench.editor);
  await bench.expectText(MINE);
  await redo(bench.editor);
  await expectSaved(bench, { "a.coro": `${MINE}// more`, "b.coro": THEIRS });
});

test("undo after coming back from a link does not bring in the link's program", async ({ bench, page }) => {
  await bench.texts.selectOption("Event loop (async)");
  const link = await bench.share();
  await openFile(bench, "a.coro", MINE);

  await page.goto(link);
  await page.getByRole("link", { name: "Back to my work" }).click();
  await expect(bench.editor).toContainText("// mine");
  await undo(bench.editor);
  await bench.expectText(MINE);
  await expectSaved(bench, { "a.coro": MINE });
});

test("C++ that is pasted over Coro is a new document, and no step of the Coro's history", async ({ bench }) => {
  const cpp = "// pasted\n#include <cstdio>\nint main() {}\n";
  await openFile(bench, "a.coro", MINE);
  await bench.paste(cpp);
  await expect(bench.button("C++")).toHaveAttribute("aria-pressed", "true");
  await bench.button("Coro").click();
  await expect(bench.editor).toContainText("// mine");
  await undo(bench.editor);
  await bench.expectText(MINE);
  await expectSaved(bench, { "a.coro": MINE, pasted: cpp });
});

test("a second window that changes its tab or replaces the text takes nothing from the first", async ({ bench, page }) => {
  await bench.paste("// old");
  const other = await secondWindow(page);
  await expect(other.editor).toHaveText("// old");
  await page.bringToFront();
  await bench.editor.press("ControlOrMeta+End");
  await page.keyboard.type("er");
  await expect(other.editor).toHaveText("// older");
  await other.button("LLVM IR").click();
  await page.reload();
  await expect(bench.editor).toHaveText("// older");

  await bench.paste(MINE);
  await other.button("Coro").click();
  await expect(other.editor).toContainText("// mine");
  await other.paste(THEIRS);
  await expect(page.getByRole("alert")).toContainText("What you typed here is now “mine (copy)”");
  await other.page.close();
  await expectSaved(bench, { "mine (copy)": MINE, theirs: THEIRS });
});

test("a document is renamed, and deleted only when that is confirmed", async ({ bench, page }) => {
  await bench.paste(MINE);
  await bench.button("Documents").click();
  page.once("dialog", (dialog) => void dialog.accept("<b>Homework</b>"));
  await bench.button("Rename mine").click();
  page.once("dialog", (dialog) => void dialog.dismiss());
  await bench.button("Delete <b>Homework</b>").click();
  await bench.button("New document").click();
  await expect(bench.editor).toHaveText("");
  await expectSaved(bench, { Untitled: "", "<b>Homework</b>": MINE });

  await bench.button("Documents").click();
  page.once("dialog", (dialog) => void dialog.accept());
  await bench.button("Delete <b>Homework</b>").click();
  await bench.expectText(example("fibonacci.coro"));
  await expectSaved(bench, { Untitled: "" });
});

test("a document that is too large for the storage is named, and the others are saved", async ({ bench, page }) => {
  await openFile(bench, "large.ll", `; ${"x".repeat(98)}\n`.repeat(60_000));
  await expect(page.getByRole("alert")).toContainText("would not save “large.ll”");
  await openFile(bench, "a.coro", MINE);
  await expect(page.getByRole("alert")).toContainText("would not save “large.ll”");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
  await expectSaved(bench, { "a.coro": MINE });
  await asked;
});

test("saved work of version 2 opens whole", async ({ bench, page }) => {
  const work = { open: "llvm", tabs: [{ language: "coro", text: MINE }, { language: "llvm", text: "; ir" }] };
  const json = JSON.stringify({ ...work, drafts: [{ language: "coro", text: THEIRS }], settings: { level: "O2" } });
  await page.evaluate((old) => localStorage.setItem("coroscope.work.v2", old), json);
  await page.reload();
  await expect(bench.editor).toHaveText("; ir");
  await expect(bench.level).toHaveValue("-O2");
  await expectSaved(bench, { mine: MINE, theirs: THEIRS, ir: "; ir" });
});

test("before Clang is loaded, the C++ tab shows nothing of the last program", async ({ bench, page, context }) => {
  await context.route("**/clang.json", (route) => route.fulfill({ body: "null" }));
  await bench.expectRun(example("fibonacci.coro.expected"));
  await expect(bench.debugger).toContainText("exit 0");
  await bench.button("C++").click();
  await expect(bench.debugger).toContainText("There is no program to run yet.");
  await expect(page.getByText("exit 0")).toHaveCount(0);
  await bench.button("Run").click();
  await expect(bench.status).toHaveText("not run");
});

test.describe("in a lesson", () => {
  const card = (page: Page, name: string) => page.getByRole("region", { name });
  const answer = (page: Page) => card(page, "Keep less").getByRole("textbox");
  const press = (page: Page, name: string) => card(page, "Keep less").getByRole("button", { name, exact: true }).click();

  test.beforeEach(async ({ bench, page }) => {
    await page.getByRole("link", { name: "Course", exact: true }).click();
    await choose(bench, "Choose a file…", LESSON);
    await expect(page.getByRole("heading", { name: "Every kind" })).toBeFocused();
  });

  test("undo after going to another version loses neither", async ({ page }) => {
    await replaceText(answer(page), "// first");
    await press(page, "Start again");
    await expect(answer(page)).toContainText("coro powers");
    await replaceText(answer(page), "// second");
    await press(page, "Other version 1");
    await expect(answer(page)).toHaveText("// first");
    await redo(answer(page));
    await undo(answer(page));
    await expect(answer(page)).toContainText("coro powers");
    await redo(answer(page));
    await page.reload();
    await expect(answer(page)).toHaveText("// first");
    await press(page, "Other version 1");
    await expect(answer(page)).toHaveText("// second");
  });

  test("each of many fresh starts keeps its answer", async ({ page }) => {
    for (let start = 1; start <= 22; start++) {
      await replaceText(answer(page), `// try ${start}`);
      await press(page, "Start again");
      await expect(answer(page)).toContainText("coro powers");
    }
    await page.reload();
    for (const start of [22, 21, 1]) {
      await press(page, `Other version ${start}`);
      await expect(answer(page)).toHaveText(`// try ${start}`);
    }
  });

  test("a copy that is edited in the workbench is a document", async ({ bench, page }) => {
    await replaceText(answer(page), "// copied");
    await press(page, "Try a copy in the workbench");
    const editor = card(page, "Workbench").getByRole("textbox", { name: "Source" });
    await expect(editor).toContainText("// copied");
    await replaceText(editor, MINE);
    await page.reload();
    await expect(answer(page)).toHaveText("// copied");
    await page.getByRole("link", { name: "Sandbox", exact: true }).click();
    await expectSaved(bench, { mine: MINE });
  });

  test("a prediction that is half typed outlasts an import", async ({ bench, page }) => {
    await bench.button("twice").click();
    await page.getByRole("textbox", { name: "What it will print" }).fill("half typ");
    await page.getByRole("link", { name: "Contents" }).click();
    const lessons = { frozen: { prints: { answer: "10\n6", accepted: "10\n6" } } };
    await choose(bench, "Import…", ["answers.json", JSON.stringify({ format: "coroscope-answers", version: 1, lessons })]);
    await expect(page.getByText("Imported.")).toBeVisible();
    await page.goBack();
    await page.reload();
    await expect(page.getByRole("group", { name: "Prediction" }).nth(1)).toContainText(/You also wrote\s*half typ/);
  });
});
