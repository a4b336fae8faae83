const wasmType = "application/wasm";

/** Compiles a Go program while it arrives, and returns an instance for `go` to run. */
export async function instantiate(response: Response, go: Go): Promise<WebAssembly.Instance> {
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${response.url}`);
  // Not every static host knows the type. But only for the response as it was fetched does a browser keep the compiled code.
  const typed = response.headers.get("Content-Type") === wasmType ? response : new Response(response.body, { headers: { "Content-Type": wasmType } });
  return (await WebAssembly.instantiateStreaming(typed, go.importObject)).instance;
}
