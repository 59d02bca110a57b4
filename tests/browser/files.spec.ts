// A C++ document of several files. Only the last two tests need Clang.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { axe } from "./axe.ts";
import { expect, program, test, type Workbench } from "./workbench.ts";

const PROJECT = join(import.meta.dirname, "programs/squares");
const NAMES = ["app.cpp", "generator.h", "squares.h", "another_test.cpp"];
const HEADER = program("squares/src/squares.h");
const SLOW = { timeout: 150_000 };

const tabs = (bench: Workbench) => bench.page.getByRole("tablist", { name: "Files" }).getByRole("tab");
const openTab = (bench: Workbench) => bench.page.getByRole("tab", { selected: true });

async function showFile(bench: Workbench, name: string, holding: string) {
  await tabs(bench).filter({ hasText: name }).click();
  await expect(bench.editor).toContainText(holding);
}

async function choose(bench: Workbench, button: string, paths: string | string[]) {
  await bench.button("File").click();
  const dialog = bench.page.waitForEvent("filechooser");
  await bench.button(button).click();
  await (await dialog).setFiles(paths);
}

async function openProject(bench: Workbench) {
  await choose(bench, "Open a folder of C++…", PROJECT);
  await expect(tabs(bench)).toHaveText(NAMES);
}

async function loadClang(bench: Workbench) {
  await bench.button(/^Load Clang/).click();
  await expect(bench.listing).toContainText("co_yield", SLOW);
}

/** A folder in the test's own directory. */
function write(name: string, files: Record<string, string>): string {
  const folder = test.info().outputPath(name);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** A page's script cannot make a drop that has a folder, but the browser's debugger can. */
async function drop({ page }: Workbench, path: string) {
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 400, data: { items: [], files: [path], dragOperationsMask: 1 } });
  }
}

test("a dropped folder is one document, and the page says what it left out", async ({ bench, page }) => {
  const folder = write("squares", { ".git/HEAD": "x", "build/id.cpp": "int main() {}", "README.md": "x", "src/logo.h": "\0" });
  cpSync(PROJECT, folder, { recursive: true });
  await drop(bench, folder);
  await expect(tabs(bench)).toHaveText(NAMES);
  await expect(bench.texts).toHaveValue("squares");
  const notice = page.locator(".notice");
  await expect(notice).toContainText("Only one of the 2 sources is compiled: src/app.cpp.");
  await expect(notice).toContainText("Left out: .git/ (hidden); README.md (not C++); build/ (build output); src/logo.h (it is not text).");

  await drop(bench, write("huge", Object.fromEntries(Array.from({ length: 501 }, (_, n) => [`${n}.h`, ""]))));
  await expect(notice).toContainText(/huge was not opened: .*501 C\+\+ files/);
  await drop(bench, write("prose", { "a.txt": "" }));
  await expect(notice).toContainText("No C++ was found. Left out: a.txt (not C++).");
  await expect(tabs(bench)).toHaveText(NAMES);
});

test("each file has an undo history, which outlasts a new name", async ({ bench, page }) => {
  const answers: (string | boolean)[] = ["main.cpp", "task.h", "lib/job.h", false, true];
  const questions: string[] = [];
  page.on("dialog", (dialog) => {
    const answer = answers.shift()!;
    questions.push(dialog.message());
    void (answer === false ? dialog.dismiss() : dialog.accept(answer === true ? undefined : answer));
  });
  const command = async (name: string) => {
    await bench.button("This file").click();
    await bench.button(name).click();
  };
  await bench.button("C++").click();
  await bench.paste("// source");
  await bench.button("Add a file").click();
  await expect(openTab(bench)).toHaveText("task.h");
  expect(questions[1]).toContain("“main.cpp” clashes with another file's name.");
  await expect(bench.editor).toHaveText("");
  await bench.paste("// header");

  await openTab(bench).press("ArrowLeft");
  await expect(bench.editor).toHaveText("// source");
  await page.keyboard.press("ArrowRight");
  await expect(bench.editor).toHaveText("// header");
  await command("Rename…");
  await expect(openTab(bench)).toHaveText("job.h");
  for (let times = 0; times < 2; times++) await bench.editor.press("ControlOrMeta+z");
  await expect(bench.editor).toHaveText("");
  await bench.editor.press("ControlOrMeta+y");
  await expect(bench.editor).toHaveText("// header");
  expect((await axe(page).include(".source").analyze()).violations).toEqual([]);

  await command("Remove…");
  await expect.poll(() => questions.at(-1)).toBe("Remove lib/job.h and its 1 line? This cannot be undone.");
  await expect(tabs(bench)).toHaveCount(2);
  await command("Remove…");
  await expect(tabs(bench)).toHaveText(["main.cpp"]);
  await expect(bench.editor).toHaveText("// source");
});

test("a reload, another window, a link and a download have all the files", async ({ bench, page, context, browser }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openProject(bench);
  const other = await context.newPage();
  await other.goto(process.env["SITE"]!);
  await other.getByRole("tab", { name: "squares.h" }).click();
  await showFile(bench, "squares.h", "co_yield");
  await bench.paste(`${HEADER}// mine`);
  await expect(other.getByRole("textbox", { name: "Source" })).toContainText("// mine");
  await other.close();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.reload();
  await showFile(bench, "squares.h", "// mine");
  const link = await bench.share();
  const stranger = await browser.newPage();
  await stranger.goto(link);
  await expect(stranger.getByRole("tab")).toHaveText(NAMES);
  await expect(stranger.getByRole("textbox", { name: "Source" })).toContainText("// mine");
  await stranger.close();

  await bench.button("File").click();
  const started = page.waitForEvent("download");
  await bench.button("Download the source").click();
  expect((await started).suggestedFilename()).toBe("program.zip");
  expect(readFileSync(await (await started).path(), "utf8")).toContain(`src/squares.h${HEADER}// mine`);
});

test("problems, fixes, marks and the debugger go to the right file", async ({ bench, page }) => {
  test.slow();
  await openProject(bench);
  await loadClang(bench);
  await bench.expectRun("1\n4\n9\n");
  await bench.listing.getByText("co_yield").first().click();
  await expect(openTab(bench)).toHaveText("squares.h");
  await expect(bench.editor.locator(".marked")).toHaveText("co_yield square;");

  await page.locator(".cm-lineNumbers").getByText("6", { exact: true }).click();
  await showFile(bench, "app.cpp", "printf");
  await expect(page.locator(".cm-lineNumbers .breakpoint")).toHaveCount(0);
  await page.locator(".cm-lineNumbers").getByText("7", { exact: true }).click();
  for (const [file, line] of [["squares.h", /n \* n/], ["app.cpp", /printf/], ["squares.h", /n \* n/]] as const) {
    await page.keyboard.press("F8");
    await expect(openTab(bench)).toHaveText(file);
    await expect(bench.editor.locator(".here")).toHaveText(line);
  }
  await expect(bench.debugger).toContainText("line 6 of squares.h");

  const wrong = HEADER.replace("n * n;", "n * n");
  await bench.paste(wrong);
  await showFile(bench, "app.cpp", "printf");
  await expect(bench.side).toContainText("line 6 of squares.h");
  await expect(page.getByRole("tab", { name: /squares.h.*has errors/ })).toBeVisible();
  await expect(bench.editor.locator(".cm-lintRange, .cm-lintPoint")).toHaveCount(0);
  await bench.button("Fix it").click();
  await expect(bench.editor).toContainText("n * n;");
  await bench.editor.press("ControlOrMeta+z");
  await bench.expectText(wrong);

  await showFile(bench, "another_test.cpp", "tested");
  await bench.button("Compile this one instead").click();
  await expect(bench.listing).toContainText("tested");
  await bench.expectRun("tested\n");
});

test("Clang's own frame stands beside ours, and follows the level and the edits", async ({ bench, page }) => {
  test.slow();
  await openProject(bench);
  await loadClang(bench);
  await bench.goTo("coro-split");
  const opinions = bench.frame.locator(".opinion");
  await expect(opinions.first()).toContainText(/Clang.*-O0.* \d+ bytes/, SLOW);

  await bench.level.selectOption("-O2");
  await expect(opinions.filter({ hasText: "-O0" })).toHaveCount(0);
  await showFile(bench, "squares.h", "co_yield");
  await bench.paste(HEADER.replace("co_yield square;", "volatile char pad[4000]; pad[n] = 1; $& square = pad[n];"));
  await expect(bench.frame.getByRole("heading").first()).toContainText(/4,?0\d\d bytes/);
  await expect(opinions.first()).toContainText(/Clang.*-O2.* 4,?0\d\d bytes/, SLOW);
  await expect(bench.frame.getByRole("list", { name: "Calls of coroutines" }).locator(".opinion")).toContainText("Clang");
  expect((await axe(page).include(".side").analyze()).violations).toEqual([]);
});
