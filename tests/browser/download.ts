// What a first visit costs. Both a test and the benchmark ask.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { DIST, type Server } from "./server.ts";

/** Opens the site, runs its first example, and gives the gzipped bytes of each file that was asked for until then. */
export async function firstDownload(page: Page, server: Server): Promise<number> {
  await page.goto(server.address);
  await page.getByRole("group", { name: "Listing" }).waitFor();
  // The check and the timeline come by themselves, so they count.
  await page.getByRole("navigation", { name: "Passes" }).getByText("same output").waitFor();
  await page.getByRole("slider", { name: "Moment" }).waitFor();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("region", { name: "Output" }).getByText("exit 0").waitFor();
  const sizes = [...new Set(server.requests)].map((path) => gzipSync(readFileSync(join(DIST, path))).length);
  return sizes.reduce((sum, size) => sum + size);
}
