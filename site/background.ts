// The script of a Web Worker that runs a second instance of the Go program.
// Its first message is the program's address; package background takes the rest.
addEventListener("message", ({ data }: MessageEvent<string>) => void serve(data), { once: true });

async function serve(url: string): Promise<void> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
    const go = new Go();
    // The type is set here because not every static host knows it.
    const program = new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
    const { instance } = await WebAssembly.instantiateStreaming(program, go.importObject);
    await go.run(instance);
    throw new Error("it stopped because of a fault of its own");
  } catch (error) {
    postMessage({ crashed: error instanceof Error ? error.message : String(error) });
  }
}

export {};
