import { randomFillSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { start, startSync, type LoadOptions } from "./umpire.js";

export function loaders(wasmFile: string | URL) {
  const platform = { readWasm: () => readFileSync(wasmFile), fillRandomly: randomFillSync };
  return {
    load: (options?: LoadOptions) => start(platform, options),
    loadSync: (options?: LoadOptions) => startSync(platform, options),
  };
}
