import { plain, withObjects, type Call } from "./call.js";
import { Game } from "./game.js";
import { host, type FillRandomly, type TextCall } from "./module.js";
import type { Fields, Ruleset } from "./replies.js";
import type { Changes } from "./requests.js";
import { Rules } from "./rules.js";
import { Tables } from "./tables.js";

export interface LoadOptions {
  /** Lets rulesets and variants run their Lua. Until then, no data file runs code. */
  scripts?: boolean;
  /** The package's `umpire.wasm`, if you fetch or compile it yourself. */
  wasm?: BufferSource | WebAssembly.Module;
}

/** One running copy of the library. Its calls are synchronous, so do long work in a worker. */
export class Umpire {
  readonly #call: Call;
  readonly #tables: Tables;

  /** @internal */
  constructor(callWithText: TextCall) {
    this.#call = withObjects(callWithText);
    this.#tables = new Tables(this.#call);
  }

  rulesets() {
    return this.#call<{ rulesets: Ruleset[] }>("rulesets").rulesets;
  }

  /** A built-in ruleset by its id, or your own as `umpire pack` writes it, in text or parsed. */
  rules(ruleset: string | object, changes?: Changes) {
    const isId = typeof ruleset === "string" && !ruleset.includes("{");
    const named = isId ? { ruleset } : { rules: ruleset };
    return new Rules(this.#call, this.#tables, { ...plain(changes), ...named });
  }

  /** Goes on with a game, from the text of its journal. Errors call the file by `name`. */
  openGame(journal: string, options?: { name?: string }) {
    return new Game(this.#tables, "game.open", { ...plain(options), text: journal ?? "" });
  }

  /** Any JSON call. */
  call<T = Fields>(name: string, members?: object): T {
    return this.#call<T>(name, members);
  }
}

/** What differs between Node and a browser. */
export interface Platform<Bytes> {
  readWasm(): Bytes;
  fillRandomly: FillRandomly;
}

function checked(options: LoadOptions = {}) {
  const stray = Object.keys(plain(options)).find((key) => key !== "scripts" && key !== "wasm");
  if (stray) throw new TypeError(`There is no option '${stray}'. Choose from: scripts, wasm`);
  return options;
}

export async function start(
  platform: Platform<BufferSource | Promise<BufferSource>>,
  options?: LoadOptions,
) {
  const { wasm = await platform.readWasm(), scripts = false } = checked(options);
  const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
  const { imports, start } = host(module, platform.fillRandomly);
  return new Umpire(start(await WebAssembly.instantiate(module, imports), scripts));
}

export function startSync(platform: Platform<BufferSource>, options?: LoadOptions) {
  const { wasm = platform.readWasm(), scripts = false } = checked(options);
  const module = wasm instanceof WebAssembly.Module ? wasm : new WebAssembly.Module(wasm);
  const { imports, start } = host(module, platform.fillRandomly);
  return new Umpire(start(new WebAssembly.Instance(module, imports), scripts));
}
