// The entry point for browsers and workers.
import { start, type LoadOptions } from "./umpire.js";

export * from "./common.js";

async function readWasm() {
  // Bundlers know this form, and copy the file.
  const address = new URL("../umpire.wasm", import.meta.url);
  const response = await fetch(address);
  if (response.ok) return response.arrayBuffer();
  throw new Error(
    `${address.href} answered ${response.status}. Serve it, or give load() its bytes`,
  );
}

export const load = (options?: LoadOptions) =>
  start({ readWasm, fillRandomly: (bytes) => crypto.getRandomValues(bytes) }, options);
