// Variants against the base rules, across a sweep. The library draws the plots.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { baseRules, listChanges, overlays, type Changes } from "./changes";
import { Chip, Chips, Faults, toggled, without, words } from "./controls";
import { applicable, Field, Form, given, strayFaults, type Values } from "./form";
import { useWorker } from "./library";
import { failed, faultsOf, type Param, type Ruleset, type Text } from "./replies";
import { ActionPicker, type Situation } from "./situation";

const MINE = "my changes";

const finishOptions: Param[] = [
  { name: "finish", type: "flag", help: "Fight on until one side is beaten", default: false },
  { name: "rounds", type: "count", help: "Stop the fight after this many", min: 1, rare: true },
];
const simulateOption: Param = {
  name: "simulate",
  type: "count",
  help: "Trials to run, in place of exact odds",
  min: 1,
  rare: true,
};

/** A first guess for the user to edit. */
function sweepOf(param: Param, value: string | undefined) {
  if (param.options) return param.options.map(({ name }) => name).join();
  if (param.type === "flag") return "no,yes";
  const { min = 0, max = Infinity } = param;
  if (min < 0) return "-2..2";
  return `${Math.max(1, Math.ceil(min))}..${Math.min(max, Math.max(6, Math.ceil(Number(value)) || 0))}`;
}

/** The library escapes every name in its report, and the page's policy bars any other script. */
function Report({ html }: { html: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const report = new DOMParser().parseFromString(html, "text/html");
    const heading = document.createElement("h2");
    heading.textContent = report.title;
    report.querySelector("h1")?.replaceWith(heading);
    for (const wide of report.querySelectorAll<HTMLElement>(".wide, figure")) wide.tabIndex = 0;
    holder.current?.replaceChildren(...(report.querySelector("main")?.children ?? []));
    holder.current?.scrollIntoView({ block: "nearest" });
  }, [html]);
  return <div class="report" ref={holder} />;
}

export function CompareScreen(props: { ruleset: Ruleset; changes: Changes; situation: Situation }) {
  const { ruleset, changes, situation } = props;
  const { action, values } = situation;
  const rivals = [
    ...(listChanges({ ...changes, strict: false }).length ? [MINE] : []),
    ...ruleset.variants,
  ];
  const [against, setAgainst] = useState(rivals.slice(0, 1));
  const [sweep, setSweep] = useState({ key: "", values: "" });
  const [options, setOptions] = useState<Values>({});
  const [request, setRequest] = useState<object>();
  const { reply, busy } = useWorker<Text>(request);

  const sweepable = applicable(action.params, values).filter((param) => !param.rare);
  const varied = sweepable.find(({ name }) => name === sweep.key);
  const fixed = action.params.filter((param) => param !== varied);
  const optionParams = [...(action.finish ? finishOptions : []), simulateOption];
  const faults = busy ? [] : faultsOf(reply);
  const stray = strayFaults(faults, [...applicable(fixed, values), ...optionParams]);
  const sweepFaults = stray.filter(
    ({ where }) => varied && (where === varied.name || where?.includes("vary")),
  );

  function start() {
    const { finish, ...counts } = given(optionParams, options);
    setRequest({
      call: "compare",
      format: "html",
      ...baseRules(ruleset),
      strict: changes.strict,
      action: action.name,
      params: without(given(action.params, values), varied?.name ?? ""),
      vary: varied ? [`${varied.name}=${sweep.values}`] : [],
      against: against.map((name) => (name === MINE ? { name, ...overlays(changes) } : name)),
      finish: finish === "yes",
      ...counts,
    });
  }

  return (
    <div class="columns">
      <div>
        <ActionPicker situation={situation} />
        <Form params={fixed} values={values} faults={faults} onChange={situation.setValues} />
        <h2>Sweep</h2>
        <Chips label="Sweep">
          {sweepable.map((param) => (
            <Chip
              on={param === varied}
              onClick={() =>
                setSweep({
                  key: param === varied ? "" : param.name,
                  values: sweepOf(param, values[param.name]),
                })
              }
            >
              {words(param.name)}
            </Chip>
          ))}
        </Chips>
        {varied && (
          <Field
            param={{ name: "values", type: "text", help: "Such as 1..6, or 2,4,8" }}
            value={sweep.values}
            faults={sweepFaults}
            onChange={(text) => setSweep({ ...sweep, values: text })}
          />
        )}
        <h2>The base rules against</h2>
        <Chips label="Against">
          {rivals.map((name) => (
            <Chip on={against.includes(name)} onClick={() => setAgainst(toggled(against, name))}>
              {words(name)}
            </Chip>
          ))}
        </Chips>
        {!rivals.includes(MINE) && (
          <small>Change a figure or a chart, and it can be compared here.</small>
        )}
        <Form params={optionParams} values={options} faults={faults} onChange={setOptions} />
      </div>
      <section aria-label="Comparison">
        <div class="row throw">
          <button class="primary" onClick={busy ? () => setRequest(undefined) : start}>
            {busy ? "Cancel" : "Plot"}
          </button>
        </div>
        <p role="status">
          {busy
            ? "Working…"
            : faults.length
              ? "Not plotted. See the message."
              : reply && <span class="unseen">Plotted</span>}
        </p>
        <Faults faults={stray.filter((fault) => !sweepFaults.includes(fault))} />
        {reply && !busy && !failed(reply) && <Report html={reply.text} />}
      </section>
    </div>
  );
}
