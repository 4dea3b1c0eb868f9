// Gives the WebAssembly module what it imports, and passes text in and out of its memory.

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  _initialize(): void;
  module_start(seed: bigint, runsScripts: boolean): number;
  module_call(context: number, request: number, tellsProgress: boolean): number;
  module_run(action: number, lua: number, data: number): void;
  malloc(size: number): number;
  free(address: number): void;
}

/** Told how far long work has gone, from 0 to 1. Return false to cancel it. */
export type Progress = (done: number) => boolean | void;

export type TextCall = (request: string, onProgress?: Progress) => string;

export type FillRandomly = (bytes: Uint8Array<ArrayBuffer>) => unknown;

const BAD_DESCRIPTOR = 8;
const NOT_SUPPORTED = 52;
const MONOTONIC_CLOCK = 1;
const LUA_ERROR = new Error("a script's error was not caught");
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One running copy of the module. Instantiate it with `imports`, and then `start` it. */
export function host(module: WebAssembly.Module, fillRandomly: FillRandomly) {
  let wasm: Exports;
  let running: { onProgress?: Progress; thrown?: { error: unknown } } | undefined;

  // The C library links files and the time of day, but no call that works here depends on them.
  const unsupported = WebAssembly.Module.imports(module).map(
    ({ name }) => [name, () => NOT_SUPPORTED] as const,
  );
  const system = {
    ...Object.fromEntries(unsupported),
    // For a call with `seconds`, and for a script's limit on time.
    clock_time_get(clock: number, _precision: bigint, address: number) {
      if (clock !== MONOTONIC_CLOCK) return NOT_SUPPORTED;
      const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
      new DataView(wasm.memory.buffer).setBigUint64(address >>> 0, nanoseconds, true);
      return 0;
    },
    // For a game with system dice.
    random_get(address: number, size: number) {
      fillRandomly(new Uint8Array(wasm.memory.buffer, address >>> 0, size));
      return 0;
    },
    // Start-up asks for open folders until it is told that there are no more.
    fd_prestat_get: () => BAD_DESCRIPTOR,
  };

  // In place of setjmp and longjmp. An exception unwinds the calls, but not C's own stack.
  const lua = {
    try(action: number, state: number, data: number) {
      const stack = wasm.__stack_pointer.value as number;
      try {
        wasm.module_run(action, state, data);
      } catch (thrown) {
        if (thrown !== LUA_ERROR) throw thrown;
        wasm.__stack_pointer.value = stack;
      }
    },
    throw() {
      throw LUA_ERROR;
    },
  };

  // The caller's exception waits until C has returned, or C's memory would never be freed.
  function progress(_unused: number, done: number) {
    try {
      return running?.onProgress?.(done) !== false;
    } catch (error) {
      running = { thrown: { error } };
      return false;
    }
  }

  function exchange(context: number, request: string, tellsProgress: boolean) {
    const text = encoder.encode(`${request}\0`);
    const address = allocated(wasm.malloc(text.length));
    new Uint8Array(wasm.memory.buffer).set(text, address);
    const start = wasm.module_call(context, address, tellsProgress) >>> 0;
    wasm.free(address);
    // A view made before the call is void if the memory grew.
    const memory = new Uint8Array(wasm.memory.buffer);
    return decoder.decode(memory.subarray(start, memory.indexOf(0, start)));
  }

  function start(instance: WebAssembly.Instance, runsScripts: boolean): TextCall {
    wasm = instance.exports as unknown as Exports;
    wasm._initialize();
    const seed = new Uint8Array(8);
    fillRandomly(seed);
    const context = allocated(
      wasm.module_start(new DataView(seed.buffer).getBigUint64(0), runsScripts),
    );
    return (request, onProgress) => {
      if (running) throw new Error("Umpire cannot be called from its own onProgress");
      running = { onProgress };
      try {
        const reply = exchange(context, request, !!onProgress);
        if (running.thrown) throw running.thrown.error;
        return reply;
      } finally {
        running = undefined;
      }
    };
  }

  return { imports: { wasi_snapshot_preview1: system, lua, host: { progress } }, start };
}

function allocated(address: number) {
  if (!address) throw new RangeError("Umpire is out of memory");
  return address >>> 0;
}
