// The values of a form, each as it would be typed. One that is left out takes its default.
import type { Action, Param } from "umpire-wargames";

export type Values = Record<string, string>;

export function textOf(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(textOf).join("+");
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

/** As a file would hold it. The library reads any other text as it does on the command line. */
export function fileValue(text: string) {
  if (text === "yes" || text === "no") return text === "yes";
  return String(Number(text)) === text && text !== "NaN" && !text.includes("I")
    ? Number(text)
    : text;
}

export const without = <T>(record: Record<string, T>, ...keys: string[]) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));

export const withValue = (values: Values, key: string, value: string) =>
  value ? { ...values, [key]: value } : without(values, key);

export const toggled = <T>(list: T[], item: T) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];

export const distinct = <T>(list: T[]) => [...new Set(list)];

export const choice = (name: string, options: string[], rest?: Partial<Param>): Param => ({
  name,
  type: "choice",
  help: "",
  options: options.map((option) => ({ name: option })),
  ...rest,
});

/** The parameters that apply, given the other values. */
export function applicable<P extends Param>(params: P[], values: Values) {
  const valueOf = (name: string) =>
    values[name] ?? textOf(params.find((param) => param.name === name)?.default);
  return params.filter(
    ({ when = {}, options }) =>
      options?.length !== 0 &&
      Object.entries(when).every(([name, allowed]) => allowed.includes(valueOf(name))),
  );
}

/** The values of the parameters that apply. */
export function given(params: Param[], values: Values): Values {
  return Object.fromEntries(
    applicable(params, values).flatMap(({ name }) => {
      const value = values[name]?.trim();
      return value ? [[name, value]] : [];
    }),
  );
}

export const exampleValues = ({ example }: Action): Values =>
  Object.fromEntries(
    example.split(" ").map((pair) => [...pair.split("="), "yes"].slice(0, 2) as [string, string]),
  );

/** Takes only what the action needs from its example, so that no modifier is on unasked. */
export function startingValues(action: Action): Values {
  const example = exampleValues(action);
  const anyRequired = action.params.some((param) => param.required);
  const needed = action.params.filter(
    (param) =>
      param.required ||
      (param.default === undefined && !param.list && (!!param.options || !anyRequired)),
  );
  return Object.fromEntries(
    needed.flatMap(({ name, required, options, list, min = 0 }) => {
      const least = options ? options[0]?.name : String(Math.max(min, 1));
      // The example may name a row that the user has since renamed.
      const isKnown = list || !options || options.some((option) => option.name === example[name]);
      const value = (isKnown ? example[name] : undefined) ?? (required ? least : undefined);
      return value ? [[name, value]] : [];
    }),
  );
}

/** Says so if one edit takes out a good deal of a text, as pasting over it does. */
export function textRemoved(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return before
    .slice(head, before.length - tail)
    .trim()
    .includes("\n")
    ? "some lines"
    : undefined;
}
