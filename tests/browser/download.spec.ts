import { expect, test } from "@playwright/test";
import { firstDownload } from "./download.ts";
import { DIST, serve } from "./server.ts";

test("the first example runs after at most 2.5 MB", async ({ page }) => {
  const server = await serve(DIST);
  const bytes = await firstDownload(page, server).finally(server.close);
  expect(bytes, server.requests.join(" ")).toBeLessThanOrEqual(2_500_000);
});
