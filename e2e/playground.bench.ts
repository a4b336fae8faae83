import { onGraph } from "./page";
import { expect, test } from "./support";

const quantile = (values: number[], share: number): number => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

test("the first step is on screen within 1.5 s of a first visit", async ({ browser, baseURL }) => {
  test.slow();
  const times: number[] = [];
  for (let visit = 0; visit < 7; visit++) {
    const page = await browser.newPage({ baseURL }); // in a context of its own, so with an empty cache
    await page.goto("/", { waitUntil: "commit" });
    // Time runs from the start of navigation to the frame after the one that holds the first action.
    times.push(
      await page.evaluate(async () => {
        while (!document.querySelector(".log .action")) await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return performance.now();
      }),
    );
    await page.close();
  }
  console.log(`first step: median ${quantile(times, 0.5).toFixed(0)} ms, slowest ${quantile(times, 1).toFixed(0)} ms of ${times.length} visits`);
  expect(quantile(times, 0.5)).toBeLessThan(1500);
});

test("frame times while a large graph plays", async ({ page }) => {
  await page.goto("/?size=large&budget=60&context=0&step=45");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  const frames = await page.evaluate(async () => {
    const stamps: number[] = [];
    while (document.querySelector('[aria-label="Pause"]')) stamps.push(await new Promise<number>(requestAnimationFrame));
    return stamps.slice(1).map((stamp, i) => stamp - stamps[i]);
  });
  const [nodes, edges] = await onGraph(page, (cy) => [cy.nodes(".module").length, cy.edges(".link").length]);
  const [median, slow, slowest] = [0.5, 0.95, 1].map((share) => quantile(frames, share).toFixed(0));
  console.log(`${nodes} nodes, ${edges} edges: median frame ${median} ms, 95th percentile ${slow} ms, slowest ${slowest} ms`);
  expect(edges).toBeGreaterThan(100);
});
