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

/** JSON has no big integers, and would write NaN as null, which means "not given". */
function spelt(_key: string, value: unknown) {
  const lacking = typeof value === "number" ? !Number.isFinite(value) : typeof value === "bigint";
  return lacking ? String(value) : value;
}

export function withObjects(callWithText: TextCall): Call {
  return <T>(name: string, { onProgress, ...members }: LongWork = {}) => {
    const request = JSON.stringify({ ...members, call: name }, spelt);
    const reply = JSON.parse(callWithText(request, onProgress)) as {
      status?: string;
      errors: [Fault, ...Fault[]];
    };
    if (reply.status === "error" && reply.errors) throw new UmpireError(reply.errors);
    return reply as T;
  };
}
