// The armies as cards, by side and formation.
import type { ComponentChildren } from "preact";
import type { Unit } from "umpire-wargames";
import type { Marks } from "../board/pieces";
import { UnitSymbol } from "../board/symbol";
import { distinct, textOf } from "../parts/values";
import { words } from "../parts/words";
import { notesOn, type GameRules } from "./forms";

interface Props {
  units: Unit[];
  sides: string[];
  rules: GameRules;
  marks?: Partial<Marks>;
  onTap?: (unit: Unit) => void;
}

export function Card({
  unit,
  sides,
  rules,
  marks = {},
  onTap,
}: Omit<Props, "units"> & { unit: Unit }) {
  const { name, strength, full } = unit;
  const kind = distinct([
    unit.role === "general" ? "general" : "",
    ...rules.traits
      .filter(({ rare, options }) => !rare && options)
      .map((trait) => textOf(unit[trait.name])),
  ]).filter(Boolean);
  const badges = [
    ...(marks.targets?.includes(name) ? ["target"] : []),
    ...(marks.due?.includes(name) ? ["due"] : []),
    ...notesOn(unit, rules).map(({ word }) => word),
  ];
  const face = (
    <>
      <svg viewBox="-14 -10 28 20" aria-hidden="true">
        <UnitSymbol unit={unit} sides={sides} />
      </svg>
      <b>{name}</b>
      <span class="count">
        {strength !== undefined &&
          unit.hidden !== "dummy" &&
          [strength, full].filter((part) => part !== undefined).join("/")}
      </span>
      <small>
        {[...kind.map(words), unit.at, unit.player, unit.note].filter(Boolean).join(" · ")}{" "}
        {badges.map((badge) => (
          <mark>{badge}</mark>
        ))}
        {marks.odds?.[name] && <mark class="chance">{marks.odds[name]}</mark>}
      </small>
    </>
  );
  const style = `card ${marks.spent?.includes(name) || unit.state === "eliminated" ? "spent" : ""}`;
  if (!onTap) return <div class={style}>{face}</div>;
  const isPicked = !!(marks.selected?.includes(name) || marks.targets?.includes(name));
  return (
    <button class={style} data-unit={name} aria-pressed={isPicked} onClick={() => onTap(unit)}>
      {face}
    </button>
  );
}

export function Cards(
  props: Props & {
    under?: (unit: Unit) => ComponentChildren;
    after?: (side: string) => ComponentChildren;
  },
) {
  const { units, sides } = props;
  const formationOf = ({ path, parent }: Unit) => path ?? parent ?? "";
  return (
    <div class="armies">
      {distinct([...sides, ...units.map(({ side }) => side)]).map((side) => {
        const army = units.filter((unit) => unit.side === side);
        return (
          <section aria-label={side}>
            <h2>{side}</h2>
            {/* One flat list, so that a form keeps the focus while its unit changes formation. */}
            {distinct(["", ...army.map(formationOf)])
              .flatMap((formation) => [
                formation && <h3 key={`in ${formation}`}>{formation}</h3>,
                ...army
                  .filter((unit) => formationOf(unit) === formation)
                  .flatMap((unit) => [
                    <Card key={units.indexOf(unit)} {...props} unit={unit} />,
                    props.under?.(unit),
                  ]),
              ])
              .filter(Boolean)}
            {props.after?.(side)}
          </section>
        );
      })}
    </div>
  );
}
