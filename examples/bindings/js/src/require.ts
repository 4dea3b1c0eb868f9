// The entry point for `require`.
import { loaders } from "./node-loaders.js";

export * from "./common.js";

export const { load, loadSync } = loaders(`${__dirname}/../umpire.wasm`);
