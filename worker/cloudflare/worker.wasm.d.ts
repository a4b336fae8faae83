// Wrangler turns an imported .wasm file into a compiled module.
declare const program: WebAssembly.Module;
export default program;
