// The values that a comparison sweeps through.
import type { Param } from "umpire-wargames";

export const MOST_POINTS = 100;
const SUGGESTED_POINTS = 12;

const NUMBER = String.raw`([-+]?\d+(?:\.\d+)?)`;
const SPAN = new RegExp(
  String.raw`^${NUMBER} ?(?:\.\.|[-–]|to) ?${NUMBER}(?: ?(?:by|step|:) ?${NUMBER})?$`,
);

export const isSweepable = ({ list, type, options, rare }: Param) =>
  !list &&
  !rare &&
  (options
    ? options.length > 1
    : ["flag", "count", "number", "distance", "modifier"].includes(type));

/** A first guess for the user to edit. */
export function suggestion({ min = 0, max = Infinity }: Param, value = "") {
  if (min < 0) return "-2 to 2";
  const from = Math.max(1, Math.ceil(min));
  const to = Math.min(max, Math.max(from + 5, 2 * Math.ceil(Number(value)) || 0));
  const step = Math.ceil((to - from + 1) / SUGGESTED_POINTS / 2);
  return `${from} to ${to}${step > 1 ? ` by ${step}` : ""}`;
}

/** The values, or else what is wrong with the text. */
export function pointsIn(text: string) {
  const points: string[] = [];
  for (const part of text.split(/[,;]/).map((each) => each.trim().replace(/\s+/g, " "))) {
    const [, from = NaN, to = NaN, step = 1] = (SPAN.exec(part) ?? []).map(
      (each) => each && Number(each),
    ) as number[];
    const count = Math.floor(Math.abs(to - from) / step + 1e-9) + 1;
    if (/^([-+]?\d+(\.\d+)? ?)+$/.test(part) && isNaN(from)) points.push(...part.split(" "));
    else if (!(step > 0) || isNaN(count))
      return "Give numbers such as 1 to 6, or 2 to 20 by 2, or 2, 4, 8";
    else
      for (let at = 0; at < count && points.length <= MOST_POINTS; at++)
        points.push(String(Number((from + Math.sign(to - from) * at * step).toFixed(6))));
  }
  return points.length > MOST_POINTS
    ? `That is more than ${MOST_POINTS} values. Take larger steps, as in 1 to 500 by 10`
    : points;
}
