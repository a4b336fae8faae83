// Loads the Go program, and hands it the libraries that it drives.
import cytoscape from "cytoscape";
import { patch } from "./patch";

Object.assign(globalThis, { tocs: { cytoscape, patch } });

/** Fetches the program, moving the progress bar as it arrives. */
async function download(url: string, bar: HTMLProgressElement): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${url}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      bar.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  // The type is set here because not every static host knows it.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

function fail(message: string): void {
  const failure = document.getElementById("failure")!;
  failure.querySelector("p")!.textContent = message;
  failure.querySelector("button")!.onclick = () => location.reload();
  failure.hidden = false;
  document.getElementById("loading")?.remove();
}

async function workOffline(): Promise<void> {
  await navigator.serviceWorker.register("sw.js");
}

async function start(): Promise<void> {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has WebAssembly turned off");
  const go = new Go();
  const program = download(document.getElementById("app")!.dataset.wasm!, document.querySelector("progress")!);
  const { instance } = await WebAssembly.instantiateStreaming(program, go.importObject);
  const running = go.run(instance);
  // Without a service worker (over plain HTTP, or in a sandboxed frame) the site still works online.
  workOffline().catch(() => undefined);
  await running;
  fail("The playground stopped because of a fault of its own. The browser's console has the details.");
}

start().catch((error: unknown) => {
  fail(`The playground could not be loaded: ${error instanceof Error ? error.message : String(error)}.`);
});
