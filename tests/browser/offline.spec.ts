import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { DIST, serve } from "./server.ts";
import { Workbench } from "./workbench.ts";

test.use({ serviceWorkers: "allow" });

const MINE = "fn main() { print(7); }\n";

const kept = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller, null, { polling: 100 });

/** Replaces the site with a build of this name, and leaves no file of the one before. */
function publish(site: string, next: string): void {
  const last = readdirSync(site).find((name) => name.startsWith("build-"))!;
  renameSync(join(site, last), join(site, next));
  for (const file of ["index.html", "service-worker.js"].map((name) => join(site, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(last, next));
  }
}

test("after one visit the site works with its server gone", async ({ page, context }) => {
  const server = await serve(DIST, { "cache-control": "no-store" });
  await page.goto(server.address);
  await expect(new Workbench(page).verdict).toContainText("same output");
  expect(server.requests).not.toContain("service-worker.js");
  await kept(page);
  expect(server.requests.filter((path) => path.startsWith("clang/"))).toEqual([]);
  server.close();
  await page.close();

  const bench = new Workbench(await context.newPage());
  await bench.page.goto(`${server.address}index.html?from=bookmark#/`);
  await bench.paste(MINE);
  await bench.expectRun("7\n");
  await bench.page.getByRole("link", { name: "Course" }).click();
  await expect(bench.page.getByRole("main").getByRole("link").first()).toBeVisible();
});

test("an open page keeps its own build through updates, is told of them, and loses nothing", async ({ page }, info) => {
  const site = info.outputPath("site");
  cpSync(DIST, site, { recursive: true, filter: (path) => path !== join(DIST, "clang") });
  publish(site, "build-1");
  const server = await serve(site, { "cache-control": "max-age=3600" });
  const bench = new Workbench(page);
  const builds = async () => (await page.evaluate(() => caches.keys())).map((name) => /build-\w+/.exec(name)?.[0]);
  const runsWith = async (build: string) => {
    const started = page.waitForEvent("worker", (worker) => worker.url().includes("run-worker"));
    await bench.expectRun("7\n");
    expect((await started).url()).toContain(`/${build}/`);
  };
  await page.goto(server.address);
  await bench.paste(MINE);
  await kept(page);
  await expect(page.getByText("A new version")).toBeHidden();

  for (const next of ["build-2", "build-3", "build-4"]) {
    publish(site, next);
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await expect(page.getByRole("alert").first()).toContainText("A new version of coroscope is ready.");
    await bench.button("Dismiss").click();
  }
  expect(await builds()).toEqual(["build-1", "build-3", "build-4"]);

  // A run starts a worker, from a file that only the service worker still has.
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await runsWith("build-1");

  publish(site, "build-5");
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await Promise.all([page.waitForEvent("load"), bench.button("Reload").click()]);
  await runsWith("build-5");
  await expect(page.getByText("A new version")).toBeHidden();
  server.close();
});
