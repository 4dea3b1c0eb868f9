// The editors of a house rule, a ruleset and a chart. Every change is kept as it is typed.
import type { ComponentChildren } from "preact";
import { AsText, ThingHeader } from "../home/thing";
import { useJob, useLast } from "../library/client";
import { Chip, Chips, Faults, Scroller, Tabs, TextField } from "../parts/controls";
import { FileButton, stemOf } from "../parts/files";
import { cellsOf, csvOf, Sheet } from "../parts/sheet";
import { textRemoved } from "../parts/values";
import { title } from "../parts/words";
import { go } from "../place";
import { inForce, rulesFor, turn, withLayer } from "../store/in-force";
import { draft } from "../store/store";
import { edit, editorOf, kindOf, offerUndo, parsed, type Thing } from "../store/things";
import { Figures, oddities } from "./figures";
import type { RulesFile } from "./file";
import { Modifiers } from "./modifiers";
import { Actions, OwnFigures, Sheets } from "./own-parts";
import { ScriptEditor } from "./script";
import { Trial } from "./trial";

interface Props {
  thingKey: string;
  thing: Thing;
}

function Frame({
  thingKey: key,
  thing,
  parts,
}: Props & { parts: Record<string, ComponentChildren> }) {
  const tabs = Object.keys(parts);
  const [held, open] = draft(`tab/${key}`, { tab: "" });
  const tab = tabs.includes(held.tab) ? held.tab : (tabs[0] ?? "");
  const isOn = inForce(thing.ruleset).on.includes(key);
  return (
    <div class="stage">
      <div class="bar">
        <button class="back" onClick={() => go({ editing: undefined })}>
          ‹ Rules
        </button>
        <h2 class="standing">{thing.name}</h2>
        {kindOf(key) !== "ruleset" && (
          <Chip on={isOn} onClick={() => turn(thing.ruleset, key, !isOn)}>
            In force
          </Chip>
        )}
      </div>
      <Tabs
        label="Parts of the rules"
        names={tabs}
        open={tab}
        onOpen={(name) => open({ tab: name })}
      />
      <Scroller key={tab} label={tab} class="pane">
        {parts[tab]}
      </Scroller>
    </div>
  );
}

const sharing = (props: Props, isReadable: boolean) => (
  <>
    <ThingHeader {...props} />
    <AsText {...props} open={!isReadable} />
  </>
);

/** The variants that a house rule or a chart is laid on, and all of them with it. */
function layersRound(key: string, ruleset: string) {
  const { on } = inForce(ruleset);
  const layers = on.includes(key) ? on : withLayer(on, key);
  return { layers, under: rulesFor(ruleset, layers.slice(0, layers.indexOf(key))) };
}

export function VariantEditor(props: Props) {
  const { thingKey: fileKey, thing } = props;
  const { layers, under } = layersRound(fileKey, thing.ruleset);
  const contents = useJob("contents", { rules: under });
  const actions = useJob("describe", { rules: under }).value?.actions ?? [];
  const { faults } = useJob(
    "check",
    { rules: under, text: thing.text, name: "variant" },
    { slow: true },
  );
  const file = parsed<RulesFile>(thing.text);
  const editing = file && { fileKey, file, alter: editorOf<RulesFile>(fileKey) };
  const startScript = (action: string) =>
    editing?.alter((edited) => {
      const head = action.includes("-")
        ? `actions["${action}"] = function(p, out, base)`
        : `function actions.${action}(p, out, base)`;
      edited.script = [
        ...[edited.script ?? []].flat(2),
        head,
        "  -- base(p) rules as before. Change p first, or change what it gives.",
        "  return base(p)",
        "end",
      ];
    });
  const parts = editing && {
    Figures: contents.value ? (
      <Figures {...editing} {...contents.value} />
    ) : (
      <Faults faults={contents.faults} />
    ),
    Modifiers: <Modifiers {...editing} actions={actions} />,
    Script: (
      <>
        {editing.file.script && <ScriptEditor {...editing} faults={faults} />}
        <p class="hint">A few lines of Lua can change how an action works. Start with:</p>
        <Chips label="Start a script for">
          {actions.map(({ name }) => (
            <button onClick={() => startScript(name)}>{title(name)}</button>
          ))}
        </Chips>
      </>
    ),
  };
  return (
    <>
      <Frame {...props} parts={{ ...parts, Share: sharing(props, !!file) }} />
      <Trial
        ruleset={thing.ruleset}
        layers={layers}
        faults={faults}
        warnings={editing && oddities(editing, contents.value?.tables ?? [])}
      />
    </>
  );
}

export function RulesetEditor(props: Props) {
  const { thingKey: fileKey, thing } = props;
  const { faults, value } = useJob("check", { text: thing.text, name: "rules" }, { slow: true });
  const actions =
    useLast(useJob("describe", { rules: rulesFor(thing.ruleset, []) }).value?.actions) ?? [];
  const file = parsed<RulesFile>(thing.text);
  const editing = file && { fileKey, file, alter: editorOf<RulesFile>(fileKey) };
  const parts = editing && {
    Tables: (
      <>
        <Sheets {...editing} kind="tables" />
        <Sheets {...editing} kind="charts" />
      </>
    ),
    Figures: (
      <>
        <OwnFigures {...editing} />
        <h3>Modifiers</h3>
        <Modifiers {...editing} actions={actions} />
      </>
    ),
    Actions: <Actions {...editing} />,
    Script: <ScriptEditor {...editing} faults={faults} />,
  };
  return (
    <>
      <Frame {...props} parts={{ ...parts, Share: sharing(props, !!file) }} />
      <Trial
        ruleset={thing.ruleset}
        layers={inForce(thing.ruleset).on}
        faults={faults}
        warnings={value?.warning ? [value.warning] : []}
      />
    </>
  );
}

export function ChartEditor(props: Props) {
  const { thingKey: key, thing } = props;
  const { name, ruleset, slot, text } = thing;
  const { layers, under } = layersRound(key, ruleset);
  const isBlank = !text.trim();
  const checked = useJob(
    "check",
    isBlank ? undefined : { rules: under, slot, text, name: "The chart" },
  );
  const present = useJob("contents", { rules: under }).value?.slots.find(
    (other) => other.name === slot,
  );
  function set(changed: string, removes?: string, newName = name) {
    if (removes && !isBlank) offerUndo(key, removes);
    if (isBlank && changed.trim()) turn(ruleset, key, true);
    void edit(key, () => ({ text: changed, name: newName }));
  }
  const reading = checked.value?.charts.map((chart) => <p class="hint">{chart.reading}</p>);
  const parts = {
    Paste: (
      <>
        <TextField
          label={`The ${slot} chart, pasted from a spreadsheet or typed`}
          rows={7}
          value={text}
          onChange={(typed) => set(typed, textRemoved(text, typed))}
        />
        <Chips label="Other ways to fill it">
          <FileButton
            label="Open a chart file"
            onLoad={([file]) => set(file.text, "its old text", isBlank ? stemOf(file) : name)}
          />
          {!!present?.cells.length && (
            <button onClick={() => set(csvOf(present.cells), "its old text")}>
              Copy the rules’ own
            </button>
          )}
        </Chips>
        {reading}
      </>
    ),
    Grid: (
      <>
        <Sheet
          label="The chart"
          cells={isBlank ? [["", ""]] : cellsOf(text)}
          onChange={(cells, removes) => set(csvOf(cells), removes)}
        />
        {reading}
      </>
    ),
    Share: <ThingHeader {...props} />,
  };
  return (
    <>
      <Frame {...props} parts={parts} />
      <Trial
        ruleset={ruleset}
        layers={isBlank ? layers.filter((layer) => layer !== key) : layers}
        faults={checked.faults}
      />
    </>
  );
}
