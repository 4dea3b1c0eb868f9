// Runs one job at a time. A job is a function of its input alone, so any worker can take it.
import { UmpireError, type Fault } from "umpire-wargames";
import * as editing from "./editing";
import * as games from "./games";
import * as prospects from "./prospects";
import { start } from "./rules";
import * as rulings from "./rulings";
import * as setUps from "./set-ups";
import * as studies from "./studies";

const jobs = {
  ...rulings.jobs,
  ...games.jobs,
  ...prospects.jobs,
  ...setUps.jobs,
  ...editing.jobs,
  ...studies.jobs,
};

export type Jobs = typeof jobs;

/** How far a job has gone, or its result. */
export type Message = number | { value?: unknown; faults: Fault[] };

interface Job {
  name: keyof Jobs;
  input: never;
}

const send = (message: Message) => postMessage(message);

function work({ name, input }: Job) {
  try {
    const all: Record<keyof Jobs, (input: never, tell: typeof send) => unknown> = jobs;
    send({ value: all[name](input, send), faults: [] });
  } catch (error) {
    // After any other error the module cannot be trusted, and the page ends this worker.
    if (!(error instanceof UmpireError)) throw error;
    send({ faults: error.errors });
  }
}

let started: Promise<void>;

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
  if (data instanceof WebAssembly.Module) started = start(data);
  else started.then(() => work(data)).catch(reportError);
};
