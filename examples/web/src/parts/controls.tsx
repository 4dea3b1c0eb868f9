// Small pieces that every screen uses.
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Fault } from "umpire-wargames";
import { capital, plain } from "./words";

type Holding = { children?: ComponentChildren };

/** The places in a call or a file that would mean nothing to someone looking at a form. */
const INNER_PLACES =
  /\b(request|rules|variant|The set-up|units\[\d+\])(: |$)|\b(set|add|charts)\./g;

export function faultText({ where, message }: Fault) {
  const place = plain(where.replace(INNER_PLACES, "")).replace(/: $/, "").replaceAll("_", " ");
  const joint = /^(is|must|has|does|needs|cannot|would|names) /.test(message) ? " " : ": ";
  return capital((place && place + joint) + plain(message));
}

export function Faults({ faults, id }: { faults: Fault[]; id?: string }) {
  if (!faults.length) return null;
  return (
    <div class="faults" role="alert" id={id}>
      {faults.map((fault) => (
        <p>{faultText(fault)}</p>
      ))}
    </div>
  );
}

export const Warning = ({ text }: { text?: string }) =>
  text ? <p class="warning">{plain(text)}</p> : null;

export function Chip(props: Holding & { on: boolean; onClick: () => void }) {
  return (
    <button type="button" aria-pressed={props.on} onClick={props.onClick}>
      {props.children}
    </button>
  );
}

export function Chips(props: Holding & { label: string; class?: string }) {
  return (
    <div role="group" aria-label={props.label} class={props.class ?? "chips"}>
      {props.children}
    </div>
  );
}

export function Tabs<Name extends string>(props: {
  label: string;
  names: readonly Name[];
  open: Name;
  onOpen: (name: Name) => void;
}) {
  return (
    <Chips label={props.label} class="tabs">
      {props.names.map((name) => (
        <Chip on={name === props.open} onClick={() => props.onOpen(name)}>
          {name}
        </Chip>
      ))}
    </Chips>
  );
}

/** A region that scrolls, which the keyboard must be able to reach. */
export function Scroller(props: Holding & { label: string; class: string }) {
  return (
    <div role="group" aria-label={props.label} class={props.class} tabIndex={0}>
      {props.children}
    </div>
  );
}

/** Its contents are made only once it is open. `demand` opens it, and the user may shut it. */
export function Fold(props: Holding & { summary: ComponentChildren; demand?: boolean }) {
  const [open, setOpen] = useState(!!props.demand);
  const [demanded, setDemanded] = useState(props.demand);
  if (demanded !== props.demand) {
    setDemanded(props.demand);
    if (props.demand) setOpen(true);
  }
  return (
    <details open={open}>
      <summary onClick={(event) => (event.preventDefault(), setOpen(!open))}>
        {props.summary}
      </summary>
      {open && props.children}
    </details>
  );
}

export interface TextProps {
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
}

/** Shows just what is typed until it loses the focus, however the value is tidied meanwhile. */
export function Input({ value, onChange, ...rest }: TextProps & Record<string, unknown>) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      {...rest}
      autocomplete="off"
      value={typed ?? value}
      onInput={({ currentTarget: { value: text } }) => (setTyped(text), onChange(text))}
      onBlur={() => setTyped(undefined)}
    />
  );
}

export function TextField(props: TextProps & { label: string; rows?: number }) {
  const id = useId();
  const shared = {
    id,
    value: props.value,
    placeholder: props.placeholder,
    autocomplete: "off",
    onInput: (event: { currentTarget: { value: string } }) =>
      props.onChange(event.currentTarget.value),
  };
  return (
    <div class="text-field">
      <label for={id}>{props.label}</label>
      {props.rows ? (
        <textarea
          {...shared}
          rows={props.rows}
          spellcheck={false}
          autocapitalize="off"
          wrap="off"
        />
      ) : (
        <input {...shared} />
      )}
    </div>
  );
}

export function Select(props: TextProps & { label: string; options: [string, string][] }) {
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      {props.options.map(([value, text]) => (
        <option value={value}>{text}</option>
      ))}
    </select>
  );
}
