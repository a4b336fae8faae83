// What the tests of real models share.
import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { type Server, startServer } from "./support";

/** A request that the fake provider saw. */
export interface Seen {
  provider: string;
  model: string;
  header: Record<string, string[]>;
  body: string;
  aborted: boolean;
}

export interface Fake extends Server {
  /** The calls for a model so far. */
  calls(model: string): Promise<Seen[]>;
  /** The Worker's variables that send every provider here. */
  vars: Record<string, string>;
}

/** Starts internal/fakeprovider on loopback. */
export async function startFake(...flags: string[]): Promise<Fake> {
  const server = await startServer("go", ["run", "./internal/fakeprovider/cmd/fakeprovider", ...flags], /Ready on (\S+)\s/);
  const v1 = `${server.url}/v1`;
  return {
    ...server,
    vars: { TOCS_OPENAI_BASE_URL: v1, TOCS_ANTHROPIC_BASE_URL: v1, TOCS_GEMINI_BASE_URL: `${v1}beta`, TOCS_OPENAI_COMPATIBLE_BASE_URL: v1 },
    async calls(model) {
      const seen = (await (await fetch(`${server.url}/fake/requests`)).json()) as Seen[];
      return seen.filter((request) => request.model === model);
    },
  };
}

export const press = (page: Page, name: string): Promise<void> => page.getByRole("button", { name, exact: true }).click();

/** Types into a field and leaves it. */
export async function enter(page: Page, name: string, value: string): Promise<void> {
  const field = page.locator(`input[name="${name}"]`);
  await field.fill(value);
  await field.blur();
}

/** Downloads the record of the run on show. */
export async function downloadRecord(page: Page): Promise<string> {
  await press(page, "Export");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: /^Record/ }).click()]);
  await page.keyboard.press("Escape");
  return readFile(await download.path(), "utf8");
}
