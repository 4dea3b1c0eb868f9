// Turns the library's names and messages into an umpire's words.
import type { Action, Scalar } from "umpire-wargames";

export const words = (name: string) => name.replace(/_|(?<=[a-z])-(?=[a-z])/g, " ").trim();

export const capital = (text: string) => text.replace(/^./, (first) => first.toUpperCase());

export const title = (name: string) => capital(words(name));

export const actionTitle = (action: Action) => action.title ?? title(action.name);

/** A figure's key, such as weapons.rifled.long. */
export const figureName = (key: string) => title(key.replaceAll(".", " › "));

/** Leaves out advice that is for the command line, and spells out keys. */
export const plain = (message = "") =>
  message
    .split(/(?<=\.) (?=[A-Z'])/)
    .filter((sentence, index) => !index || !/ --[a-z]|\bumpire (game|check|pack) /.test(sentence))
    .join(" ")
    .replace(/\b[a-z][\w-]+(\.[a-z][\w-]+)+\b/g, (key) =>
      /\.(csv|json|jsonl|lua|txt)$/.test(key) ? key : figureName(key).toLowerCase(),
    );

export const say = (value: Scalar) =>
  value === true ? "yes" : value === false ? "no" : words(String(value));

export function percent(chance: number) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance > 0.995 && chance < 1 - 1e-12 ? ">99%" : `${Math.round(chance * 100)}%`;
}

export const rounded = (value: number, places = 2) => String(Number(value.toFixed(places)));

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count} ${count === 1 ? one : many}`;

export const when = (time: number) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
