// The JSON call: at once for quick requests, and in a worker for those that may be long.
import { useEffect, useState } from "preact/hooks";
import { instantiate } from "./module";
import { failure, type Reply } from "./replies";

let bytes: ArrayBuffer;
let callWithText: (request: string) => string;

export async function loadLibrary() {
  const packed = Uint8Array.from(atob(PACKED_MODULE), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  bytes = await new Response(stream).arrayBuffer();
  callWithText = await instantiate(bytes);
}

export function call<T>(name: string, members: object = {}): Reply<T> {
  return JSON.parse(callWithText(JSON.stringify({ call: name, ...members }))) as Reply<T>;
}

const workerAddress = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
const idleWorkers: Worker[] = [];

function takeWorker() {
  let worker = idleWorkers.pop();
  if (!worker) {
    worker = new Worker(workerAddress);
    worker.postMessage(bytes);
  }
  return worker;
}

/** Returns a function that cancels the work. C cannot be interrupted, so that ends the worker. */
function callInWorker<T>(request: string, done: (reply: Reply<T>) => void) {
  const worker = takeWorker();
  let busy = true;
  worker.onmessage = ({ data }: MessageEvent<string>) => {
    busy = false;
    idleWorkers.push(worker);
    done(JSON.parse(data) as Reply<T>);
  };
  worker.onerror = (event) => done(failure(`The calculation stopped. ${event.message ?? ""}`));
  worker.postMessage(request);
  return () => {
    if (!busy) return;
    worker.onmessage = null;
    worker.terminate();
  };
}

/** Follows a request as it changes. While `busy`, the reply is to an earlier one. */
export function useWorker<T>(request: object | undefined) {
  const text = request && JSON.stringify(request);
  const [last, setLast] = useState<{ text: string; reply: Reply<T> }>();
  useEffect(() => {
    if (text) return callInWorker<T>(text, (reply) => setLast({ text, reply }));
  }, [text]);
  return { reply: text ? last?.reply : undefined, busy: !!text && last?.text !== text };
}
