// An order as its parts, and as the text that the library reads.
import type { Values } from "../parts/values";

export interface Order {
  verb: string;
  units: string[];
  targets: string[];
  to?: string;
  at?: string;
  facing?: string;
  /** A key that starts with `_` is for a word that stands alone, such as the number of a loss. */
  values: Values;
  anyway?: boolean;
  /** The whole order, if it has been typed. It takes the place of the other parts. */
  typed?: string;
}

export const noOrder: Order = {
  ...{ verb: "", units: [], targets: [], values: {} },
  ...{ to: undefined, at: undefined, facing: undefined, anyway: false, typed: undefined },
};

/** A legal order has this for what only the umpire can see, such as a range. */
export const BLANK = "?";

const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const word = (text: string) => (/^[\p{L}\p{N}_+.,-]+$/u.test(text) ? text : quoted(text));
/** A name such as B7 would otherwise be read as a place. */
const name = (text: string) => (/^\p{L}{0,2}\d+$/u.test(text) ? quoted(text) : word(text));
const unquoted = (part: string) =>
  part.replace(/"((?:\\.|[^"\\])*)"/g, (_, inner: string) => inner.replace(/\\(.)/g, "$1"));

export function textOfOrder(order: Order, keys: string[] = []) {
  if (order.typed !== undefined) return order.typed.trim();
  const { verb, units, targets, to, at, facing, anyway } = order;
  const values = Object.entries(order.values)
    .map(([key, value]) => [key, value.trim()] as const)
    .filter(([, value]) => value)
    .sort(([a], [b]) => keys.indexOf(a) - keys.indexOf(b));
  return [
    verb,
    ...units.map(name),
    ...values.filter(([key]) => key.startsWith("_")).map(([, value]) => word(value)),
    ...(targets.length ? ["at", ...targets.map(name)] : at ? ["at", at] : []),
    ...(to ? ["to", to] : []),
    ...(facing ? [`facing=${facing}`] : []),
    ...values
      .filter(([key]) => !key.startsWith("_"))
      .map(([key, value]) => `${word(key)}=${word(value)}`),
    ...(anyway ? ["anyway"] : []),
  ].join(" ");
}

/** One that was typed in some other way, as with shortened names, stays as text. */
export function readOrder(
  text: string,
  names: Set<string>,
  keysOf: (verb: string) => string[] | undefined,
): Order {
  const [verb = "", ...parts] = text.match(/(?:[^\s"]|"(?:\\.|[^"\\])*")+/g) ?? [];
  const keys = keysOf(verb);
  const alone = keys?.filter((key) => key.startsWith("_")) ?? [];
  const order: Order = { ...noOrder, verb, units: [], targets: [], values: {} };
  let after = "";
  for (const part of parts) {
    const plain = unquoted(part);
    const [, key = "", value = ""] = /^([^"=]+)=(.*)/s.exec(part) ?? [];
    if (part === "at" || part === "to") after = part;
    else if (part === "anyway") order.anyway = true;
    else if (key === "facing") order.facing = value;
    else if (keys?.includes(key) && unquoted(value)) order.values[key] = unquoted(value);
    else if (key) return { ...noOrder, typed: text };
    else if (after === "to" && !order.to) order.to = plain;
    else if (names.has(plain) && !(alone.length && order.units.length))
      (after ? order.targets : order.units).push(plain);
    else if (after === "at" && !order.targets.length && !order.at && /\d$/.test(plain))
      order.at = plain;
    else if (alone.length) order.values[alone.shift() ?? ""] = plain;
    else if (keys?.includes(plain)) order.values[plain] = "yes";
    else return { ...noOrder, typed: text };
  }
  return keys ? order : { ...noOrder, typed: text };
}
