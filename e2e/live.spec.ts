// Browser → Worker in wrangler's runtime → the fake provider on loopback.
import type { Page } from "@playwright/test";
import { expectAccessible } from "./accessible";
import { downloadRecord, enter, press } from "./controls";
import { type Fake, startFake } from "./live";
import { believedEdges } from "./page";
import { test as base, expect, startWrangler } from "./support";

const test = base.extend<object, { fake: Fake }>({
  fake: [
    async ({}, use) => {
      const fake = await startFake("-gap", "700ms");
      await use(fake);
      await fake.stop();
    },
    { scope: "worker", timeout: 180_000 },
  ],
  // The operator offers one model, but has no allowance left.
  wrangler: [
    async ({ fake }, use) => {
      const vars = { ...fake.vars, TOCS_HOSTED_MODELS: "openai:fake.hosted", OPENAI_API_KEY: "operator-key", TOCS_DAILY_TOKENS: "0" };
      const wrangler = await startWrangler({ vars });
      await use(wrangler);
      await wrangler.stop();
    },
    { scope: "worker", timeout: 180_000 },
  ],
});
test.describe.configure({ timeout: 180_000 });
test.use({ contextOptions: { reducedMotion: "reduce" } });

const key = "visitor-secret-0123456789";
const status = (page: Page) => page.locator(".run-status");
const finished = (page: Page, calls: number) => expect(status(page)).toContainText(`Finished after ${calls} calls`);

async function open(page: Page, params: string): Promise<void> {
  await page.goto(`/?view=model&size=small&${params}`);
  await enter(page, "key", key);
}

async function run(page: Page, model: string): Promise<void> {
  await enter(page, "model", model);
  await press(page, "Run");
}

/** Everything that the site has stored in the browser, as text. */
const stored = (page: Page): Promise<string> =>
  page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) => new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const all: unknown[] = [{ ...localStorage }, { ...sessionStorage }, document.cookie];
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name!));
      for (const store of Array.from(database.objectStoreNames)) all.push(await result(database.transaction(store).objectStore(store).getAll()));
      database.close();
    }
    return JSON.stringify(all, (_, value: unknown) => (value instanceof Uint8Array ? new TextDecoder().decode(value) : value));
  });

test("an episode finishes in each wire format, and the key goes to the provider alone", async ({ page, fake, wrangler }) => {
  await page.goto("/?view=model&size=small&seed=3&budget=3&probe=2");
  for (const [provider, scratchpad] of [["openai", true], ["anthropic", false], ["gemini", true], ["openai-compatible", false]] as const) {
    await page.getByLabel("Provider").selectOption(provider);
    await page.locator('select[name="track"]').selectOption(scratchpad ? "scratchpad on" : "scratchpad off");
    await enter(page, "key", `${key}-${provider}`);
    await run(page, `fake.${provider}`);
    await finished(page, 5);
    await expect.poll(() => believedEdges(page)).toBeGreaterThan(0);

    const calls = await fake.calls(`fake.${provider}`);
    expect(calls.map((call) => call.provider)).toEqual(Array(5).fill(provider));
    expect(JSON.stringify(calls[0]!.header).match(/visitor-secret[\w-]+/g)).toEqual([`${key}-${provider}`]);
    expect(calls[4]!.body.includes("Fake belief after 2 observations")).toBe(scratchpad);
    if (provider !== "openai-compatible") await press(page, "New run");
  }

  await page.getByRole("button", { name: "What it was sent" }).last().click();
  const { messages } = JSON.parse((await fake.calls("fake.openai-compatible"))[4]!.body) as { messages: { content: string }[] };
  expect(await page.locator(".sent pre").allTextContents()).toEqual(messages.map((message) => message.content));
  await press(page, "Close");

  const kept = await stored(page);
  expect(kept).toContain("Fake reasoning");
  for (const text of [kept, page.url(), await page.content(), await downloadRecord(page), wrangler.output()]) expect(text).not.toContain(key);
});

test("each fault has its own message, and the run resumes after it", async ({ page, guard, fake }) => {
  guard.allowError(/status of 4\d\d/);
  await open(page, "provider=openai&budget=1");
  const resumeAfter = async (message: string): Promise<void> => {
    await expect(status(page).getByRole("alert")).toContainText(message);
    await press(page, "Resume");
    await finished(page, 2);
    await press(page, "New run");
  };
  const faults = {
    "bad-key": "did not accept the API key",
    quota: "quota or credit is spent",
    refusal: "refused to answer",
    "no-text": "cut off",
    "context-full": "no longer fits",
    "error-in-200": "reported an error in its answer",
  };
  for (const [fault, message] of Object.entries(faults)) {
    const model = `fake-${fault}.from2.times1`;
    await run(page, model);
    await resumeAfter(message);
    expect(await fake.calls(model)).toHaveLength(3);
  }
  await enter(page, "stall", "1");
  await run(page, "fake-stall.times2");
  await resumeAfter("The reply stalled");
});

test("words stream in, Stop aborts upstream, and a reload repeats no answered call", async ({ page, fake }) => {
  // The local runtime notices a closed connection only on a write, so the model keeps talking.
  const model = "fake-slow.from3.times2";
  const calls = () => fake.calls(model);
  await open(page, "provider=openai-compatible&budget=3");
  await run(page, model);
  await expect(status(page)).toContainText(/Choosing action 3Fake rea/);
  await press(page, "Stop");
  await expect(status(page)).toContainText("The run was stopped");
  await expect.poll(async () => (await calls())[2]!.aborted).toBe(true);

  await press(page, "Resume");
  await expect.poll(calls).toHaveLength(4);
  await page.reload();
  await expect(status(page)).toContainText("This run was interrupted");
  await expect(page.getByPlaceholder("Paste your key")).toBeVisible();
  await press(page, "Resume");
  await expect(status(page)).toContainText("Enter your key");
  await expectAccessible(page);
  expect(await calls()).toHaveLength(4);

  await page.getByLabel("API key").fill(key);
  await press(page, "Resume");
  await finished(page, 4);
  const bodies = (await calls()).map((call) => call.body);
  expect(bodies.map((body) => bodies.indexOf(body))).toEqual([0, 1, 2, 2, 2, 5]);
});

test("a spent daily cap is told, and the keyless agent is offered", async ({ page, fake }) => {
  await page.goto("/?view=model&seed=7");
  await expect(page.getByLabel("Provider")).toHaveValue("hosted");
  await press(page, "Run");
  await expect(page.getByRole("alert")).toContainText("allowance for today is spent");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Watch the keyless agent instead" }).click();
  await expect(page).toHaveURL(/agent=reader.*seed=7/);
  expect(await fake.calls("fake.hosted")).toEqual([]);
});

test("a local model is called straight from the page, with help when CORS blocks it", async ({ page, guard, fake, baseURL }) => {
  const local = await startFake("-cors");
  try {
    [local, fake].forEach((server) => guard.allowOrigin(server.url));
    guard.allowError(/CORS policy|ERR_FAILED/);
    const relayed: string[] = [];
    page.on("request", (request) => request.url().includes("/api/llm/") && relayed.push(request.url()));
    await page.goto("/?view=model&size=small&budget=1&provider=local");
    await enter(page, "address", fake.url);
    await press(page, "List models");
    await expect(page.getByRole("alert")).toContainText(`OLLAMA_ORIGINS=${baseURL}`);

    await enter(page, "address", local.url);
    await press(page, "List models");
    await page.locator('select[name="model"]').selectOption("fake");
    await press(page, "Run");
    await finished(page, 2);
    expect(await local.calls("fake")).toHaveLength(2);
    expect(relayed).toEqual([]);
    expect(await downloadRecord(page)).not.toContain("127.0.0.1");
  } finally {
    await local.stop();
  }
});

test("markup in every field stays text and loads nothing", async ({ page }) => {
  const requested: string[] = [];
  page.on("request", (request) => requested.push(new URL(request.url()).pathname));
  const live = page.locator(`#app :is(script, iframe, [onerror], [src*="loaded"], [href^="javascript"])`);
  await open(page, "provider=gemini&budget=3&probe=1");
  await run(page, 'fake-markup.<img src="loaded.png">');
  await finished(page, 6);
  await expect(page.locator(".prose strong").last()).toHaveText("bold");
  await expect(page.locator(".said").first()).toContainText("<script>window.fakeRan=1</script>");
  for (const summary of await page.locator(".replies summary").all()) await summary.click();
  await expectAccessible(page);
  await press(page, "Table");
  await page.locator(".edges .row").first().click();
  for (const step of [3, 2, 1]) {
    await expect(page.locator(".replies h2")).toContainText(`step ${step}`);
    await page.getByRole("button", { name: "What it was sent" }).last().click();
    await expect(page.locator(".sent")).toContainText("<iframe");
    await expect(live).toHaveCount(0);
    await press(page, "Close");
    await press(page, "Previous step");
  }
  expect(await page.evaluate(() => "fakeRan" in window)).toBe(false);
  expect(requested.filter((path) => path.includes("loaded"))).toEqual([]);
});
