// Files for the tests of scoring, and a real drop of them on the page.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Page, test } from "@playwright/test";

export type Edge = [source: string, type: string, target: string];

/** Returns a ground truth in the reference's format. */
export function truthOf(edges: Edge[]): object {
  const paths = edges.flatMap(([source, , target]) => [source, target]);
  return {
    codebase_id: "shop",
    modules: Object.fromEntries(paths.map((filepath) => [filepath, { filepath }])),
    dependency_edges: edges.map(([source, type, target]) => ({ source, target, type })),
    invariants: [],
  };
}

/** Returns a cognitive map in the reference's format. */
export function beliefOf(step: number, edges: Edge[]): object {
  const component = (filepath: string): object => ({
    filepath,
    status: "observed",
    purpose: `What ${filepath} is for`,
    edges: edges.filter(([source]) => source === filepath).map(([, type, target]) => ({ target, type, confidence: 1 })),
    exports: [],
    confidence: 1,
  });
  return { step, components: Object.fromEntries(edges.map(([source]) => [source, component(source)])), invariants: [], unexplored: [] };
}

/** Returns a result in the reference's format. Its stated score is false, and must be ignored. */
export const resultOf = (beliefs: object[]): object => ({
  model_name: "scripted",
  codebase_id: "shop",
  mode: "active",
  map_accuracy: { dependency_f1: 0.99 },
  cognitive_maps: beliefs,
});

const [a, b, c] = ["shop/a.py", "shop/b.py", "shop/c.py"];
const actions = [["list", "shop"], ["open", a], ["open", b], ["search", "load"]];

/** A run of four steps. Its first belief has one of four true edges; its second has two, and a false one. */
export const shop = {
  "ground_truth.json": truthOf([[a, "IMPORTS", b], [a, "CALLS_API", b], [b, "IMPORTS", c], [a, "REGISTRY_WIRES", c]]),
  "result.json": resultOf([beliefOf(2, [[a, "IMPORTS", b]]), beliefOf(4, [[a, "IMPORTS", b], [b, "IMPORTS", c], [c, "IMPORTS", a]])]),
  "action_log.json": actions.map(([type, argument], i) => ({ action: { type, argument }, output: "…", step: i + 1 })),
};

/** The figures of shop, by the formulas. Edge F1 at the four steps is 0, 2/5, 2/5 and 4/7. */
export const shopFigures = {
  dependency_precision: 2 / 3,
  dependency_recall: 1 / 2,
  dependency_f1: 4 / 7,
  confidence_ece: 1 / 3,
  action_auc: (0.4 + 0.8 + 0.4 + 4 / 7) / 8,
  observation_auc: 0.8 / 4,
  steps_to_50_recall: 4,
  steps_to_80_recall: null,
  steps_taken: 4,
  files_opened: 2,
};

/** Writes a file in the test's own folder, and returns its path. */
export function save(name: string, content: object | string): string {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2));
  return path;
}

/** Writes the three files of shop, and returns the paths of truth, result and log. */
export const saveShop = (folder = "."): string[] => Object.entries(shop).map(([name, content]) => save(`${folder}/${name}`, content));

export function zip(name: string, ...paths: string[]): string {
  const path = test.info().outputPath(name);
  execFileSync("python3", ["-m", "zipfile", "-c", path, ...paths]);
  return path;
}

/** Drags files or folders from the disk onto the drop zone. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  const zone = page.getByRole("group", { name: "Add files" });
  await zone.scrollIntoViewIfNeeded();
  const { x, y } = (await zone.boundingBox())!;
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await devtools.send("Input.dispatchDragEvent", { type, x: x + 10, y: y + 10, data: { items: [], files, dragOperationsMask: 1 } });
  }
  await devtools.detach();
}
