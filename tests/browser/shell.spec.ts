import { serve } from "./server.ts";
import { expect, test } from "./workbench.ts";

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
