// The demo page in Chromium, served from here. PLAYWRIGHT is playwright-core's module; CHROMIUM may name the browser.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test } from "node:test";

const { chromium } = await import(process.env.PLAYWRIGHT);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

test("the house lives, and takes orders", { timeout: 600_000 }, async (t) => {
  const server = createServer((request, response) =>
    readFile(`demo${request.url}`).then(
      (body) => response.writeHead(200, { "content-type": TYPES[extname(request.url)] ?? "" }).end(body),
      () => response.writeHead(404).end(),
    ),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(240_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  // The order is given before the first tick, so the story is the same however fast the machine is.
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html#paused`);
  await page.waitForFunction(() => document.images.length > 10 && [...document.images].every((it) => it.naturalWidth));

  await page.locator('#map [data-definition="bookshelf"]').first().click();
  const option = page.locator("#menu button:enabled").first();
  const [who, wish] = [await page.locator("#who").textContent(), await option.textContent()];
  await option.click();
  await page.getByRole("radio", { name: "Fast" }).check();
  await page.locator("#story li.ordered", { hasText: `${who}: ${wish}` }).first().waitFor();
  await page.locator("#story li:not(.ordered)").first().waitFor();
  await page.screenshot({ path: "demo.png" });
  const telescope = page.locator('#map [data-definition="telescope"]');
  assert.equal(await telescope.isVisible(), false);
  await page.getByLabel("Floor").selectOption("Floor 1");
  await telescope.waitFor();
  await page.screenshot({ path: "loft.png" });
  assert.deepEqual(errors, []);
});
