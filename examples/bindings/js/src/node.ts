// The entry point for `import` in Node.
import { loaders } from "./node-loaders.js";

export * from "./common.js";

export const { load, loadSync } = loaders(new URL("../umpire.wasm", import.meta.url));
