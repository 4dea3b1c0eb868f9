// A scenario played many times, under the rules in force and one rival.
import type { BattleCase, Battles } from "umpire-wargames";
import { Chip, Chips, Select } from "../parts/controls";
import { Form } from "../parts/form";
import { useRuleset } from "../parts/ruleset";
import { choice, type Values } from "../parts/values";
import { counted, percent, rounded, title } from "../parts/words";
import { rulesFor } from "../store/in-force";
import { draft } from "../store/store";
import { parsed, thingsOf } from "../store/things";
import { Bar } from "./plot";
import { AS_THEY_ARE, rivalsOf } from "./rivals";
import { study, StudyResult } from "./study";

const params = [
  { name: "games", type: "count", help: "More games give a surer answer", min: 1, default: 100 },
  choice("players", ["simple", "careful"], {
    help: "The careful player is better, and much slower",
    default: "simple",
  }),
];

function Case({ name, played, sides }: { name: string; played: BattleCase; sides: string[] }) {
  const within = ([low, high]: [number, number] = [0, 1]) =>
    `(likely ${percent(low)} to ${percent(high)})`;
  return (
    <>
      <h3>{name}</h3>
      <ul>
        {sides.map((side, index) => (
          <Bar
            name={`Won by ${side}`}
            index={index}
            share={played.wins[side] ?? 0}
            text={`${percent(played.wins[side] ?? 0)} ${within(played.intervals.wins[side])}`}
          />
        ))}
        <Bar name="Drawn" index={2} share={played.draws} text={percent(played.draws)} />
      </ul>
      <p class="hint">
        A game lasts {rounded(played.turns, 1)} turns. Losses:{" "}
        {sides.map((side) => `${side} ${percent(played.losses[side] ?? 0)}`).join(", ")}.
      </p>
    </>
  );
}

function Result({ battles, names }: { battles: Battles; names: string[] }) {
  const [rival] = battles.against;
  const matters = Object.values(rival?.more_than_chance?.wins ?? {}).some(Boolean);
  return (
    <>
      <h2>
        {battles.scenario || "The battle"}, {counted(battles.games, "game")}
      </h2>
      {[battles, ...battles.against].map((played, index) => (
        <Case name={names[index] ?? ""} played={played} sides={battles.sides} />
      ))}
      {rival && (
        <p>
          <b>
            {matters
              ? "The difference in wins is more than chance would make."
              : "Chance alone could make this difference in wins."}
          </b>
        </p>
      )}
      <p class="hint">{battles.players_note} Each likely range is a 95% interval.</p>
    </>
  );
}

export function useBattlesStudy() {
  const ruleset = useRuleset();
  const { id } = ruleset;
  const [set, edit] = draft<{ scenario: string; rival: string; values: Values }>(`battles/${id}`, {
    scenario: "",
    rival: "",
    values: {},
  });
  const scenarios = [
    ...thingsOf("set-up", id)
      .filter(([, { text }]) => parsed<{ board?: object }>(text)?.board)
      .map(([key, { name, text }]) => ({ key, name, text })),
    ...ruleset.scenarios.map((name) => ({ key: name, name: title(name), text: name })),
  ];
  const scenario = scenarios.find(({ key }) => key === set.scenario) ?? scenarios[0];
  const rivals = rivalsOf(ruleset);
  const rival = rivals.find(({ layer }) => layer === set.rival);
  // The library plays each game twice on the same dice, without the change and then with it.
  const base = rival?.isOn ? rival.layers : undefined;
  const against = rival
    ? [{ name: "the change", variants: rulesFor(id, [rival.layer]).variants }]
    : [];
  const { games = "100", players = "simple" } = set.values;
  const input = scenario && {
    rules: rulesFor(id, base),
    scenario: scenario.text,
    against,
    games: Number(games),
    players,
    seed: 1,
  };
  const names = rival?.isOn ? [rival.name, AS_THEY_ARE] : [AS_THEY_ARE, rival?.name ?? ""];
  const work = study("battles", id, input, names);

  const setUp = scenario ? (
    <>
      <h2>Scenario</h2>
      <Select
        label="Scenario"
        value={scenario.key}
        options={scenarios.map(({ key, name }) => [key, name])}
        onChange={(key) => edit({ scenario: key })}
      />
      {rivals.length > 0 && <h2>Compare the rules in force with</h2>}
      <Chips label="Compare with">
        {rivals.map(({ layer, name }) => (
          <Chip
            on={layer === rival?.layer}
            onClick={() => edit({ rival: layer === rival?.layer ? "" : layer })}
          >
            {name}
          </Chip>
        ))}
      </Chips>
      <Form params={params} values={set.values} onChange={(values) => edit({ values })} />
    </>
  ) : (
    <p>
      Whole battles need a scenario with a board. Make one under Game, if these rules can have a
      board.
    </p>
  );
  const result = (
    <StudyResult study={work}>
      {!!work.kept?.faults.length && (
        <p>
          The scenario must be playable under each of: {work.kept.labels.filter(Boolean).join("; ")}
          .
        </p>
      )}
      {work.kept?.value && <Result battles={work.kept.value} names={work.kept.labels} />}
    </StudyResult>
  );
  return { work, setUp, result, label: "Play the battles" };
}
