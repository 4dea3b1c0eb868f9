// Runs the WebAssembly module, in the page or in a worker.

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  _initialize(): void;
  web_start(seed: bigint): number;
  web_call(request: number): number;
  web_run(action: number, lua: number, data: number): void;
  malloc(size: number): number;
  free(address: number): void;
}

const BAD_DESCRIPTOR = 8;
const NOT_SUPPORTED = 52;
const MONOTONIC_CLOCK = 1;
const LUA_ERROR = new Error("a script's error was not caught");

/** Returns the JSON call, as text in and text out. */
export async function instantiate(bytes: ArrayBuffer): Promise<(request: string) => string> {
  const module = await WebAssembly.compile(bytes);
  // The C library links files and the time of day, but no call from the page depends on them.
  const system = Object.fromEntries(
    WebAssembly.Module.imports(module).map(({ name }) => [name, () => NOT_SUPPORTED]),
  );
  // A call with `seconds` needs this clock, as does a script's limit on time.
  const clock_time_get = (clock: number, _precision: bigint, address: number): number => {
    if (clock !== MONOTONIC_CLOCK) return NOT_SUPPORTED;
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(wasm.memory.buffer).setBigUint64(address >>> 0, nanoseconds, true);
    return 0;
  };
  // For a game with system dice.
  const random_get = (address: number, size: number): number => {
    crypto.getRandomValues(new Uint8Array(wasm.memory.buffer, address >>> 0, size));
    return 0;
  };
  // Start-up asks for open folders until it is told that there are no more.
  const fd_prestat_get = () => BAD_DESCRIPTOR;
  // In place of setjmp and longjmp. An exception unwinds the calls, but not C's own stack.
  const lua = {
    try(action: number, state: number, data: number) {
      const stack = wasm.__stack_pointer.value as number;
      try {
        wasm.web_run(action, state, data);
      } catch (thrown) {
        if (thrown !== LUA_ERROR) throw thrown;
        wasm.__stack_pointer.value = stack;
      }
    },
    throw() {
      throw LUA_ERROR;
    },
  };
  const instance = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: { ...system, clock_time_get, fd_prestat_get, random_get },
    lua,
  });
  const wasm = instance.exports as unknown as Exports;
  wasm._initialize();
  const [seed = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  if (!wasm.web_start(seed)) throw new Error("the library is out of memory");

  return (request) => {
    const text = new TextEncoder().encode(`${request}\0`);
    const address = wasm.malloc(text.length) >>> 0;
    if (!address) throw new Error("the library is out of memory");
    new Uint8Array(wasm.memory.buffer).set(text, address);
    const start = wasm.web_call(address) >>> 0;
    wasm.free(address);
    // A view made before the call is void if the memory grew.
    const memory = new Uint8Array(wasm.memory.buffer);
    return new TextDecoder().decode(memory.subarray(start, memory.indexOf(0, start)));
  };
}
