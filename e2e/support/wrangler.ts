import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Server, startServer } from "./process";

export interface WranglerOptions {
  /** The Worker's variables and secrets (docs/deploy.md). A developer's .dev.vars is not read. */
  vars?: Record<string, string>;
  /** Where D1 is kept. By default a new folder, removed on stop. */
  persistTo?: string;
}

export interface Wrangler extends Server {
  /** Stops the runtime and starts it again, at the same address and with the same data. */
  restart(): Promise<void>;
}

/** Serves the built site and Worker in wrangler's local runtime, on a free loopback port. */
export async function startWrangler({ vars = {}, persistTo }: WranglerOptions = {}): Promise<Wrangler> {
  const scratch = await mkdtemp(join(tmpdir(), "tocs-wrangler-"));
  const envFile = join(scratch, "vars");
  await writeFile(envFile, Object.entries(vars).map(([name, value]) => `${name}='${value}'\n`));
  const start = (port: string): Promise<Server> =>
    startServer("scripts/wrangler-dev.sh", [port, persistTo ?? scratch, "--env-file", envFile], /Ready on (http:\S+)\s/);

  let server = await start("0");
  return {
    url: server.url,
    output: () => server.output(),
    async restart() {
      await server.stop();
      server = await start(new URL(server.url).port);
    },
    async stop() {
      await server.stop();
      await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
