// The library's odds, added up field by field.
import { title, words } from "./controls";
import type { Odds, Param, Scalar } from "./replies";

function percent(chance: number) {
  if (chance < 0.005) return "<1%";
  return chance > 0.995 && chance < 1 - 1e-12 ? ">99%" : `${Math.round(chance * 100)}%`;
}

const say = (value: Scalar) =>
  value === true ? "yes" : value === false ? "no" : words(String(value));

function chancesByField(odds: Odds) {
  const fields = new Map<string, Map<Scalar, number>>();
  for (const { outcome, probability } of odds.outcomes ?? [])
    for (const [name, value] of Object.entries(outcome)) {
      const chances = fields.get(name) ?? new Map<Scalar, number>();
      fields.set(name, chances.set(value, (chances.get(value) ?? 0) + probability));
    }
  return [...fields];
}

const MOST_BARS = 9;

/** Numbers go in order, and in bands if a phone has no room for a bar each. */
function bars(chances: Map<Scalar, number>): [string, number][] {
  const all = [...chances];
  if (all.some(([value]) => typeof value !== "number")) return all.map(([v, p]) => [say(v), p]);
  all.sort(([a], [b]) => Number(a) - Number(b));
  const likely = all.flatMap(([, chance], index) => (chance >= 0.005 ? [index] : []));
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

export function OddsView({ odds, fields }: { odds: Odds; fields: Param[] }) {
  if (odds.status !== "resolved") return <p class="stopped">{odds.verdict}</p>;
  const all = chancesByField(odds);
  const varying = all.filter(([, chances]) => chances.size > 1);
  const unit = (name: string) => fields.find((field) => field.name === name)?.unit ?? "";
  if (!varying.length)
    return (
      <p>
        <b>Certain: </b>
        {all
          .map(([name, chances]) =>
            `${words(name)} ${[...chances.keys()].map(say).join()} ${unit(name)}`.trim(),
          )
          .join(", ")}
      </p>
    );
  return (
    <>
      {varying.map(([name, chances]) => {
        const mean = odds.mean?.[name];
        return (
          <div>
            <p class="caption">
              <b>{title(name)}</b>{" "}
              <small>
                {mean !== undefined && `mean ${Number(mean.toFixed(2))} ${unit(name)}`}
                {odds.method === "simulated" && " (simulated)"}
              </small>
            </p>
            <Histogram name={name} chances={chances} />
          </div>
        );
      })}
    </>
  );
}
