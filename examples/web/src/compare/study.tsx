// Long work whose result is kept. It goes on while the user is on another screen.
import type { ComponentChildren } from "preact";
import type { Fault } from "umpire-wargames";
import { run, type Input, type Output } from "../library/client";
import { Faults } from "../parts/controls";
import { percent } from "../parts/words";
import { announce, read, write } from "../store/store";

type Name = "sweep" | "battles";

interface Kept<Job extends Name, Labels> {
  /** The input, to tell whether the result still answers the set-up. */
  asked: string;
  labels: Labels;
  value?: Output<Job>;
  faults: Fault[];
}

const running = new Map<string, { done: number; stop: AbortController }>();

/** `labels` are what the result needs to be shown, however the set-up changes afterwards. */
export function study<Job extends Name, Labels>(
  name: Job,
  ruleset: string,
  input: Input<Job> | undefined,
  labels: Labels,
) {
  const key = `result/${name} ${ruleset}`;
  const asked = JSON.stringify(input);
  const kept = read<Kept<Job, Labels>>(key);
  function cancel() {
    running.get(key)?.stop.abort();
    running.delete(key);
    announce();
  }
  async function start(given: Input<Job>) {
    const work = { done: 0, stop: new AbortController() };
    running.set(key, work);
    announce();
    const onProgress = (done: number) => ((work.done = done), announce());
    const result = await run(name, given, { slow: true, signal: work.stop.signal, onProgress });
    if (work.stop.signal.aborted) return;
    running.delete(key);
    write(key, { ...result, asked, labels });
  }
  return {
    kept,
    isStale: !!kept && kept.asked !== asked,
    done: running.get(key)?.done,
    start: input && (() => void start(input)),
    cancel,
  };
}

type Study = Pick<ReturnType<typeof study>, "isStale" | "done" | "start" | "cancel"> & {
  kept?: { faults: Fault[] };
};

export function StudyButtons({
  study: { done, start, cancel },
  label,
  children,
}: {
  study: Study;
  label: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="buttons foot">
      {done === undefined ? (
        <>
          {children}
          <button class="primary" disabled={!start} onClick={start}>
            {label}
          </button>
        </>
      ) : (
        <>
          <progress aria-label="Progress" value={done}>
            {percent(done)}
          </progress>
          <button onClick={cancel}>Cancel</button>
        </>
      )}
    </div>
  );
}

export function StudyResult({
  study: { kept, isStale, done },
  children,
}: {
  study: Study;
  children: ComponentChildren;
}) {
  if (done !== undefined) return <p role="status">Working…</p>;
  if (!kept) return <p class="hint">The result will be here.</p>;
  return (
    <div class={isStale ? "stale" : ""}>
      <p role="status" class={isStale ? "warning" : "unseen"}>
        {isStale
          ? "Out of date: the set-up or the rules have changed since this was worked out."
          : "Done"}
      </p>
      <Faults faults={kept.faults} />
      {children}
    </div>
  );
}
