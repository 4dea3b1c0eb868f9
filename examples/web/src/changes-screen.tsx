// Variants, charts and figures. A change takes effect only if the library accepts it.
import { useMemo, useState } from "preact/hooks";
import { baseRules, listChanges, noChanges, rulesWith, type Changes } from "./changes";
import { Chip, Chips, Faults, Scroller, toggled, without, words } from "./controls";
import { Figures, type Figure, type Schema } from "./figures";
import { download, FileButton } from "./files";
import { call } from "./library";
import { failed, faultsOf, type Fault, type Ruleset, type Text } from "./replies";

interface InForce {
  variant: { set?: Record<string, Figure> };
}

interface Checked {
  changes?: { key: string; to?: unknown }[];
  charts?: { rows: string[][] }[];
}

function ChartPreview({ checked }: { checked: Checked }) {
  const reading = checked.changes?.[0]?.to;
  const rows = checked.charts?.[0]?.rows;
  return (
    <>
      <p role="status">In force. {typeof reading === "string" && reading}</p>
      {rows && (
        <Scroller label="The chart as it was read" class="wide">
          <table>
            {rows.map((row) => (
              <tr>
                {row.map((cell) => (
                  <td>{cell}</td>
                ))}
              </tr>
            ))}
          </table>
        </Scroller>
      )}
    </>
  );
}

function Charts(props: {
  ruleset: Ruleset;
  slots: string[];
  changes: Changes;
  apply: (to: Changes) => Fault[];
}) {
  const { ruleset, slots, changes } = props;
  const [slot, setSlot] = useState(slots[0] ?? "");
  const [text, setText] = useState("");
  const [faults, setFaults] = useState<Fault[]>([]);
  const [checked, setChecked] = useState<Checked>();
  function use(name: string, chart: string) {
    const found = props.apply({ ...changes, charts: { ...changes.charts, [slot]: chart } });
    const reply = call<Checked>("check", { ...baseRules(ruleset), slot, name, text: chart });
    setChecked(found.length ? undefined : failed(reply) ? {} : reply);
    return found;
  }
  function editPresent() {
    const reply = call<Text>("chart", { ...rulesWith(ruleset, changes), slot });
    setFaults(faultsOf(reply));
    if (!failed(reply)) setText(reply.text);
  }
  function pick(name: string) {
    setSlot(name);
    setChecked(undefined);
    setFaults([]);
  }
  return (
    <section>
      <h2>Charts and tables</h2>
      <Chips label="Chart to replace">
        {slots.map((name) => (
          <Chip on={name === slot} onClick={() => pick(name)}>
            {words(name)}
          </Chip>
        ))}
      </Chips>
      <label for="chart">Paste from a spreadsheet</label>
      <textarea
        id="chart"
        rows={5}
        spellcheck={false}
        value={text}
        aria-invalid={faults.length > 0}
        aria-describedby="chart-faults"
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Faults faults={faults} id="chart-faults" />
      <div class="chips">
        <button
          class="primary"
          disabled={!text.trim()}
          onClick={() => setFaults(use("chart", text))}
        >
          Use this chart
        </button>
        <button onClick={editPresent}>Edit the present one</button>
        <FileButton label="Load a chart file" onLoad={use} />
      </div>
      {checked && slot in changes.charts && <ChartPreview checked={checked} />}
    </section>
  );
}

export function ChangesScreen(props: {
  ruleset: Ruleset;
  changes: Changes;
  onChange: (to: Changes) => void;
}) {
  const { ruleset, changes } = props;
  const { id, variants } = ruleset;
  const [faults, setFaults] = useState<Fault[]>([]);
  const { inForce, schema } = useMemo(() => {
    const reply = call<Text>("schema", rulesWith(ruleset, changes));
    return {
      inForce: call<InForce>("rules", rulesWith(ruleset, changes)),
      schema: failed(reply) ? {} : ((JSON.parse(reply.text) as Schema).properties ?? {}),
    };
  }, [ruleset, changes]);

  function apply(to: Changes) {
    const found = faultsOf(call<InForce>("rules", rulesWith(ruleset, to)));
    if (!found.length) props.onChange(to);
    return found;
  }
  const change = (part: Partial<Changes>) => setFaults(apply({ ...changes, ...part }));
  const removable = (
    part: "files" | "charts" | "set",
    say: (key: string, value: string) => string,
  ) =>
    Object.entries(changes[part]).map(([key, value]) => (
      <button
        class="chosen"
        aria-label={`Remove ${say(key, value)}`}
        onClick={() => change({ [part]: without(changes[part], key) })}
      >
        {say(key, value)} ×
      </button>
    ));
  function loadVariant(name: string, text: string) {
    // Text with no brace would be taken for the name of a shipped variant.
    if (!text.includes("{"))
      return [{ where: name, message: "a variant is a JSON file. Load a chart below" }];
    return apply({ ...changes, files: { ...changes.files, [name]: text } });
  }

  return (
    <div class="columns">
      <div>
        <section>
          <h2>Variants</h2>
          <Chips label="Variants">
            {variants.map((name) => (
              <Chip
                on={changes.shipped.includes(name)}
                onClick={() => change({ shipped: toggled(changes.shipped, name) })}
              >
                {words(name)}
              </Chip>
            ))}
            <Chip on={changes.strict} onClick={() => change({ strict: !changes.strict })}>
              no house values
            </Chip>
            {removable("files", (name) => name)}
            {removable("charts", (slot) => `your ${words(slot)} chart`)}
            {removable("set", (key, value) => `${key} = ${value}`)}
          </Chips>
          <Faults faults={faults} />
          <div class="chips">
            <FileButton label="Load a variant file" onLoad={loadVariant} />
            {!failed(inForce) && (
              <button
                onClick={() =>
                  download(`${id}-variant.json`, `${JSON.stringify(inForce.variant, null, 2)}\n`)
                }
              >
                Save as a file
              </button>
            )}
            <button
              disabled={!listChanges(changes).length}
              onClick={() => confirm("Drop all your changes to these rules?") && change(noChanges)}
            >
              Drop all changes
            </button>
          </div>
        </section>
        <Charts
          ruleset={ruleset}
          slots={Object.keys(schema.charts?.properties ?? {})}
          changes={changes}
          apply={apply}
        />
      </div>
      <Figures
        schemas={schema.set?.properties ?? {}}
        figures={failed(inForce) ? {} : (inForce.variant.set ?? {})}
        changed={changes.set}
        onSet={(key, value) =>
          apply({
            ...changes,
            set: value ? { ...changes.set, [key]: value } : without(changes.set, key),
          })
        }
      />
    </div>
  );
}
