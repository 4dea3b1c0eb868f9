// The JSON call, with objects in and out, and bad input as an exception.
import type { Progress, TextCall } from "./module.js";
import type { Fault, Text } from "./replies.js";

/** Input that the library refused. An action that the rules forbid is a result, and not this. */
export class UmpireError extends Error {
  override readonly name = "UmpireError";
  /** The kind of fault, such as `unknown_name`, `bad_value` or `cancelled`. */
  readonly code: string;
  /** Its place: a parameter, or a file and line. It may be empty. */
  readonly where: string;
  /** Every fault that was found, starting with this one. */
  readonly errors: Fault[];

  constructor(errors: [Fault, ...Fault[]]) {
    const [{ code, where, message }] = errors;
    super(where ? `${where}: ${message}` : message);
    this.code = code;
    this.where = where;
    this.errors = errors;
  }
}

export interface Formatted {
  /** With any but `json`, the reply is `status` and `text`. */
  format?: "json" | "text" | "csv" | "semicolons" | "html" | "svg";
}

export interface LongWork {
  /** The time after which the work is cancelled. */
  seconds?: number;
  onProgress?: Progress;
}

/** The reply `T`, or text if the options ask for another format. */
export type Reply<T, Options> = Options extends { format: Exclude<Formatted["format"], "json"> }
  ? Text
  : T;

export type Call = <T>(name: string, members?: object) => T;

/** JSON would make `{}` or nonsense of a promise, a Map or a Buffer, and so does spreading. */
export function plain<T>(value: T, what = "The options"): T {
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (value === undefined || kind === "Object") return value;
  const advice = kind === "Promise" ? "Await it first" : "Give text, or a plain object";
  throw new TypeError(`${what} cannot be a ${kind}. ${advice}`);
}

function spelt(this: Record<string, unknown>, key: string, value: unknown) {
  const given = this[key];
  if (typeof given === "object" && given && !Array.isArray(given)) plain(given, key);
  // JSON has no big integers, and would write NaN as null, which means "not given".
  const lacking = typeof value === "number" ? !Number.isFinite(value) : typeof value === "bigint";
  return lacking ? String(value) : value;
}

export function withObjects(callWithText: TextCall): Call {
  return <T>(name: string, given: LongWork & { side?: string | null } = {}) => {
    const { onProgress, ...members } = plain(given);
    // A lookup that failed must be refused, and not answered with the umpire's own view.
    if ("side" in members) members.side ??= null;
    const request = JSON.stringify({ ...members, call: name }, spelt);
    const reply = JSON.parse(callWithText(request, onProgress)) as {
      status?: string;
      errors: [Fault, ...Fault[]];
    };
    if (reply.status === "error" && reply.errors) throw new UmpireError(reply.errors);
    return reply as T;
  };
}
