// Runs the built site and Worker in wrangler's local runtime (Miniflare and workerd), as wrangler.toml sets them up.
//
// `wrangler dev` puts a second workerd in front of that one, to reload on changes. That proxy
// now and then meets a connection that the first has just closed, and fails the request with a 503.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Miniflare } from "miniflare";
import { unstable_getMiniflareWorkerOptions } from "wrangler";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { var: { type: "string", multiple: true, default: [] }, "env-file": { type: "string", multiple: true } },
});
const [build, port, data] = positionals;

// Wrangler's types leave out envFiles, which it reads in place of .dev.vars.
const options = { envFiles: values["env-file"], overrides: { assets: { directory: join(build, "site") } } };
const { workerOptions } = unstable_getMiniflareWorkerOptions("wrangler.toml", undefined, options);
const bindings = { ...workerOptions.bindings };
for (const setting of values.var) {
  const [name, ...value] = setting.split(":");
  bindings[name] = value.join(":");
}

const runtime = new Miniflare({
  ...workerOptions,
  bindings,
  modulesRoot: join(build, "worker"),
  modules: [
    { type: "ESModule", path: join(build, "worker/index.js") },
    { type: "CompiledWasm", path: join(build, "worker/worker.wasm") },
  ],
  host: "127.0.0.1",
  port: Number(port),
  cf: false,
  defaultPersistRoot: resolve(data, "v3"),
});
try {
  const { origin } = await runtime.ready;
  if (Object.keys(bindings).length > 0) console.log("Settings:", Object.keys(bindings).join(" "));
  console.log(`Ready on ${origin}`);
} catch (error) {
  console.error(`Cannot serve on port ${port}; is it in use? PORT=0 picks a free one.\n${(error as Error).message}`);
  process.exit(1);
}
