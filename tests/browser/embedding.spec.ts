import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { serve } from "./server.ts";
import { example } from "./workbench.ts";

const manual = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
const script = () => `<script src="${process.env["SITE"]}embed.js"></script>`;

/** Builds an mdBook of one chapter, and opens it from an origin of its own. */
const test = base.extend<{ read: (chapter: string) => Promise<void> }>({
  read: async ({ page }, use, { outputDir }) => {
    const { address, close } = await serve(join(outputDir, "book"));
    await use(async (chapter) => {
      const files = { "SUMMARY.md": "[Chapter](chapter.md)", "chapter.md": chapter, "fibonacci.ll": example("fibonacci.ll") };
      mkdirSync(join(outputDir, "src"), { recursive: true });
      for (const [name, text] of Object.entries(files)) writeFileSync(join(outputDir, "src", name), text);
      cpSync(new URL("programs/squares", import.meta.url), join(outputDir, "src/squares"), { recursive: true });
      execFileSync("mdbook", ["build", outputDir], { stdio: "pipe" });
      await page.goto(`${address.replace("127.0.0.1", "localhost")}chapter.html`);
    });
    close();
  },
});

test("the manual's chapter works in an mdBook, and leads to the sandbox", async ({ read, page, context }) => {
  await read(/````markdown\n(.*?)````/s.exec(manual)![1]!.replace("https://example.org/coroscope/", process.env["SITE"]!));
  const first = page.locator("coro-scope").first().frameLocator("iframe");
  await expect(first.locator(".rail [aria-current]")).toContainText("spills");
  await expect(first.getByRole("region", { name: "Frame" })).toContainText("left");

  await first.getByText("countdown(3)").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" print(0);");
  await first.getByRole("button", { name: "Run", exact: true }).click();
  await expect(first.getByRole("region", { name: "Output" }).locator("pre")).toHaveText("0\n3\n0\n2\n0\n1\n");
  await expect.poll(() => first.locator("html").evaluate((root) => root.scrollHeight - innerHeight)).toBe(0);

  await page.emulateMedia({ colorScheme: null });
  await page.getByRole("button", { name: "Change theme" }).click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await expect(first.locator(".compact")).toHaveCSS("background-color", "rgb(20, 22, 27)");

  const opened = context.waitForEvent("page");
  await first.getByRole("link", { name: "Open in the sandbox" }).click();
  const sandbox = await opened;
  await expect(sandbox.locator(".rail [aria-current]")).toContainText("spills");
  await expect(sandbox.getByRole("textbox", { name: "Source" })).toContainText("countdown(3) { print(0);");
  expect(await sandbox.evaluate(() => localStorage.length)).toBe(0);
  await sandbox.close();

  await page.locator("coro-scope").last().scrollIntoViewIfNeeded();
  const second = page.locator("coro-scope").last().frameLocator("iframe");
  await expect(second.getByRole("group", { name: "Listing" })).toContainText("define");
  await expect(second.getByRole("region")).toHaveCount(2);
  await expect(second.getByRole("textbox")).not.toBeEditable();
});

test("of ten examples only those near the window load, and a mistake is named", async ({ read, page }) => {
  const element = (n: number) => `<coro-scope views="source output">fn main() { print(${n}); }</coro-scope>`;
  const mistakes = ['<coro-scope abi="swift">fn main() {}</coro-scope>', '<coro-scope src="gone.ll"></coro-scope>'];
  await read([script(), ...mistakes, ...Array.from({ length: 10 }, (_, n) => element(n))].join("\n\n"));
  const examples = page.locator("coro-scope");
  await expect(examples.first().frameLocator("iframe").getByRole("alert")).toContainText(/no ABI swift.*retcon/);
  await expect(page.getByText("could not open gone.ll: the server answered 404.")).toBeVisible();
  await expect(examples.nth(2).frameLocator("iframe").getByRole("textbox")).toContainText("print(0)");
  expect(await page.locator("iframe[title='Live example']").count()).toBeLessThan(6);

  await examples.last().scrollIntoViewIfNeeded();
  const last = examples.last().frameLocator("iframe");
  await last.getByRole("button", { name: "Run", exact: true }).click();
  await expect(last.getByRole("region", { name: "Output" }).locator("pre")).toHaveText("9\n");
  await expect(examples.nth(7).locator("iframe")).toHaveCount(0);
});

test("an example has several files, and takes them to the sandbox", async ({ read, page, context }) => {
  const files = "squares/src/squares.h squares/include/demo/generator.h";
  await read(`${script()}\n\n<coro-scope src="squares/src/app.cpp" files="${files}"></coro-scope>`);
  const frame = page.locator("coro-scope").frameLocator("iframe");
  await frame.getByRole("tab", { name: "generator.h" }).click();
  await expect(frame.getByRole("textbox", { name: "Source" })).toContainText("struct Generator");

  const opened = context.waitForEvent("page");
  await frame.getByRole("link", { name: "Open in the sandbox" }).click();
  const tabs = (await opened).getByRole("tab");
  await expect(tabs).toHaveText(["app.cpp", "squares.h", "generator.h"]);
  await expect(tabs.last()).toHaveAttribute("title", "include/demo/generator.h");
});
