import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";

const cache = join(process.env.TOCS_BUILD ?? "build", "cache", "brotli");

/** Compresses at Brotli's best level. That takes half a minute for the program, so results are kept by their input's hash. */
export async function brotli(content: Buffer): Promise<Buffer> {
  const file = join(cache, createHash("sha256").update(content).digest("hex"));
  if (!existsSync(file)) {
    const compressed = await promisify(brotliCompress)(content);
    await mkdir(cache, { recursive: true });
    await writeFile(`${file}.part`, compressed);
    await rename(`${file}.part`, file);
  }
  return readFile(file);
}
