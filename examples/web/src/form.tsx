// Forms built from a ruleset's description of its parameters. The library judges every value.
import { useId } from "preact/hooks";
import { Chip, Chips, Faults, title, without, words } from "./controls";
import type { Fault, Param } from "./replies";

/** Each value as it would be typed. One that is left out takes its default. */
export type Values = Record<string, string>;

interface FieldProps {
  param: Param;
  value: string;
  faults: Fault[];
  onChange: (value: string) => void;
}

function Choice({ param, value, onChange }: FieldProps) {
  return (
    <Chips label={title(param.name)}>
      {param.options?.map(({ name }) => (
        <Chip
          on={name === (value || param.default)}
          onClick={() => onChange(name === value && !param.required ? "" : name)}
        >
          {words(name)}
        </Chip>
      ))}
    </Chips>
  );
}

/** Order and repeats matter in a list, such as the things in the path of a shot. */
function List({ param, value, onChange }: FieldProps) {
  const items = value ? value.split("+") : [];
  return (
    <Chips label={title(param.name)}>
      {param.options?.map(({ name }) => (
        <button onClick={() => onChange([...items, name].join("+"))}>+ {words(name)}</button>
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
  const steps = !param.list && ["count", "number", "distance", "modifier"].includes(param.type);
  const now = Number((value || String(param.default ?? 0)).replace(",", "."));
  function step(by: number) {
    const next = Number((now + by).toFixed(6));
    const unsets = next < min && !param.required;
    onChange(unsets ? "" : String(Math.min(max, Math.max(Math.ceil(min), next))));
  }
  const button = (by: number, name: string, sign: string) =>
    steps && (
      <button
        aria-label={`${name} ${words(param.name)}`}
        disabled={isNaN(now)}
        onClick={() => step(by)}
      >
        {sign}
      </button>
    );
  return (
    <div class="stepper">
      {button(-1, "Decrease", "−")}
      <input
        id={id}
        value={value}
        placeholder={String(param.default ?? "")}
        // A phone's number pad has no minus sign.
        inputMode={steps && min >= 0 ? "decimal" : "text"}
        autocomplete="off"
        aria-invalid={faults.length > 0}
        aria-describedby={`${id}-help ${id}-faults`}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {button(1, "Increase", "+")}
    </div>
  );
}

export function Field(props: FieldProps) {
  const { param, value, faults, onChange } = props;
  const id = useId();
  const help = (
    <small id={`${id}-help`}>
      {param.help}
      {param.unit && ` (${param.unit})`}
    </small>
  );
  const errors = <Faults faults={faults} id={`${id}-faults`} />;
  if (param.type === "flag")
    return (
      <div class="field">
        <label class="beside">
          <span>
            <b>{title(param.name)}</b> {help}
          </span>
          <input
            type="checkbox"
            checked={value ? value === "yes" : param.default === true}
            onChange={({ currentTarget: { checked } }) =>
              onChange(checked === param.default ? "" : checked ? "yes" : "no")
            }
          />
        </label>
        {errors}
      </div>
    );
  if (param.options)
    return (
      <div class="field">
        <p class="caption">
          <b>{title(param.name)}</b> {help}
        </p>
        {param.list ? <List {...props} /> : <Choice {...props} />}
        {errors}
      </div>
    );
  return (
    <div class="field">
      <div class="beside">
        <span>
          <label for={id}>{title(param.name)}</label> {help}
        </span>
        <Stepper {...props} id={id} />
      </div>
      {errors}
    </div>
  );
}

/** The parameters that apply, given the other values. */
export function applicable(params: Param[], values: Values) {
  const valueOf = (name: string) =>
    values[name] ?? String(params.find((param) => param.name === name)?.default);
  return params.filter(
    ({ when = {}, options }) =>
      options?.length !== 0 &&
      Object.entries(when).every(([name, allowed]) => allowed.includes(valueOf(name))),
  );
}

/** Leaves out remembered values for fields that are not shown, so that none counts unseen. */
export function given(params: Param[], values: Values): Values {
  return Object.fromEntries(
    applicable(params, values).flatMap(({ name }) => {
      const value = values[name]?.trim();
      return value ? [[name, value]] : [];
    }),
  );
}

export const strayFaults = (faults: Fault[], params: Param[]) =>
  faults.filter(({ where }) => !params.some(({ name }) => name === where));

export function Form(props: {
  params: Param[];
  values: Values;
  faults: Fault[];
  onChange: (values: Values) => void;
}) {
  const { values } = props;
  const faultsAt = (name: string) => props.faults.filter(({ where }) => where === name);
  const field = (param: Param) => (
    <Field
      key={param.name}
      param={param}
      value={values[param.name] ?? ""}
      faults={faultsAt(param.name)}
      onChange={(value) =>
        props.onChange(value ? { ...values, [param.name]: value } : without(values, param.name))
      }
    />
  );
  const params = applicable(props.params, values);
  const rare = params.filter((param) => param.rare);
  const set = rare.filter(({ name }) => values[name]);
  const wrong = rare.some(({ name }) => faultsAt(name).length);
  return (
    <div>
      {params.filter((param) => !param.rare).map(field)}
      {rare.length > 0 && (
        // It opens to show a fault, and must not shut again under the hand that mends it.
        <details ref={(fold) => void (fold && wrong && (fold.open = true))}>
          <summary>
            More{set.length > 0 && ": "}
            {set.map(({ name }) => `${words(name)} ${values[name]}`).join(", ")}
          </summary>
          {rare.map(field)}
        </details>
      )}
    </div>
  );
}
