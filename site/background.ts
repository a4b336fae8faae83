// The script of a Web Worker that runs a second instance of the Go program.
// Its first message is the program's address; package background takes the rest.
import { instantiate } from "./program";

addEventListener("message", ({ data }: MessageEvent<string>) => void serve(data), { once: true });

async function serve(url: string): Promise<void> {
  try {
    const go = new Go();
    await go.run(await instantiate(await fetch(url), go));
    throw new Error("it stopped because of a fault of its own");
  } catch (error) {
    postMessage({ crashed: error instanceof Error ? error.message : String(error) });
  }
}
