import { basename } from "node:path";
import { DIST, serve } from "./server.ts";
import { expect, test, Workbench } from "./workbench.ts";

test("the theme follows the system until it is chosen, and the choices are remembered", async ({ bench, page }) => {
  const [light, dark] = ["rgb(246, 246, 243)", "rgb(20, 22, 27)"];
  const body = page.locator("body");
  await expect(body).toHaveCSS("background-color", light);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(body).toHaveCSS("background-color", dark);

  await bench.button("Display and keys").click();
  await expect(page.getByRole("definition").filter({ hasText: "Run the program" })).toBeVisible();
  await bench.button("Light").click();
  await bench.button("Projector").click();
  await bench.open();
  await expect(body).toHaveCSS("background-color", light);
  await expect(bench.listing).toHaveCSS("font-size", "18px");

  await bench.button("Display and keys").click();
  await expect(bench.button("Light")).toHaveAttribute("aria-pressed", "true");
  await bench.button("System").click();
  await expect(body).toHaveCSS("background-color", dark);
});

// The `bench` of every other test holds that the page itself violates nothing.
test("the policy lets the page fetch a lesson from elsewhere, but run no script from there or inline", async ({ page }) => {
  const elsewhere = await serve(import.meta.dirname, { "access-control-allow-origin": "*" });
  await page.goto(process.env["SITE"]!);
  expect(await page.evaluate(async (url) => (await fetch(url)).ok, `${elsewhere.address}programs/trap.ll`)).toBe(true);
  await expect(page.addScriptTag({ content: "0" })).rejects.toThrow(/Content Security Policy/);
  await expect(page.addScriptTag({ url: `${elsewhere.address}script.js` })).rejects.toThrow();
  expect(elsewhere.requests).toEqual(["programs/trap.ll"]);
  elsewhere.close();
});

test("the short menus and the pass editor's advice are whole at every width", async ({ bench, page }) => {
  const menus = async () => [(await bench.abi.boundingBox())!.width, (await bench.level.boundingBox())!.width];
  const roomy = await menus();
  await page.getByRole("combobox", { name: "Replay a bug" }).selectOption("elide-ignores-unwind");
  await bench.button(/^Edit passes/).click();
  const panel = page.getByRole("group", { name: "Pass editor" });
  await panel.getByRole("checkbox", { name: "coro-split" }).uncheck();
  await expect(panel).toContainText("Without coro-split");
  for (const width of [1280, 1240, 1000, 720, 360]) {
    await page.setViewportSize({ width, height: 720 });
    (await menus()).forEach((actual, index) => expect(actual).toBeGreaterThanOrEqual(roomy[index]!));
    expect(await panel.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});

test("going to the course and back reloads nothing, and the compiler is fetched once for all workers", async ({ page }) => {
  const server = await serve(DIST, { "cache-control": "no-store" });
  const bench = new Workbench(page);
  await page.goto(server.address);
  await bench.paste("fn main() { print(7); }\n");
  await expect(bench.verdict).toContainText("same output");

  await page.getByRole("link", { name: "Course", exact: true }).click();
  await expect(page.getByRole("main").getByRole("link").first()).toBeVisible();
  await page.getByRole("link", { name: "Sandbox", exact: true }).click();
  await bench.expectRun("7\n");

  const pagesAndModules = server.requests.filter((path) => /\.(html|wasm|zst)$/.test(path));
  expect(pagesAndModules.map((path) => basename(path))).toEqual(["index.html", "page_bg.wasm.zst", "compiler_bg.wasm.zst"]);
  server.close();
});
