import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

/** The root of the checkout. */
export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A server that a test started. */
export interface Server {
  /** Its origin, with no final slash. */
  url: string;
  /** All that it has printed. */
  output(): string;
  stop(): Promise<void>;
}

/** Runs a command until stopped, and waits for it to print its address: the first group of `ready`. */
export async function startServer(command: string, args: string[], ready: RegExp): Promise<Server> {
  // In a group of its own, so that stopping it stops its children too.
  const child = spawn(command, args, {
    cwd: root,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, FORCE_COLOR: "0" },
  });
  const closed = once(child, "close");
  const kill = (): void => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGTERM");
  };
  process.once("exit", kill);

  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    const collect = (chunk: Buffer): void => {
      output += chunk.toString();
      const address = ready.exec(output)?.[1];
      if (address) resolve(address);
    };
    child.stdout.on("data", collect);
    child.stderr.on("data", collect);
    closed.then(() => reject(new Error(`${command} ended before it was ready:\n${output}`)), reject);
  });
  return {
    url,
    output: () => output,
    async stop() {
      process.off("exit", kill);
      kill();
      await closed;
    },
  };
}
