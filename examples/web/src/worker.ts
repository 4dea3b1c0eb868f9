// Answers one request at a time, off the main thread.
import { instantiate } from "./module";

let started: ReturnType<typeof instantiate> | undefined;

onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
  if (typeof data !== "string") started = instantiate(data);
  else void started?.then((call) => postMessage(call(data))).catch(reportError);
};
