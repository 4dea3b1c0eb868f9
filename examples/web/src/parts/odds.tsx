// Odds at a glance: a line for each part of the outcome, and then bars for its numbers.
import type { Odds, Param, Scalar } from "umpire-wargames";
import { marginals } from "./marginals";
import { percent, plain, rounded, say, title } from "./words";

const MOST_BARS = 9;
const SLIGHT = 0.005;

/** Numbers go in order, and in bands if a phone has no room for a bar each. */
function bars(chances: Map<Scalar, number>) {
  const all = [...chances].sort(([a], [b]) => Number(a) - Number(b));
  const likely = all.flatMap(([, chance], index) => (chance >= SLIGHT ? [index] : []));
  const [first = 0, last = all.length - 1] =
    all.length > MOST_BARS ? [likely[0], likely.at(-1)] : [];
  const size = Math.ceil((last - first + 1) / MOST_BARS);
  const bands: [string, number][] = [];
  for (let at = first; at <= last; at += size) {
    // The end bands take in the unlikely tails.
    const band = all.slice(at === first ? 0 : at, at + size > last ? undefined : at + size);
    const label = band.length > 1 ? `${band[0]?.[0]}–${band.at(-1)?.[0]}` : String(band[0]?.[0]);
    bands.push([label, band.reduce((sum, [, chance]) => sum + chance, 0)]);
  }
  return bands;
}

function Histogram({ name, chances }: { name: string; chances: Map<Scalar, number> }) {
  const shown = bars(chances);
  const tallest = Math.max(...shown.map(([, chance]) => chance));
  return (
    <ul class="bars" aria-label={title(name)}>
      {shown.map(([label, chance]) => (
        <li style={{ "--height": `${(100 * chance) / tallest}%` }}>
          <b>{label}</b> <small>{percent(chance)}</small>
        </li>
      ))}
    </ul>
  );
}

export function OddsView({ odds, fields = [] }: { odds: Odds; fields?: Param[] }) {
  if (odds.status !== "resolved") return <p class="warning">{plain(odds.verdict ?? "")}</p>;
  const all = marginals(odds);
  const varying = all.filter(([, chances]) => chances.size > 1);
  const counts = varying.filter(([name]) => odds.mean?.[name] !== undefined);
  function summary(name: string, chances: Map<Scalar, number>) {
    const mean = odds.mean?.[name];
    const unit = fields.find((field) => field.name === name)?.unit;
    if (mean !== undefined)
      return `${rounded(mean)}${chances.size > 1 ? " on average" : ""}${unit ? ` (${unit})` : ""}`;
    const likeliest = [...chances].sort(([, a], [, b]) => b - a);
    return likeliest.map(([value, chance]) => `${say(value)} ${percent(chance)}`).join(", ");
  }
  return (
    <div class="odds">
      {(varying.length ? varying : all).map(([name, chances]) => (
        <p>
          <b>{title(name)}</b> {summary(name, chances)}
        </p>
      ))}
      {odds.method === "simulated" && (
        <p class="warning">
          Too large to work out exactly, so simulated from {odds.trials?.toLocaleString()} trials.
        </p>
      )}
      {counts.map(([name, chances]) => (
        <div>
          {counts.length > 1 && <small>{title(name)}</small>}
          <Histogram name={name} chances={chances} />
        </div>
      ))}
    </div>
  );
}
