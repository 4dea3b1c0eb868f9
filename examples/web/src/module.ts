// Runs the WebAssembly module, in the page or in a worker.

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  web_start(seed: bigint): number;
  web_call(request: number): number;
  malloc(size: number): number;
  free(address: number): void;
}

const NOT_SUPPORTED = 52;
const MONOTONIC_CLOCK = 1;

/** Returns the JSON call, as text in and text out. */
export async function instantiate(bytes: ArrayBuffer): Promise<(request: string) => string> {
  const module = await WebAssembly.compile(bytes);
  // The C library links files and the time of day, but no call from the page depends on them.
  const system = Object.fromEntries(
    WebAssembly.Module.imports(module).map(({ name }) => [name, () => NOT_SUPPORTED]),
  );
  // A call with `seconds` needs this clock.
  const clock_time_get = (clock: number, _precision: bigint, address: number): number => {
    if (clock !== MONOTONIC_CLOCK) return NOT_SUPPORTED;
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(wasm.memory.buffer).setBigUint64(address >>> 0, nanoseconds, true);
    return 0;
  };
  const instance = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: { ...system, clock_time_get },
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
