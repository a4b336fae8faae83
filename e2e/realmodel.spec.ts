// Opt-in: start `tools/realmodel/run.sh serve`, and set REALMODEL_URL to the address that it prints.
import { writeFile } from "node:fs/promises";
import { downloadRecord, enter, press } from "./controls";
import { expect, test } from "./support";

const address = process.env.REALMODEL_URL ?? "";
test.skip(!address, "REALMODEL_URL is not set");

test("a real model on this machine finishes a run, which explains itself", async ({ page, guard }, info) => {
  const patience = 20 * 60_000;
  test.setTimeout(patience);
  guard.allowOrigin(address);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("/?view=model&provider=local&size=small&budget=3&output=64&stall=600");
  await enter(page, "address", address);
  await press(page, "List models");
  await expect(page.locator('select[name="model"]')).toHaveValue(/./);
  await press(page, "Run");
  await expect(page.locator(".words")).toBeVisible();
  await expect(page.locator(".words")).toBeHidden({ timeout: patience });
  await expect(page.locator(".run-status")).toContainText(/Finished after \d+ calls\. (Its last belief has an edge F1|It has no score:)/);
  await expect(page.locator(".replies article").last()).toContainText(/tokens in/);

  const record = await downloadRecord(page);
  await writeFile(process.env.REALMODEL_RECORD ?? info.outputPath("record.json"), record);
  const { events } = JSON.parse(record) as { events: { reply: { usage: { input_tokens: number } } }[] };
  for (const event of events) expect(event.reply.usage.input_tokens).toBeGreaterThan(0);
});
