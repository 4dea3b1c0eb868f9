// Small pieces that every screen uses.
import type { ComponentChildren } from "preact";
import type { Fault } from "./replies";

export const words = (name: string) => name.replace(/_|(?<=[a-z])-(?=[a-z])/g, " ");

export const title = (name: string) => words(name).replace(/^./, (first) => first.toUpperCase());

export const toggled = <T,>(list: T[], item: T) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];

export function without<T>(record: Record<string, T>, key: string) {
  return Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
}

export function Faults({ faults, id }: { faults: Fault[]; id?: string }) {
  if (!faults.length) return null;
  return (
    <div class="faults" role="alert" id={id}>
      {faults.map(({ where, message }) => (
        <p>{where ? `${words(where)}: ${message}` : message}</p>
      ))}
    </div>
  );
}

export function Chip(props: { on: boolean; onClick: () => void; children: ComponentChildren }) {
  return (
    <button type="button" aria-pressed={props.on} onClick={props.onClick}>
      {props.children}
    </button>
  );
}

export function Chips(props: { label: string; class?: string; children: ComponentChildren }) {
  return (
    <div role="group" aria-label={props.label} class={props.class ?? "chips"}>
      {props.children}
    </div>
  );
}

/** A region that scrolls, which the keyboard must be able to reach. */
export function Scroller(props: { label: string; class: string; children: ComponentChildren }) {
  return (
    <div role="group" aria-label={props.label} class={props.class} tabIndex={0}>
      {props.children}
    </div>
  );
}
