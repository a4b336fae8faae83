// The Worker's entry. Every request gets a Go instance of its own: in a shared
// one, Go's scheduler would run one request's goroutine from another's event,
// and the runtime forbids I/O across requests.
import program from "./worker.wasm";

/** One request, as package workers receives it. */
interface Call {
  request: Request;
  env: unknown;
  respond(response: Response): void;
}

/** The class that Go's wasm_exec.js defines. */
declare class Go {
  argv: string[];
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  _scheduledTimeouts: Map<number, number>;
  run(instance: WebAssembly.Instance): Promise<void>;
}

// Instances share globalThis, so each finds its call by the id in its arguments.
const calls = new Map<string, Call>();
Object.assign(globalThis, { goCalls: calls });

export default {
  async fetch(request: Request, env: unknown): Promise<Response> {
    const id = crypto.randomUUID();
    let response: Response | undefined;
    calls.set(id, { request, env, respond: (answer) => (response = answer) });
    const go = new Go();
    go.argv = ["worker", id];
    go.env = { GOMEMLIMIT: "40MiB" }; // collect early: all requests share 128 MB
    try {
      await go.run(new WebAssembly.Instance(program, go.importObject));
    } finally {
      calls.delete(id);
      // A timer that outlived the program would try to resume it, and throw.
      go._scheduledTimeouts.forEach((timer) => clearTimeout(timer));
    }
    if (!response) throw new Error("the Go program ended without a response");
    return response;
  },
};
