// The entry point for browsers and workers.
import { start, type LoadOptions } from "./umpire.js";

export * from "./common.js";

async function readWasm() {
  // Bundlers know this form, and copy the file.
  const address = new URL("../umpire.wasm", import.meta.url);
  const response = await fetch(address);
  // A development server may answer with its own page for a file that it lacks.
  const isPage = response.headers.get("Content-Type")?.includes("html");
  if (response.ok && !isPage) return response.arrayBuffer();
  throw new Error(`${address.href} is not being served. See "how to load it" in the README`);
}

export const load = (options?: LoadOptions) =>
  start({ readWasm, fillRandomly: (bytes) => crypto.getRandomValues(bytes) }, options);
