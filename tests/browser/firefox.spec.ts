// Playwright needs a patched Firefox, so Puppeteer drives the system's, through WebDriver BiDi.

import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { DIST, serve } from "./server.ts";
import { example } from "./workbench.ts";

test("Firefox steps, runs, shares, and keeps the work and the site", async () => {
  const server = await serve(DIST, { "cache-control": "no-store" });
  await using browser = await launch({ browser: "firefox", executablePath: process.env["FIREFOX"]!, timeout: 120_000 });
  const page = await browser.newPage();
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));
  const shown = (selector: string) =>
    expect.poll(() => page.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? "", selector));

  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(server.address);
  await shown(".verdict").toContain("same output at every stage");
  await page.select("[aria-label=Example]", "Clean-up and exceptions");
  await page.locator(".run").click();
  await shown(".output pre").toBe(example("cleanup.coro.expected"));
  await page.locator("::-p-xpath(//nav//button[contains(., 'coro-split')])").click();
  await shown(".frame").toContain("resume");

  await page.locator(".cm-line").click();
  await page.keyboard.press("Home");
  await page.keyboard.type("// typed ");
  await page.locator("[popovertarget=share]").click();
  await shown("#share").toContain("link");
  const link = await page.$eval("#share input", (field) => field.value);

  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
  server.close();
  await page.reload();
  await shown(".cm-line").toMatch(/^\/\/ typed /);
  await page.evaluate((address) => location.assign(address), link);
  await shown(".rail [aria-current]").toContain("coro-split");
  expect(faults).toEqual([]);
});
