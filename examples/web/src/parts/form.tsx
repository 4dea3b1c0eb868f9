// Forms built from a ruleset's description of its parameters. The library judges every value.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Fault, Param } from "umpire-wargames";
import { Chip, Chips, Faults, Fold, Select } from "./controls";
import { applicable, textOf, withValue, type Values } from "./values";
import { plain, title, words } from "./words";

export interface Asked extends Param {
  /** In place of the name. */
  label?: string;
  /** Its options are the user's own names, to be shown as they are. */
  verbatim?: boolean;
  /** A few words beside an option, such as its odds. */
  notes?: Record<string, string>;
}

interface FieldProps {
  param: Asked;
  value: string;
  faults: Fault[];
  onChange: (value: string) => void;
}

const MOST_CHIPS = 14;
const NUMBERS = ["count", "number", "distance", "modifier"];

const labelOf = (param: Asked) => param.label ?? title(param.name);

/** A value that is only not given yet is asked for, and is no error. */
export const isLack = ({ message }: Fault) => message.startsWith("is missing");

function Choice({ param, value, onChange }: FieldProps) {
  const shown = (name: string) => (param.verbatim ? name : words(name));
  const names = param.options?.map(({ name }) => name) ?? [];
  const chosen = value || textOf(param.default);
  if (names.length > MOST_CHIPS) {
    const options = names.map((name): [string, string] => [name, shown(name)]);
    if (!param.required || !chosen) options.unshift(["", "not given"]);
    return <Select label={labelOf(param)} options={options} value={chosen} onChange={onChange} />;
  }
  return (
    <Chips label={labelOf(param)}>
      {names.map((name) => (
        <Chip
          on={name === chosen}
          onClick={() => onChange(name === value && !param.required ? "" : name)}
        >
          {shown(name)} {param.notes?.[name] && <small>{param.notes[name]}</small>}
        </Chip>
      ))}
    </Chips>
  );
}

/** Order and repeats matter in a list, such as the things in the path of a shot. */
function List({ param, value, onChange }: FieldProps) {
  const items = value ? value.split("+") : [];
  return (
    <Chips label={labelOf(param)}>
      {param.options?.map(({ name }) => (
        <button data-repeats onClick={() => onChange([...items, name].join("+"))}>
          + {words(name)}
        </button>
      ))}
      {items.map((item, index) => (
        <button
          class="chosen"
          aria-label={`Remove ${words(item)}`}
          onClick={() => onChange(items.filter((_, other) => other !== index).join("+"))}
        >
          {words(item)} ×
        </button>
      ))}
    </Chips>
  );
}

function Stepper({ param, value, faults, onChange, id }: FieldProps & { id: string }) {
  const { min = -Infinity, max = Infinity } = param;
  const steps = !param.list && NUMBERS.includes(param.type);
  const now = Number((value || textOf(param.default)).replace(",", "."));
  function step(by: number) {
    const next = Number((now + by).toFixed(6));
    const unsets = next === param.default || (next < min && !param.required);
    onChange(unsets ? "" : String(Math.min(max, Math.max(Math.ceil(min), next))));
  }
  const button = (by: number, name: string, sign: string) =>
    steps && (
      <button
        data-repeats
        aria-label={`${name} ${labelOf(param).toLowerCase()}`}
        disabled={isNaN(now)}
        onClick={() => step(by)}
      >
        {sign}
      </button>
    );
  return (
    <div class={steps ? "stepper" : "stepper wordy"}>
      {button(-1, "Decrease", "−")}
      <input
        id={id}
        value={value}
        placeholder={textOf(param.default)}
        // A phone's number pad has no minus sign.
        inputMode={steps && min >= 0 ? "decimal" : "text"}
        enterKeyHint="done"
        autocomplete="off"
        aria-invalid={faults.some((fault) => !isLack(fault))}
        aria-describedby={`${id}-help ${id}-faults`}
        onFocus={(event) => event.currentTarget.select()}
        // Digits then go to the dice.
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {button(1, "Increase", "+")}
    </div>
  );
}

export function Field(props: FieldProps) {
  const { param, value, faults, onChange } = props;
  const id = useId();
  const worth = param.modifier && `${param.modifier.value > 0 ? "+" : ""}${param.modifier.value}`;
  const aside = worth ?? param.unit;
  const help = (
    <small id={`${id}-help`}>
      {/* Long help on a choice goes through the options, which are there to see. */}
      {param.options ? plain(param.help).split(". ")[0] : plain(param.help)}
      {aside && ` (${aside})`}
    </small>
  );
  const wrong = faults.filter((fault) => !isLack(fault));
  const field = (control: ComponentChildren) => (
    <div class={faults.some(isLack) ? "field lacking" : "field"}>
      {control}
      <Faults faults={wrong.map((fault) => ({ ...fault, where: "" }))} id={`${id}-faults`} />
    </div>
  );
  if (param.type === "flag")
    return field(
      <label class="beside">
        <span>
          <b>{labelOf(param)}</b> {help}
        </span>
        <input
          type="checkbox"
          checked={value ? value === "yes" : param.default === true}
          onChange={({ currentTarget: { checked } }) =>
            onChange(checked === (param.default ?? false) ? "" : textOf(checked))
          }
        />
      </label>,
    );
  if (param.options)
    return field(
      <>
        <p class="caption">
          <b>{labelOf(param)}</b> {help}
        </p>
        {param.list ? <List {...props} /> : <Choice {...props} />}
      </>,
    );
  return field(
    <div class="beside">
      <span>
        <label for={id}>{labelOf(param)}</label> {help}
      </span>
      <Stepper {...props} id={id} />
    </div>,
  );
}

/** Rare parameters are folded away under More, with any children. */
export function Form(props: {
  params: Asked[];
  values: Values;
  faults?: Fault[];
  onChange: (values: Values) => void;
  children?: ComponentChildren;
}) {
  const { values, faults = [] } = props;
  const faultsAt = (name: string) => faults.filter(({ where }) => where === name);
  const field = (param: Asked) => (
    <Field
      key={param.name}
      param={param}
      value={values[param.name] ?? ""}
      faults={faultsAt(param.name)}
      onChange={(value) => props.onChange(withValue(values, param.name, value))}
    />
  );
  const params = applicable(props.params, values);
  const rare = params.filter((param) => param.rare);
  const set = rare
    .filter(({ name }) => values[name])
    .map((param) => `${labelOf(param).toLowerCase()} ${values[param.name]}`);
  return (
    <div>
      {params.filter((param) => !param.rare).map(field)}
      {(rare.length > 0 || props.children) && (
        <Fold
          summary={set.length ? `More: ${set.join(", ")}` : "More"}
          demand={rare.some(({ name }) => faultsAt(name).length)}
        >
          {rare.map(field)}
          {props.children}
        </Fold>
      )}
    </div>
  );
}
