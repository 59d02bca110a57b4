import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { example, expect, test, Workbench } from "./workbench.ts";

const MINE = "// mine\nfn main() { print(7); }\n";

test("a link shows what its maker saw, and leaves the visitor's work alone", async ({ bench, page }) => {
  await bench.abi.selectOption("ABI: retcon");
  await bench.goTo("coro-split");
  await bench.goTo("spills");
  await bench.frame.getByRole("button", { name: /^b\b/ }).click();
  const link = await bench.share();

  await bench.abi.selectOption("ABI: async");
  await bench.paste(MINE);
  await expect(bench.functions).toHaveValue("main");
  const saved = await page.evaluate(() => JSON.stringify(localStorage));
  for (const arrive of [() => page.goto(link), () => page.reload()]) {
    await arrive();
    await expect(bench.stop).toContainText("spills");
    await expect(bench.abi).toHaveValue("ABI: retcon");
    await expect(bench.frame).toContainText("Why is b here?");
    expect(await page.evaluate(() => JSON.stringify(localStorage))).toBe(saved);
  }
  await page.getByRole("link", { name: "Back to my work" }).click();
  await expect(bench.abi).toHaveValue("ABI: async");
  await bench.expectText(MINE);

  await page.goBack();
  await expect(bench.abi).toHaveValue("ABI: retcon");
  await bench.editor.press("ControlOrMeta+End");
  await page.keyboard.type("// edited");
  await expect(page).not.toHaveURL(/link/);
  await page.reload();
  await expect(bench.abi).toHaveValue("ABI: retcon");
  await bench.expectText(`${example("fibonacci.coro")}// edited`);
  await bench.texts.selectOption("mine");
  await bench.expectText(MINE);
});

test("a link holds the debugger, its breakpoints and the panes", async ({ bench, page, context }) => {
  await bench.showIr();
  await bench.goTo("coro-split");
  await bench.button("Side by side").click();
  await bench.button("Compare").click();
  await page.getByRole("combobox", { name: "Compare with" }).selectOption("async, -O0");
  await page.locator(".cm-lineNumbers").getByText("6", { exact: true }).click();
  await bench.button("Continue").click();
  await bench.button("Memory").click();
  await expect(bench.debugger.getByRole("status")).toContainText("line 6");
  await bench.functions.selectOption("@main");
  await expect(bench.listing).toContainText("@main(");
  const place = await bench.debugger.getByRole("status").textContent();
  const link = await bench.share();

  const visitor = new Workbench(await context.newPage());
  await visitor.page.goto(link);
  await expect(visitor.debugger.getByRole("status")).toHaveText(place!);
  await expect(visitor.functions).toHaveValue("@main");
  await expect(visitor.page.locator(".cm-lineNumbers .breakpoint")).toHaveText(["6"]);
  await expect(visitor.page.getByRole("combobox", { name: "Compare with" })).toHaveValue("async, -O0");
  for (const name of ["Side by side", "Memory"]) await expect(visitor.button(name)).toHaveAttribute("aria-pressed", "true");
  await visitor.button("Continue").click();
  await expect(visitor.debugger.getByRole("status")).not.toHaveText(place!);
  await expect(visitor.debugger.getByRole("status")).toContainText("line 6");
});

test("a link holds the round, the instructions, the opened folds and the picked row", async ({ bench, page, context }) => {
  const follow = async () => {
    const link = await bench.share();
    const visitor = new Workbench(await context.newPage());
    await visitor.page.goto(link);
    return visitor;
  };
  await bench.showIr();
  await bench.goTo("coro-split");
  await bench.goTo("spills");
  await bench.listing.locator(".fold").first().click();
  await bench.listing.locator(".row").nth(3).click();
  await expect(bench.listing.locator(".cursor")).toHaveCount(1);
  const { listing } = await follow();
  await expect(listing.locator(".cursor")).toHaveText((await bench.listing.locator(".cursor").textContent())!);
  // Rows are drawn only as they come into sight.
  for (const it of [listing, bench.listing]) await it.evaluate((box) => box.scrollTo(0, box.scrollHeight));
  for (const it of [listing, bench.listing]) await expect(it.locator("[data-batch]")).toHaveCount(0);
  await expect.poll(() => listing.textContent()).toBe(await bench.listing.textContent());

  await bench.showTab("Analyses");
  await bench.button("Next round").click();
  await expect(page.locator(".rounds")).toContainText("Round 2 of");
  await expect((await follow()).page.locator(".rounds")).toContainText("Round 2 of");

  await bench.showTab("Graph");
  await bench.button("Instructions").click();
  await expect(bench.button("Instructions")).toHaveAttribute("aria-pressed", "true");
  await expect((await follow()).page.getByRole("group", { name: "Graph" })).toContainText("alloca");
});

test("only the link's program is said to have come with it", async ({ bench, page }) => {
  await bench.paste(MINE);
  const words = JSON.stringify({ language: "coro", text: "fn main() { }" });
  await page.goto(`${process.env["SITE"]}#/link/1/${deflateSync(words).toString("base64url")}`);
  const banner = page.getByRole("complementary", { name: "Link" });
  await expect(banner).toContainText("This program came with a link");
  await bench.button("LLVM IR").click();
  await expect(banner).toHaveText("The link's program is in the Coro tab. Back to my work");
  await bench.button("Coro").click();
  await expect(banner).toContainText("This program came with a link");
});

test("a link to a place that the program lacks says so", async ({ bench, page }) => {
  const words = JSON.stringify({ language: "coro", text: MINE, function: "gone" });
  await page.goto(`${process.env["SITE"]}#/link/1/${deflateSync(words).toString("base64url")}`);
  await expect(page.getByRole("alert").first()).toContainText("the function @gone");
  await expect(bench.functions).toHaveValue("@main");
});

test("a link that cannot be opened gets a message, and the work stays", async ({ bench, page }) => {
  await bench.paste(MINE);
  const bomb = deflateSync(Buffer.alloc(64 << 20)).toString("base64url");
  for (const [link, why] of [["1/eJzT", /cut short/], ["9/x", /newer coroscope/], [`1/${bomb}`, /too large/]] as const) {
    await page.goto(`${process.env["SITE"]}#/link/${link}`);
    await expect(page.getByRole("alert").first()).toContainText(why);
  }
  await bench.button("Dismiss").click();
  await expect(page.getByRole("alert")).toHaveText([""]);
  await bench.expectText(MINE);
});

test("a browser that will not save says so, and asks before the page is left", async ({ bench, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => { throw new Error("full"); };
  });
  await bench.paste(MINE);
  await expect(page.getByRole("alert")).toContainText("would not save");
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await (await asked).dismiss();
  await bench.expectText(MINE);
});

test("files open as people save them, by the dialog or a drop", async ({ bench, page }) => {
  const text = `; größer 😀\n${example("fibonacci.ll")}`;
  const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const open = async (name: string, buffer: Buffer) => {
    await bench.button("File").click();
    const dialog = page.waitForEvent("filechooser");
    await bench.button("Open files…").click();
    await (await dialog).setFiles({ name, buffer, mimeType: "application/octet-stream" });
  };
  const encodings = [Buffer.from(windows), Buffer.from(windows, "utf16le"), Buffer.from(windows, "utf16le").swap16()];
  for (const buffer of [...encodings, Buffer.from(text.replaceAll("\n", "\r"))]) {
    await bench.texts.selectOption("Event loop (async)");
    await open("FIB.txt", buffer);
    await expect(bench.texts).toHaveValue("FIB.txt");
    await bench.expectText(text);
  }
  await bench.expectRun(example("fibonacci.expected"));

  await open("fib.bc", Buffer.from("BC\xc0\xde\0\0", "latin1"));
  await expect(page.getByRole("alert").first()).toContainText("fib.bc was not opened: it is not text.");

  const dataTransfer = await page.evaluateHandle((dropped) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([dropped], "mine.coro"));
    return transfer;
  }, MINE);
  await bench.editor.dispatchEvent("drop", { dataTransfer });
  await expect(bench.button("Coro")).toHaveAttribute("aria-pressed", "true");
  await bench.expectRun("7\n");
  await bench.button("LLVM IR").click();
  await bench.expectText(text);
});

test("the source, the IR of a stage and the module can be downloaded", async ({ bench, page }) => {
  const download = async (what: string) => {
    await bench.button("File").click();
    const started = page.waitForEvent("download");
    await bench.button(`Download the ${what}`).click();
    return [(await started).suggestedFilename(), readFileSync(await (await started).path())] as const;
  };
  expect(await download("source")).toEqual(["program.coro", Buffer.from(example("fibonacci.coro"))]);
  const [name, module] = await download("WebAssembly");
  expect([name, WebAssembly.validate(module)]).toEqual(["program.wasm", true]);

  await bench.goTo("coro-split");
  const [stage, ir] = await download("IR of this stage");
  expect([stage, ir.includes("@fib.resume(")]).toEqual(["program.coro-split.ll", true]);
  await bench.paste(ir.toString());
  await expect(bench.button("LLVM IR")).toHaveAttribute("aria-pressed", "true");
  await bench.expectRun(example("fibonacci.coro.expected"));
});
