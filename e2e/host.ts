// A static host for the benchmarks of loading. It serves the built site with
// Brotli, and slows the line itself, since the browser's own throttle leaves
// out what a service worker fetches.
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { brotli } from "./brotli";

/** A connection, whose speed all responses share. Each request first waits one round trip. */
export interface Line {
  bitsPerSecond: number;
  roundTripMs: number;
}

export interface Host {
  url: string;
  /** The path of each request so far. */
  requests: string[];
  stop(): void;
}

const site = join(process.env.TOCS_BUILD ?? "build", "site");
const packetBytes = 8192;
const types: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Compresses the page and what it names, but for the Markdown program, which no benchmark loads. */
async function compressedSite(): Promise<Map<string, Buffer>> {
  const markdown = /data-markdown="([^"]+)"/.exec(await readFile(join(site, "index.html"), "utf8"))?.[1];
  const files = new Map<string, Buffer>();
  for (const entry of await readdir(site, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    const name = relative(site, file);
    if (entry.isFile() && name !== markdown) files.set(`/${name}`, await brotli(await readFile(file)));
  }
  return files;
}

/** Returns a function that sends a body, a packet at a time, in turn with all others that it is sending. */
function sender({ bitsPerSecond }: Line): (response: ServerResponse, body: Buffer) => Promise<void> {
  let freeAt = 0;
  return async (response, body) => {
    freeAt = Math.max(freeAt, performance.now());
    for (let start = 0; start < body.length && !response.destroyed; start += packetBytes) {
      const packet = body.subarray(start, start + packetBytes);
      freeAt += (packet.length * 8 * 1000) / bitsPerSecond;
      const wait = freeAt - performance.now();
      if (wait > 0) await sleep(wait);
      response.write(packet);
    }
    response.end();
  };
}

/** Serves the built site on a free loopback port, by default at full speed. */
export async function startHost(line: Line = { bitsPerSecond: Infinity, roundTripMs: 0 }): Promise<Host> {
  const [files, send] = [await compressedSite(), sender(line)];
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const path = request.url!.split("?")[0];
    const name = path === "/" ? "/index.html" : path;
    const body = files.get(name);
    requests.push(path);
    await sleep(line.roundTripMs);
    if (!body) return void response.writeHead(404).end();
    response.writeHead(200, {
      "Content-Type": types[extname(name)] ?? "text/plain",
      "Content-Encoding": "br",
      "Content-Length": body.length,
      "Cache-Control": name.startsWith("/assets/") ? "public, max-age=31536000, immutable" : "no-cache",
    });
    await send(response, body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, stop: () => server.close().closeAllConnections() };
}
