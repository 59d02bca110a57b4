// Prints the page's figures, taken in Chromium from the site in dist/.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { firstDownload } from "../tests/browser/download.ts";
import { DIST, serve } from "../tests/browser/server.ts";

const STAGE = '[aria-label="Stage"]';
const CLANG_FLAGS = "-std=c++20 -O2 -g -S -emit-llvm -Xclang -disable-llvm-passes -fno-discard-value-names -w -o -";

interface Timing {
  /** From the key to the stage pane being up to date. */
  updated: number;
  /** The longest that the page could not answer a key meanwhile. */
  blocked: number;
}

/** Presses a key, and waits until the stage pane has changed and is no longer busy. */
async function press(page: Page, key: string): Promise<Timing> {
  const timing = await page.evaluateHandle((selector) => {
    const stage = document.querySelector(selector)!;
    const done = new Promise<Timing>((resolve) => {
      addEventListener("keydown", ({ timeStamp }) => {
        let [last, blocked] = [timeStamp, 0];
        const beat = () => ([blocked, last] = [Math.max(blocked, performance.now() - last), performance.now()]);
        const pulse = setInterval(beat);
        const observer = new MutationObserver(() => {
          if (stage.getAttribute("aria-busy") === "true") return;
          // Reading a size makes the browser lay the new rows out.
          void stage.scrollHeight;
          beat();
          clearInterval(pulse);
          observer.disconnect();
          resolve({ updated: last - timeStamp, blocked });
        });
        observer.observe(stage, { subtree: true, childList: true, characterData: true, attributes: true });
      }, { capture: true, once: true });
    });
    return { done };
  }, STAGE);
  await page.keyboard.press(key);
  return timing.evaluate(({ done }) => done);
}

async function pressEach(page: Page, keys: string[], restMilliseconds: number): Promise<Timing[]> {
  const timings: Timing[] = [];
  for (const key of keys) {
    await page.waitForTimeout(restMilliseconds);
    timings.push(await press(page, key));
  }
  return timings;
}

function report(figure: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b).map((time) => time.toFixed(0));
  console.log(`${figure.padEnd(52)}${sorted[sorted.length >> 1]!.padStart(6)} ms   worst ${sorted.at(-1)} of ${times.length}`);
}

async function edit(page: Page, what: string, restMilliseconds: number): Promise<void> {
  await page.getByRole("textbox", { name: "Source" }).press("ControlOrMeta+Home");
  const timings = await pressEach(page, Array(11).fill("Enter"), restMilliseconds);
  report(`edit to stages, ${what}`, timings.map((timing) => timing.updated));
  report(`longest wait for a key, ${what}`, timings.map((timing) => timing.blocked));
}

async function step(page: Page, what: string): Promise<void> {
  await page.getByRole("navigation", { name: "Passes" }).getByRole("list").getByRole("button").first().click();
  const timings = await pressEach(page, [...Array(8).fill("ArrowRight"), ...Array(8).fill("ArrowLeft")], 500);
  report(`step between passes, ${what}`, timings.map((timing) => timing.updated));
}

/** Types a text over the last, and times it until the stage pane is about its function `name`. */
async function retype(page: Page, text: string, name: string): Promise<number> {
  await page.getByRole("textbox", { name: "Source" }).press("ControlOrMeta+a");
  await page.waitForTimeout(2500);
  const start = performance.now();
  await page.keyboard.insertText(text.replaceAll("greet", name));
  await page.evaluate(async ({ selector, word }) => {
    const isShown = () => document.querySelector(`${selector}[aria-busy="false"]`)?.textContent.includes(word);
    while (!isShown()) await new Promise(requestAnimationFrame);
  }, { selector: STAGE, word: name });
  return performance.now() - start;
}

/** A compilation is a first one if the text before it had other includes. */
async function compileCpp(page: Page, file: string): Promise<void> {
  const text = readFileSync(join(import.meta.dirname, "page", file), "utf8");
  const [firsts, edits]: [number[], number[]] = [[], []];
  for (let round = 0; round < 5; round++) {
    await retype(page, "void greet() {}", "nothing");
    firsts.push(await retype(page, text, "first"));
    edits.push(await retype(page, text, "edited"));
  }
  report(`first compilation, ${file}`, firsts);
  report(`edit to stages, ${file}`, edits);
}

async function loadClang(page: Page): Promise<void> {
  await page.getByRole("button", { name: "C++", exact: true }).click();
  await page.getByRole("button", { name: /^Load Clang/ }).click();
  const start = performance.now();
  await page.getByRole("group", { name: "Listing" }).getByText("co_yield").first().waitFor({ timeout: 120_000 });
  report("loading Clang, to the first example's stages", [performance.now() - start]);
}

function largestProgram(): string {
  const folder = join(import.meta.dirname, "../tests/run/cpp");
  const sources = readdirSync(folder).filter((name) => name.endsWith(".cpp"));
  const compile = (name: string) =>
    execFileSync("clang++-22", [...CLANG_FLAGS.split(" "), name], { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 });
  return sources.map(compile).reduce((largest, text) => (text.length > largest.length ? text : largest));
}

const large = largestProgram();
const server = await serve(DIST);
const browser = await chromium.launch({ executablePath: process.env["CHROMIUM"] });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  const bytes = await firstDownload(page, server);
  console.log(`${"gzipped before the first example has run".padEnd(52)}${(bytes / 1000).toFixed(0).padStart(6)} kB`);
  await edit(page, "Fibonacci", 500);
  await step(page, "Fibonacci");

  await page.getByRole("button", { name: "File", exact: true }).click();
  const dialog = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open files…" }).click();
  await (await dialog).setFiles({ name: "large.ll", mimeType: "text/plain", buffer: Buffer.from(large) });
  await page.waitForTimeout(5000);
  const what = `${(large.length / 1e6).toFixed(1)} MB of IR`;
  await edit(page, what, 2000);
  await step(page, what);
  await page.getByRole("button", { name: "Code", exact: true }).click();
  await step(page, `${what}, as Code`);

  await loadClang(page);
  for (const name of readdirSync(join(import.meta.dirname, "page"))) await compileCpp(page, name);
} finally {
  await browser.close();
  server.close();
}
