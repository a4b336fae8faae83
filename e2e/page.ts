// What the tests of the page share.
import type { Page } from "@playwright/test";
import type { Core } from "cytoscape";

/** Runs a function on the page's Cytoscape instance, which the library keeps on its container. */
export async function onGraph<T>(page: Page, read: (cy: Core) => T): Promise<T> {
  const cy = await page.locator(".graph-canvas").evaluateHandle((canvas) => (canvas as unknown as { _cyreg: { cy: Core } })._cyreg.cy);
  return cy.evaluate(read);
}

/** Counts the edges that the graph draws as believed. */
export const believedEdges = (page: Page): Promise<number> => onGraph(page, (cy) => cy.edges(".link").not(".forgotten, .missed").length);

/** Moves the player to its last step. */
export const skipToEnd = (page: Page): Promise<void> => page.getByRole("slider", { name: "Step" }).press("End");
