// The two armies of a set-up, entered unit by unit or pasted.
import { useState } from "preact/hooks";
import type { Fault } from "umpire-wargames";
import { Cards } from "../game/cards";
import { unitParams, type GameRules } from "../game/forms";
import { fault, run } from "../library/client";
import { Chips, Faults, Fold, Input, TextField, Warning } from "../parts/controls";
import { FileButton } from "../parts/files";
import { Form } from "../parts/form";
import { toast } from "../parts/toast";
import { choice, exampleValues, fileValue, textOf, without, type Values } from "../parts/values";
import { counted } from "../parts/words";
import { rulesFor } from "../store/in-force";
import { draft } from "../store/store";
import { unused, type EditFile } from "../store/things";
import { renameSide, type Scenario, type ScenarioUnit } from "./scenario";

export interface Editing {
  setUpKey: string;
  ruleset: string;
  scenario: Scenario;
  rules: GameRules;
  alter: EditFile<Scenario>;
}

const USUAL_STRENGTH = 6;

/** A unit with what the rules demand of one, and what it needs to be of use. */
async function plainUnit({ ruleset, rules }: Editing) {
  const own = rules.traits.filter(({ rare }) => !rare);
  const unit: Record<string, unknown> = {};
  for (const { name, options, required, min = 0, default: usual } of own)
    if (required || name === "type") unit[name] = usual ?? options?.[0]?.name ?? Math.max(min, 1);
  const units = ["A", "B"].map((name) => ({ ...unit, name, side: name }));
  const scenario = JSON.stringify({ format: 1, sides: ["A", "B"], units });
  const { value, faults } = await run("newGame", { rules: rulesFor(ruleset), scenario });
  if (faults.some(({ message }) => message.includes("strength"))) unit.strength = USUAL_STRENGTH;
  // The ruleset's examples name a weapon that will do.
  const examples = rules.actions.map(exampleValues);
  if (!value || value.warning?.includes("cannot fire"))
    for (const { name, options } of own.filter((trait) => trait.default === undefined))
      unit[name] ??= examples
        .map((values) => values[name])
        .find((example) => options?.some((option) => option.name === example));
  return unit;
}

/** It is like the side's last unit, if it has one. */
async function newUnit(editing: Editing, side: string): Promise<ScenarioUnit> {
  const { units } = editing.scenario;
  const army = units.filter((unit) => unit.side === side);
  const model = army.at(-1);
  const name = unused(
    `${side} ${army.length + 1}`,
    units.map((unit) => unit.name),
    "-",
  );
  return {
    ...(model ? without(model, "at", "facing", "note") : await plainUnit(editing)),
    name,
    side,
  };
}

function UnitForm(props: Editing & { index: number; usual?: number; onRemove: () => void }) {
  const { index, usual, scenario, rules, alter, onRemove } = props;
  const unit = scenario.units[index] as ScenarioUnit;
  const params = [
    ...unitParams(rules).map((param) => {
      const lacksGeneral =
        param.name === "type" && !param.options?.some(({ name }) => name === "general");
      const options =
        lacksGeneral && param.options ? [...param.options, { name: "general" }] : param.options;
      const isUnsaid = param.name === "strength" && unit.strength === undefined;
      return { ...param, options, default: isUnsaid ? usual : param.default };
    }),
    choice("hidden", ["yes", "marker", "dummy"], { rare: true, help: "From the enemy" }),
    {
      ...choice("side", [...scenario.sides, "Neutral"], { rare: true, required: true }),
      verbatim: true,
    },
  ];
  const values: Values = Object.fromEntries(params.map(({ name }) => [name, textOf(unit[name])]));
  function setValues(changed: Values) {
    alter(({ units }) => {
      const target: Record<string, unknown> = units[index] ?? {};
      // A gun must not keep the muskets of the infantry that it was copied from.
      if ((changed.type ?? "") !== (values.type ?? ""))
        for (const { name, options, required } of rules.traits)
          if (options && !required) delete target[name];
      for (const { name, type } of params.filter(
        ({ name }) => (changed[name] ?? "") !== values[name],
      )) {
        const text = changed[name] ?? "";
        target[name] = text
          ? type === "text" || name === "side"
            ? text
            : fileValue(text)
          : undefined;
      }
    });
  }
  return (
    <div class="inset">
      <TextField
        label="Name"
        value={unit.name}
        onChange={(name) => alter(({ units }) => Object.assign(units[index] ?? {}, { name }))}
      />
      <Form params={params} values={values} onChange={setValues} />
      <button onClick={() => (alter(({ units }) => units.splice(index, 1), unit.name), onRemove())}>
        Remove this unit
      </button>
    </div>
  );
}

function Paste({ setUpKey, ruleset, scenario, alter }: Editing) {
  const [{ text }, edit] = draft(`paste/${setUpKey}`, { text: "" });
  const [told, setTold] = useState<{ faults: Fault[]; warning?: string }>({ faults: [] });
  async function add(roster: string, side: string) {
    const { value, faults } = await run("readRoster", { rules: rulesFor(ruleset), roster, side });
    setTold({ faults, warning: value?.warning });
    if (!value) return edit({ text: roster });
    const isEmpty = (name: string) => !scenario.units.some((unit) => unit.side === name);
    const spare = scenario.sides.filter((name) => isEmpty(name) && !value.sides.includes(name));
    const fresh = value.sides.filter((name) => !scenario.sides.includes(name));
    if (fresh.length > spare.length) {
      const message = `A game has two sides, and these are ${scenario.sides.join(" and ")}. The army names ${fresh.join(" and ")}`;
      return setTold({ faults: [fault(message)] });
    }
    alter((file) => {
      fresh.forEach((name, index) =>
        renameSide(file, file.sides.indexOf(spare[index] ?? ""), name),
      );
      for (const unit of value.units)
        file.units.push({
          ...unit,
          name: unused(
            unit.name,
            file.units.map(({ name }) => name),
          ),
        });
    });
    edit({ text: "" });
    toast(`Added ${counted(value.units.length, "unit")}`);
  }
  const [first = ""] = [
    ...scenario.sides.filter((side) => !scenario.units.some((unit) => unit.side === side)),
    ...scenario.sides,
  ];
  return (
    <Fold summary="Paste an army" demand={!!text}>
      <TextField
        label="Rows from a spreadsheet, under headings such as name, side and type"
        rows={5}
        value={text}
        onChange={(typed) => edit({ text: typed })}
      />
      <p class="hint">If there is a column for the side, that is what counts.</p>
      <Chips label="Add the pasted army">
        {scenario.sides.map((side) => (
          <button class="primary" disabled={!text.trim()} onClick={() => void add(text, side)}>
            Add to {side}
          </button>
        ))}
        <FileButton label="Open a roster" onLoad={([file]) => add(file.text, first)} />
      </Chips>
      <Faults faults={told.faults} />
      <Warning text={told.warning} />
    </Fold>
  );
}

/** `fielded` are the units as a game would start them, which gives their usual strengths. */
export function Armies({ fielded, ...props }: Editing & { fielded: ScenarioUnit[] }) {
  const { setUpKey, scenario, rules, alter } = props;
  const [{ open }, edit] = draft(`unit/${setUpKey}`, { open: -1 });
  const shown = scenario.units.map((unit) => {
    const { strength, full } = fielded.find(({ name }) => name === unit.name) ?? unit;
    return { ...unit, strength, full };
  });
  const indexOf = (unit: ScenarioUnit) => shown.findIndex((other) => other === unit);
  async function add(side: string) {
    const unit = await newUnit(props, side);
    alter(({ units }) => units.push(unit));
    edit({ open: scenario.units.length });
  }
  return (
    <>
      <div class="row">
        {scenario.sides.map((side, index) => (
          <label class="text-field">
            {index ? "Second side" : "First side"}
            <Input
              value={side}
              onChange={(name) => alter((file) => renameSide(file, index, name.trim()))}
            />
          </label>
        ))}
      </div>
      <Paste {...props} />
      <Cards
        sides={scenario.sides}
        units={shown}
        rules={rules}
        marks={{ selected: scenario.units.slice(open, open + 1).map(({ name }) => name) }}
        onTap={(unit) => edit({ open: indexOf(unit) === open ? -1 : indexOf(unit) })}
        under={(unit) =>
          indexOf(unit) === open && (
            <UnitForm
              key="form"
              {...props}
              index={open}
              usual={unit.strength}
              onRemove={() => edit({ open: -1 })}
            />
          )
        }
        after={(side) =>
          scenario.sides.includes(side) && (
            <button onClick={() => void add(side)}>Add a unit to {side}</button>
          )
        }
      />
    </>
  );
}
