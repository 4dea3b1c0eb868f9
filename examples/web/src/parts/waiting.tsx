// What a ruling says at the head of the dock, and any choice that it waits for.
import type { Fault, Ruling } from "umpire-wargames";
import { Chips, faultText } from "./controls";
import { isLack } from "./form";
import { plain, words } from "./words";

const LONG = 44;

export function Headline({ text, kind = "prompt" }: { text: string; kind?: string }) {
  return (
    <p role="status" class={`headline ${kind} ${text.length > LONG ? "long" : ""}`} tabIndex={0}>
      {text}
    </p>
  );
}

export function headlineOf(ruling: Ruling | undefined, [first]: Fault[]) {
  if (first && isLack(first)) return { text: `Give the ${words(first.where)}`, kind: "prompt" };
  if (first) return { text: faultText(first), kind: "error" };
  const advice =
    ruling?.status === "needs_value" ? ". Set it under My rules, or allow house values." : "";
  return { text: plain(ruling?.verdict ?? "") + advice, kind: ruling?.status };
}

export function WaitingChoice(props: {
  ruling?: Ruling;
  onChoose: (key: string, value: string) => void;
}) {
  const { key, options } = props.ruling?.needs ?? {};
  if (props.ruling?.status !== "needs_choice" || !key) return null;
  return (
    <Chips label={`Choose the ${words(key)}`}>
      {options?.map((option) => (
        <button onClick={() => props.onChoose(key, option)}>{words(option)}</button>
      ))}
    </Chips>
  );
}
