// The page's way to the library, which runs only in workers. One worker takes the quick jobs in
// turn. Each slow job has a worker to itself, which is ended to cancel it.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fault } from "umpire-wargames";
import { whileBusy } from "../busy";
import { stampOf } from "./journal";
import type { Jobs, Message } from "./worker";

export type Input<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
export type Output<Name extends keyof Jobs> = ReturnType<Jobs[Name]>;

export interface Result<T> {
  value?: T;
  faults: Fault[];
}

export const fault = (message: string, where = ""): Fault => ({ code: "", where, message });

const MOST_IDLE = 2;
/** A new worker costs more than waiting this long for an old one. */
const GRACE_MS = 200;

let module: WebAssembly.Module;
let address: string;
let quickWorker: Worker | undefined;
let quickTurn: Promise<unknown> = Promise.resolve();
const idle: Worker[] = [];

export async function startLibrary() {
  const packed = Uint8Array.from(atob(PACKED_MODULE), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  address = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
}

function newWorker() {
  const worker = new Worker(address);
  worker.postMessage(module);
  return worker;
}

interface Options {
  slow?: boolean;
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
}

/** Undefined if the worker has been ended. */
function ask(worker: Worker, job: object, { slow, signal, onProgress }: Options) {
  return new Promise<Result<unknown> | undefined>((resolve) => {
    let timer: ReturnType<typeof setTimeout>;
    const end = () => (worker.terminate(), resolve(undefined));
    const endSoon = () => (timer = setTimeout(end, GRACE_MS));
    if (slow) signal?.addEventListener("abort", endSoon);
    worker.onerror = end;
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (typeof data === "number") return onProgress?.(data);
      clearTimeout(timer);
      signal?.removeEventListener("abort", endSoon);
      resolve(data);
    };
    worker.postMessage(job);
  });
}

async function askQuick(job: object, options: Options) {
  if (options.signal?.aborted) return undefined;
  const result = await ask((quickWorker ??= newWorker()), job, options);
  if (!result) quickWorker = undefined;
  return result;
}

async function askSlow(job: object, options: Options) {
  const worker = idle.pop() ?? newWorker();
  const result = await ask(worker, job, options);
  if (result && idle.length < MOST_IDLE) idle.push(worker);
  else worker.terminate();
  return result;
}

export async function run<Name extends keyof Jobs>(
  name: Name,
  input: Input<Name>,
  options: Options = {},
) {
  const job = { name, input };
  const asked = options.slow
    ? askSlow(job, options)
    : (quickTurn = quickTurn.then(() => askQuick(job, options)));
  const stopped = { faults: [fault("Umpire had to stop working on this. Nothing has changed.")] };
  return ((await whileBusy(asked)) ?? stopped) as Result<Output<Name>>;
}

const briefly = (key: string, value: unknown) =>
  key === "journal" ? stampOf(value as string) : value;

/** Follows a job's input as it changes. While `busy`, the result is for an earlier input. */
export function useJob<Name extends keyof Jobs>(
  name: Name,
  input: Input<Name> | undefined,
  { slow = false } = {},
) {
  const asked = input && JSON.stringify(input, briefly);
  const [last, setLast] = useState<Result<Output<Name>> & { asked: string }>();
  useLayoutEffect(() => {
    if (!input || !asked) return setLast(undefined);
    const stop = new AbortController();
    void run(name, input, { slow, signal: stop.signal }).then((result) => {
      if (!stop.signal.aborted) setLast({ ...result, asked });
    });
    return () => stop.abort();
  }, [asked]);
  const { value, faults = [] } = (asked && last) || {};
  return { value, faults, busy: !!asked && last?.asked !== asked };
}

/** The last value that there was, so that what it shows stays while a slip is being mended. */
export function useLast<T>(value: T | undefined) {
  const last = useRef(value);
  return (last.current = value ?? last.current);
}
