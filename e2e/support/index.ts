// Browser tests import `test` and `expect` from here. `page.goto("/")` then
// opens the built site in wrangler's local runtime, and the test fails on any
// console error or request to another origin.
import { test as base, expect } from "@playwright/test";
import { Guard } from "./guard";
import { startWrangler, type Wrangler, type WranglerOptions } from "./wrangler";

export { expect, startWrangler, type Wrangler };
export { root, type Server, startServer } from "./process";

interface TestFixtures {
  guard: Guard;
  /** Starts another runtime for this test alone, and allows its origin. */
  launch(options?: WranglerOptions): Promise<Wrangler>;
}

interface WorkerFixtures {
  /** The runtime that tests share, with default settings. */
  wrangler: Wrangler;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  wrangler: [
    async ({}, use) => {
      const wrangler = await startWrangler();
      await use(wrangler);
      await wrangler.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ wrangler }, use) => use(wrangler.url),
  guard: [
    async ({ context, baseURL }, use) => {
      const guard = new Guard();
      if (baseURL) guard.allowOrigin(baseURL);
      guard.watch(context);
      await use(guard);
      expect(guard.violations()).toEqual([]);
    },
    { auto: true },
  ],
  async launch({ guard, context }, use) {
    const launched: Wrangler[] = [];
    await use(async (options) => {
      const wrangler = await startWrangler(options);
      launched.push(wrangler);
      guard.allowOrigin(wrangler.url);
      return wrangler;
    });
    // A page that outlived its server would log failed requests.
    await Promise.all(context.pages().map((page) => page.goto("about:blank")));
    await Promise.all(launched.map((wrangler) => wrangler.stop()));
  },
});
