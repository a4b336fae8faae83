// How the built site is served: by the Worker, and by a plain static host.
import { downloadRecord } from "./controls";
import { believedEdges } from "./page";
import { expect, root, startServer, test } from "./support";
import { Guard } from "./support/guard";

test("hashed files are cached for good, and the page is not", async ({ request }) => {
  const index = await request.get("/");
  expect(index.headers()["cache-control"]).toContain("must-revalidate");
  expect(index.headers()["content-security-policy"]).toContain("default-src 'none'");
  const wasm = await request.head(/assets\/app-\w+\.wasm/.exec(await index.text())[0]);
  expect(wasm.headers()).toMatchObject({ "content-type": "application/wasm", "cache-control": expect.stringContaining("immutable") });
  expect((await request.get("/assets/app-stale.wasm")).status()).toBe(404);
});

test("the site runs under a sub-path of a static host, with its policy", async ({ page, guard }) => {
  const args = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", process.env.TOCS_BUILD ?? `${root}/build`];
  const host = await startServer("python3", args, /\((http:\S+)\/\)/);
  guard.allowOrigin(host.url);
  guard.allowError(/404.*\/site\/api\/config/);
  guard.allowError(/inline script/);
  try {
    await page.goto(`${host.url}/site/`);
    await expect.poll(() => believedEdges(page)).toBeGreaterThan(0);
    await page.evaluate(() => document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" })));
    expect(await page.evaluate(() => "ran" in window)).toBe(false);
  } finally {
    await host.stop();
  }
});

test("a record shared from the page gets a link that loads the app", async ({ page }) => {
  await page.goto("/");
  const record = await downloadRecord(page);
  const [path, stored] = await page.evaluate(async (body) => {
    const { id, path } = await (await fetch("api/runs", { method: "POST", body })).json();
    return [path, await (await fetch(`api/runs/${id}`)).text()];
  }, record);
  expect(stored).toBe(record);

  const shell = await page.goto(path);
  expect(await shell.text()).toContain("<title>The reader agent explores a codebase");
  await expect(page.locator(".graph-canvas")).toBeVisible();
});

test("the guard of these tests notices errors and other origins", async ({ browser, wrangler }) => {
  const guard = new Guard();
  const context = await browser.newContext();
  guard.watch(context);
  await (await context.newPage()).goto(`${wrangler.url}/r/missing`);
  await expect.poll(() => guard.violations()).toEqual([expect.stringContaining("404"), expect.stringContaining("another origin")]);
  await context.close();
});
