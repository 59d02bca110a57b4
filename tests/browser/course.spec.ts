// The course, as a student and a teacher use it.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as plain, type Locator, type Page } from "@playwright/test";
import { axe } from "./axe.ts";
import { serve } from "./server.ts";
import { expect, replaceText, test } from "./workbench.ts";

const SAMPLES = join(import.meta.dirname, "../course");
const LESSON = join(SAMPLES, "frozen-v1.md");
const SMALL = "coro powers(n: i64) yields i64 { yield n; yield n * n; yield n * n * n; }";

const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const exercise = (page: Page, name: string) => page.getByRole("region", { name });

async function choose(page: Page, name: string, file: string | { name: string; mimeType: string; buffer: Buffer }) {
  const dialog = page.waitForEvent("filechooser");
  await button(page, name).click();
  await (await dialog).setFiles(file);
}

async function check(card: Locator, expected: string) {
  await button(card, "Check").click();
  await expect(card.getByRole("status")).toContainText(expected);
}

async function expectAccessible(page: Page) {
  const { violations } = await axe(page).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
}

test("a student takes a lesson and hands it in, and the command grades it", async ({ bench, page }) => {
  await link(page, "Course").click();
  await choose(page, "Choose a file…", LESSON);
  await expect(page.getByRole("heading", { name: "Every kind" })).toBeFocused();

  await expect(link(page, "has a slot")).toBeHidden();
  await button(page, "twice").click();
  await expect(page.getByText("Not quite.")).toBeVisible();
  await link(page, "has a slot").click();
  await expect(bench.stop).toContainText("frame");
  await expect(bench.frame.getByRole("button", { pressed: true })).toContainText("next");
  await link(page, "the second suspend").click();
  await expect(page.getByRole("region", { name: "Debugger" })).toBeVisible();
  await link(page, "has a slot").click();
  await bench.goTo("coro-cleanup");
  await link(page, "has a slot").click();
  await expect(bench.stop).toContainText("frame");

  const output = exercise(page, "What it prints");
  await output.getByRole("textbox").fill("10\n7");
  await check(output, "line 2 differs");
  await button(output, "Hint").click();
  await expect(output).toContainText("There are two lines.");
  await expect(output).not.toContainText("The first is");
  await output.getByRole("textbox").fill("10\n6");
  await check(output, "Right.");

  await exercise(page, "What it keeps").getByRole("checkbox", { name: "twice" }).check();
  await check(exercise(page, "What it keeps"), "twice has no slot");

  const order = exercise(page, "In order");
  await check(order, "Not yet.");
  for (const [pass, places] of [["always-inline", 3], ["coro-cleanup", 2], ["coro-split", 1]] as const) {
    await button(order, `Run ${pass} later`).focus();
    for (let place = 0; place < places; place++) {
      const before = await order.locator(".sequence").textContent();
      await page.keyboard.press("Enter");
      await expect(order.locator(".sequence")).not.toHaveText(before!);
    }
  }
  await check(order, "Right.");

  const shrink = exercise(page, "Keep less");
  await replaceText(shrink.getByRole("textbox"), SMALL.replace("yield n;", "while true {}"));
  await check(shrink, "never ends");
  await replaceText(shrink.getByRole("textbox"), SMALL);
  await page.reload();
  await check(shrink, "The frame has 40 bytes");
  await expectAccessible(page);

  await link(page, "Contents").click();
  await expect(page.getByRole("link", { name: "Every kind" }).last()).toContainText("4 of 11");
  await page.getByLabel("Your name").fill("A. Student");
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await button(page, "Export answers").click();
  const marks = execFileSync(process.env["COROSCOPE"]!, ["grade", LESSON, await (await download).path()], { encoding: "utf8" });
  expect(marks.split("\n")[1]).toMatch(/^A\. Student,[^,]+,4,9,1,0,1,,2,,,,$/);
});

test("neither a second tab nor an import loses an answer", async ({ bench: { page }, context }) => {
  await link(page, "Course").click();
  await choose(page, "Choose a file…", LESSON);
  await exercise(page, "What it prints").getByRole("textbox").fill("mine");
  const other = await context.newPage();
  await other.goto(page.url());
  await replaceText(exercise(other, "Mend it").getByRole("textbox"), "; from the other tab");
  await expect(exercise(page, "Mend it").getByRole("textbox")).toHaveText("; from the other tab");

  await link(page, "Contents").click();
  await choose(page, "Import…", LESSON);
  await expect(page.getByText("is not an answer file")).toBeVisible();
  await choose(page, "Import…", join(SAMPLES, "frozen-v1.json"));
  await expect(page.getByLabel("Your name")).toHaveValue("A. Student");
  const output = exercise(other, "What it prints");
  await expect(exercise(other, "What it keeps")).toContainText("Solved");
  await expect(output.getByRole("textbox")).toHaveValue("mine");
  await button(output, "Other version 1").click();
  await expect(output.getByRole("textbox")).toHaveValue("10\n7");
});

test("“Solved” agrees with the grade after a revision and an import", async ({ bench: { page } }, { outputDir }) => {
  const revised = join(outputDir, "revised.md");
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(revised, readFileSync(LESSON, "utf8").replace("steps(5)", "steps(6)"));
  const output = exercise(page, "What it prints");
  const expectPoints = async (points: number) => {
    await link(page, "Contents").click();
    await page.getByLabel("Your name").fill("A. Student");
    const download = page.waitForEvent("download");
    await button(page, "Export answers").click();
    const marks = execFileSync(process.env["COROSCOPE"]!, ["grade", revised, await (await download).path()], { encoding: "utf8" });
    expect(marks.split("\n")[1]!.split(",")[2]).toBe(`${points}`);
  };

  await link(page, "Course").click();
  await choose(page, "Choose a file…", LESSON);
  await output.getByRole("textbox").fill("10\n6");
  await check(output, "Right.");
  await expect(output).toContainText("Solved");
  await link(page, "Contents").click();
  await choose(page, "Choose a file…", revised);
  await check(output, "Not yet.");
  await expect(output).not.toContainText("Solved");
  await expectPoints(0);

  // The browser's answer is stale, and the file's is right but was never checked.
  const file = { format: "coroscope-answers", version: 1, lessons: { frozen: { output: { answer: "12\n7" } } } };
  await choose(page, "Import…", { name: "a.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(file)) });
  await expect(page.getByText("Imported.")).toBeVisible();
  await page.goBack();
  await expect(output).toContainText("Solved");
  await expectPoints(1);
});

test("two windows type in different exercises at once", async ({ bench: { page }, context }) => {
  await link(page, "Course").click();
  await choose(page, "Choose a file…", LESSON);
  await exercise(page, "What it prints").getByRole("textbox").click();
  const other = await context.newPage();
  await other.goto(page.url());
  await replaceText(exercise(other, "Mend it").getByRole("textbox"), ";");
  const [letters, digits] = ["abcdefghijklmnopqrstuvwxyz", "01234567890123456789"];
  await Promise.all([page.keyboard.type(letters, { delay: 10 }), other.keyboard.type(digits, { delay: 10 })]);
  await other.reload();
  for (const window of [page, other]) {
    await expect(exercise(window, "What it prints").getByRole("textbox")).toHaveValue(letters);
    await expect(exercise(window, "Mend it").getByRole("textbox")).toHaveText(`;${digits}`);
    await expect(window.getByText("Other version")).toHaveCount(0);
  }
});

test("a window follows the lessons that another opens, revises and removes", async ({ bench: { page }, context }) => {
  await link(page, "Course").click();
  await expect(button(page, "Choose a file…")).toBeVisible();
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(button(other, "Choose a file…")).toBeVisible();
  await choose(page, "Choose a file…", LESSON);
  await other.getByRole("link", { name: "Every kind" }).click();
  const output = exercise(other, "What it prints");
  await output.getByRole("textbox").fill("10\n6");
  await check(output, "Right.");

  const buffer = Buffer.from(readFileSync(LESSON, "utf8").replace("steps(5)", "steps(6)"));
  await link(page, "Contents").click();
  await choose(page, "Choose a file…", { name: "revised.md", mimeType: "text/markdown", buffer });
  await expect(other.getByText("Another window has changed this lesson.")).toBeVisible();
  await expect(output).toContainText("steps(6)");
  await expect(output).not.toContainText(/Solved|Right\./);
  await check(output, "Not yet.");

  await link(page, "Contents").click();
  await button(page, "Remove").click();
  await expect(other.getByText("Another window has removed this lesson.")).toBeVisible();
  await expect(output).toBeHidden();
});

test("a verdict is labelled after an edit, and goes when its answer is replaced", async ({ bench: { page } }) => {
  await link(page, "Course").click();
  await choose(page, "Choose a file…", LESSON);
  const shrink = exercise(page, "Keep less");
  const [editor, verdict] = [shrink.getByRole("textbox"), shrink.getByRole("status")];
  await replaceText(editor, SMALL);
  await check(shrink, "The frame has 40 bytes");
  await expect(verdict).not.toContainText("You have changed");
  await editor.press("x");
  await expect(verdict).toContainText(/You have changed your answer.*The frame has 40 bytes/);
  await button(shrink, "Start again").click();
  await expect(verdict).toBeEmpty();
  await expect(editor).toContainText("let square");
  await replaceText(editor, "// Anew.");
  await expect(button(shrink, "Start again")).toBeVisible();
  await expect(verdict).toBeEmpty();
});

test("the contents warn of a workbench's document that is not saved", async ({ bench: { page } }) => {
  await link(page, "Course").click();
  await choose(page, "Choose a file…", LESSON);
  const source = page.getByRole("region", { name: "Workbench" }).getByRole("textbox", { name: "Source" });
  await expect(source).toContainText("steps");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => { throw new Error("full"); };
  });
  await replaceText(source, SMALL);
  await expect(page.getByText("would not save")).toBeVisible();
  await link(page, "Contents").click();
  await expect(page.getByRole("heading", { name: "The course" })).toBeVisible();
  await expect(page.getByText("would not save")).toBeInViewport();
  const download = page.waitForEvent("download");
  await button(page, "Download it").click();
  expect(readFileSync(await (await download).path(), "utf8")).toBe(SMALL);
});

test("a right answer that was never checked is solved on the next visit, and stays so", async ({ bench: { page } }) => {
  await link(page, "Course").click();
  await choose(page, "Choose a file…", LESSON);
  const output = exercise(page, "What it prints");
  await output.getByRole("textbox").fill("10\n6");
  await page.reload();
  await expect(output).toContainText("Solved");
  await output.getByRole("textbox").fill("playing");
  await button(output, "Back to the answer that passed").click();
  await expect(output.getByRole("textbox")).toHaveValue("10\n6");
});

test("the site's lessons all open, and a teacher's stays text", async ({ bench: { page } }) => {
  await link(page, "Course").click();
  const ours = readdirSync(join(import.meta.dirname, "../../assets/lessons"));
  await expect(page.locator(".parts").getByRole("link")).toHaveCount(ours.length);

  const draft = (rest: string) => {
    const text = `\uFEFF\`\`\`toml lesson\r\nversion = 1\r\nid = "draft"\r\ntitle = "<b>Draft</b>"\r\n\`\`\`\r\n\r\n${rest}`;
    return { name: "draft.md", mimeType: "text/markdown", buffer: Buffer.from(text, "utf16le") };
  };
  await choose(page, "Choose a file…", draft("[Press](javascript:alert(1))"));
  await expect(page.getByText("Line 7: the link")).toBeVisible();
  await choose(page, "Choose a file…", draft("<img src=x onerror=alert(1)>\r\n\r\n![A picture](missing.png)"));
  await expect(page.getByRole("heading", { name: "<b>Draft</b>" })).toBeVisible();
  await expect(page.getByRole("article")).toContainText("<img src=x onerror=alert(1)>");
  await expect(page.locator("article img")).toHaveCount(0);
});

plain("a link that a teacher hands out opens on a phone", async ({ page }) => {
  const teacher = await serve(SAMPLES, { "access-control-allow-origin": "*" });
  try {
    await page.setViewportSize({ width: 390, height: 800 });
    await page.goto(`${process.env["SITE"]}#/course?from=${teacher.address}nothing.md`);
    await expect(page.getByText("The lesson was not opened.")).toBeVisible();
    await page.goto(`${process.env["SITE"]}#/course?from=${teacher.address}frozen-v1.md`);
    await expect(page).toHaveURL(/#\/course\/frozen$/);
    const open = button(page, "Open in the workbench").first();
    await open.click();
    await expect(page.getByRole("navigation", { name: "Passes" })).toBeVisible();
    await button(page, "Back to the lesson").click();
    await expect(open).toBeFocused();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    const [stored] = await page.evaluate(() => JSON.parse(localStorage.getItem("coroscope.lessons.v1")!));
    expect(stored).toEqual({ id: "frozen", name: `${teacher.address}frozen-v1.md`, text: readFileSync(LESSON, "utf8") });
  } finally {
    teacher.close();
  }
});
