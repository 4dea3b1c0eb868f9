// The odds of one action across a sweep, under the rules in force and their rivals.
import { fault, useJob } from "../library/client";
import type { Point } from "../library/studies";
import { Chip, Chips, Select } from "../parts/controls";
import { Field } from "../parts/form";
import { useRuleset } from "../parts/ruleset";
import { applicable, distinct, toggled } from "../parts/values";
import { actionTitle, percent, plain, rounded, title, words } from "../parts/words";
import { ActionPicker, SituationForm, type Situation } from "../ruling/situation";
import { rulesFor } from "../store/in-force";
import { draft } from "../store/store";
import { Plot } from "./plot";
import { AS_THEY_ARE, rivalsOf } from "./rivals";
import { study, StudyResult } from "./study";
import { isSweepable, pointsIn, suggestion } from "./sweep";

const MOST_RIVALS = 3;

interface Labels {
  heading: string;
  axis: string;
  points: string[];
  cases: string[];
  isNumeric: boolean;
  units: Record<string, string | undefined>;
}

function Result({ labels, rows, ruleset }: { labels: Labels; rows: Point[][]; ruleset: string }) {
  const [{ measure: wanted }, edit] = draft(`measure/${ruleset}`, { measure: "" });
  const keys = distinct(rows.flat().flatMap(({ measures }) => Object.keys(measures ?? {})));
  const likeliest = [wanted, "ending=attacker_wins", "defender_losses"].find((key) =>
    keys.includes(key),
  );
  const measure = likeliest ?? keys[0];
  function nameOf(key: string) {
    const [field = "", value] = key.split("=");
    const unit = labels.units[field];
    if (value === undefined) return `${title(field)}, on average${unit ? ` (${unit})` : ""}`;
    return `Chance of ${words(field)}: ${value === "true" ? "yes" : value === "false" ? "no" : words(value)}`;
  }
  const gaps = rows.flatMap((row, index) => {
    const missing = labels.points.filter((_, at) => row[at]?.reason);
    const where = [
      rows.length > 1 && labels.cases[index],
      missing[0] && `${labels.axis} ${missing.join(", ")}`,
    ]
      .filter(Boolean)
      .join(", ");
    return missing.length
      ? `No odds${where && ` (${where})`}. ${plain(row.find(({ reason }) => reason)?.reason ?? "")}`
      : [];
  });
  return (
    <>
      <h2>{labels.heading}</h2>
      {measure && (
        <>
          <Select
            label="What to plot"
            value={measure}
            options={keys.map((key) => [key, nameOf(key)])}
            onChange={(key) => edit({ measure: key })}
          />
          <Plot
            {...labels}
            title={nameOf(measure)}
            series={rows.map((row, index) => ({
              name: labels.cases[index] ?? "",
              values: row.map(({ measures }) => measures && (measures[measure] ?? 0)),
            }))}
            format={measure.includes("=") ? percent : (value) => rounded(value)}
          />
        </>
      )}
      {rows.flat().some(({ simulated }) => simulated) && (
        <p class="warning">Some of these were too large to work out exactly, and are simulated.</p>
      )}
      {gaps.map((gap) => (
        <p class="hint">{gap}</p>
      ))}
    </>
  );
}

export function useOddsStudy(situation: Situation) {
  const ruleset = useRuleset();
  const { action, question, held } = situation;
  const [{ against }, choose] = draft<{ against: string[] }>(`rivals/${ruleset.id}`, {
    against: [],
  });
  const { value: idle = {} } = useJob("idleOptions", question);
  const sweepable = applicable(action.params, held.values).filter(isSweepable);
  const usual =
    sweepable.find(({ name }) => name === "range") ??
    sweepable.find(({ required, options }) => required && !options);
  const [set, edit] = draft<{ key: string; spans: Record<string, string>; finish: boolean }>(
    `sweep/${ruleset.id} ${action.name}`,
    {
      key: usual?.name ?? "",
      spans: {},
      finish: false,
    },
  );
  const varied = sweepable.find(({ name }) => name === set.key);
  const isNumeric = !!varied && !varied.options && varied.type !== "flag";
  const span = varied
    ? (set.spans[varied.name] ?? suggestion(varied, held.values[varied.name]))
    : "";
  const options = varied?.options
    ?.map(({ name }) => name)
    .filter((name) => !idle[varied.name]?.includes(name));
  const points = !varied ? [""] : isNumeric ? pointsIn(span) : (options ?? ["no", "yes"]);

  const rivals = rivalsOf(ruleset);
  const chosen = rivals.filter(({ layer }) => against.includes(layer));
  const finish = set.finish && action.finish;
  const input = Array.isArray(points)
    ? {
        cases: [question.rules, ...chosen.map(({ layers }) => rulesFor(ruleset.id, layers))],
        action: action.name,
        values: held.values,
        points: points.map((point) => (varied ? { [varied.name]: point } : {})),
        finish,
      }
    : undefined;
  const work = study("sweep", ruleset.id, input, {
    heading: actionTitle(action) + (finish ? ", to the finish" : ""),
    axis: varied ? words(varied.name) + (varied.unit ? ` (${varied.unit})` : "") : "",
    points: Array.isArray(points) ? points.map(words) : [],
    cases: [AS_THEY_ARE, ...chosen.map(({ name }) => name)],
    isNumeric,
    units: Object.fromEntries(action.outcome.map(({ name, unit }) => [name, unit])),
  });

  const setUp = (
    <>
      <ActionPicker situation={situation} />
      <h2>Compare the rules in force with</h2>
      <Chips label="Compare with">
        {rivals.map(({ layer, name }) => (
          <Chip
            on={against.includes(layer)}
            onClick={() =>
              choose({
                against: toggled(
                  chosen.map((rival) => rival.layer),
                  layer,
                ).slice(-MOST_RIVALS),
              })
            }
          >
            {name}
          </Chip>
        ))}
      </Chips>
      {!rivals.length && (
        <p class="hint">
          Make a house rule or paste a chart under My rules, and it can be compared here.
        </p>
      )}
      <h2>Across</h2>
      <Chips label="Across">
        {sweepable.map(({ name }) => (
          <Chip
            on={name === varied?.name}
            onClick={() => edit({ key: name === varied?.name ? "" : name })}
          >
            {words(name)}
          </Chip>
        ))}
      </Chips>
      {isNumeric && (
        <Field
          param={{ name: "values", type: "text", help: "Such as 1 to 6, or 2, 4, 8" }}
          value={span}
          faults={Array.isArray(points) ? [] : [fault(points)]}
          onChange={(text) => edit({ spans: { ...set.spans, [varied.name]: text } })}
        />
      )}
      <h2>In this situation</h2>
      {action.finish && (
        <Field
          param={{ name: "to_the_finish", type: "flag", help: "Fight on until one side is beaten" }}
          value={finish ? "yes" : ""}
          faults={[]}
          onChange={(value) => edit({ finish: !!value })}
        />
      )}
      <SituationForm situation={situation} except={varied?.name} />
    </>
  );
  const result = (
    <StudyResult study={work}>
      {work.kept?.value && (
        <Result labels={work.kept.labels} rows={work.kept.value} ruleset={ruleset.id} />
      )}
    </StudyResult>
  );
  return { work, setUp, result, label: "Plot" };
}
