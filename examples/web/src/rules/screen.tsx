// My rules: what is in force under a ruleset, and the ways to make more.
import { OpenFile } from "../home/open";
import { openThing } from "../home/thing";
import { run, useJob } from "../library/client";
import { Chips, Faults, Fold, Scroller, Warning } from "../parts/controls";
import { download } from "../parts/files";
import { RulesetPicker, useRuleset } from "../parts/ruleset";
import { figureName, title, words } from "../parts/words";
import { inForce, layerName, rulesFor, setInForce, turn } from "../store/in-force";
import { read } from "../store/store";
import { keep, kindOf, thingsOf, written, type Thing } from "../store/things";
import { ChartEditor, RulesetEditor, VariantEditor } from "./editors";
import { starterTitle, startFrom } from "./starters";

const MOST_NAMED = 3;

/** The user's own variants and charts for a ruleset, and then those that come with it. */
export const layersOf = (ruleset: string, shipped: string[]) => [
  ...[...thingsOf("variant", ruleset), ...thingsOf("chart", ruleset)].map(([key]) => key),
  ...shipped.map((name) => `shipped/${name}`),
];

function Switch(props: {
  name: string;
  about: string;
  on: boolean;
  onChange: (on: boolean) => void;
}) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={props.on}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>
        <b>{props.name}</b> <small class="line">{props.about}</small>
      </span>
    </label>
  );
}

function Layers() {
  const { id, variants } = useRuleset();
  const { on, strict } = inForce(id);
  const overrides = useJob("overrides", { rules: rulesFor(id) });
  function overridden(layer: string) {
    const lost = (!overrides.busy && overrides.value?.[on.indexOf(layer)]) || [];
    const keys = lost.slice(0, MOST_NAMED).map(({ key }) => figureName(key));
    const more = lost.length > MOST_NAMED ? `, and ${lost.length - MOST_NAMED} more` : "";
    return (
      lost[0] &&
      `Overridden by ${layerName(on[lost[0].by] ?? "")}, which was turned on later: ${keys.join(", ")}${more}`
    );
  }
  function about(layer: string) {
    const thing = read<Thing>(layer);
    if (!thing) return "A variant that comes with these rules";
    return thing.slot ? `Your chart for ${words(thing.slot)}` : "Your house rule";
  }
  return (
    <>
      <ul class="list" aria-label="In force">
        {layersOf(id, variants).map((layer) => (
          <li key={layer}>
            <div class="row">
              <Switch
                name={layerName(layer)}
                about={about(layer)}
                on={on.includes(layer)}
                onChange={(wanted) => turn(id, layer, wanted)}
              />
              {read<Thing>(layer) && (
                <button aria-label={`Edit ${layerName(layer)}`} onClick={() => openThing(layer)}>
                  Edit
                </button>
              )}
            </div>
            <Warning text={overridden(layer)} />
          </li>
        ))}
        <li>
          <Switch
            name="No house values"
            about="Stop rather than use a figure of ours where the author’s is lost"
            on={strict}
            onChange={(wanted) => setInForce(id, () => ({ strict: wanted }))}
          />
        </li>
      </ul>
      <Faults faults={overrides.faults} />
    </>
  );
}

function Overview() {
  const { id, author } = useRuleset();
  const slots = useJob("contents", { rules: rulesFor(id, []) }).value?.slots ?? [];
  function newVariant() {
    const key = keep("variant", {
      name: "My house rule",
      ruleset: id,
      text: written({ format: 1, ruleset: id }),
    });
    turn(id, key, true);
    openThing(key);
  }
  const pasting = (isChart: boolean) =>
    slots
      .filter((slot) => slot.isChart === isChart)
      .map(({ name: slot }) => (
        <button
          onClick={() =>
            openThing(
              keep("chart", {
                name: `My ${words(slot)} ${isChart ? "chart" : "table"}`,
                ruleset: id,
                slot,
                text: "",
              }),
            )
          }
        >
          {isChart ? `Paste a ${words(slot)} chart` : title(slot)}
        </button>
      ));
  async function saveSheet() {
    const { value } = await run("sheet", { rules: rulesFor(id) });
    if (value) download(`${title(id)} reference sheet.html`, value);
  }
  return (
    <Scroller label="My rules" class="pane">
      <RulesetPicker />
      {author && <p class="hint">Author: {author}.</p>}
      <Chips label="Change these rules">
        {!author && (
          <button class="primary" onClick={() => openThing(`ruleset/${id}`)}>
            Edit these rules
          </button>
        )}
        <button class={author ? "primary" : ""} onClick={newVariant}>
          New house rule
        </button>
        {pasting(true)}
        <OpenFile />
      </Chips>
      <h2>In force</h2>
      <Layers />
      {pasting(false).length > 0 && (
        <Fold summary="Paste a whole table">
          <Chips label="Table to paste">{pasting(false)}</Chips>
        </Fold>
      )}
      <button onClick={() => void saveSheet()}>Save a sheet to print</button>
      <h2>Write a ruleset of your own</h2>
      <p class="hint">
        Start from the example that is most like yours, and put in your own figures.
      </p>
      <Chips label="Starters">
        {Object.keys(STARTERS).map((name) => (
          <button onClick={() => startFrom(name)}>{starterTitle(name)}</button>
        ))}
      </Chips>
    </Scroller>
  );
}

export function RulesScreen({ thingKey, thing }: { thingKey: string; thing?: Thing }) {
  if (!thing) return <Overview />;
  const kind = kindOf(thingKey);
  const Editor =
    kind === "ruleset" ? RulesetEditor : kind === "chart" ? ChartEditor : VariantEditor;
  return <Editor thingKey={thingKey} thing={thing} />;
}
