// The form of each kind of order, from the library's description of the game.
import type { Param, Position, Unit, Verb } from "umpire-wargames";
import type { Output } from "../library/client";
import type { Asked } from "../parts/form";
import { choice, textOf } from "../parts/values";
import { title } from "../parts/words";

export type GameRules = Omit<Output<"game">["rules"], "inForce">;

export interface Described {
  position: Position;
  rules: GameRules;
}

const text = (name: string, rest?: Partial<Asked>): Asked => ({
  name,
  type: "text",
  help: "",
  ...rest,
});
const count = (name: string, rest?: Partial<Asked>): Asked =>
  text(name, { type: "count", min: 0, ...rest });
const needed = { required: true };

/** What a roster says of a unit, besides its name and side. A ruleset's own trait comes first. */
export function unitParams({ traits, strength }: GameRules): Asked[] {
  const isWord = ({ options }: Param) => !!options;
  const others = [
    count("strength", { unit: strength || undefined }),
    text("parent", { label: "Belongs to", help: "Such as 1st Brigade, or I Corps > 1st Brigade" }),
    text("player", { rare: true }),
    text("arrives", { help: "A turn, or later", rare: true }),
  ];
  return [
    ...traits
      .filter(({ rare }) => !rare)
      .map((trait) => ({ ...trait, rare: !isWord(trait) && !trait.required })),
    ...others.filter(({ name }) => !traits.some((trait) => trait.name === name)),
  ];
}

function settable({ position, rules }: Described, unit?: Unit): Asked[] {
  const sides = { verbatim: true };
  const params = unit
    ? [
        ...unitParams(rules),
        choice("state", rules.states),
        count("full", { label: "Full strength", rare: true }),
        { ...choice("side", [...position.sides, "Neutral"], { rare: true }), ...sides },
        ...(position.board ? [text("at", { label: "Place", help: "Or tap the board" })] : []),
        ...rules.traits.filter(({ rare }) => rare),
      ]
    : [
        count("turn", { min: 1 }),
        choice("phase", rules.phases),
        { ...choice("active", position.sides), label: "Side to act", ...sides },
        ...(position.victory?.objectives ?? []).map(({ name }) => ({
          ...choice(name, [...position.sides, "nobody"], { help: "Who holds it" }),
          ...sides,
        })),
        { ...choice("winner", [...position.sides, "draw"], { rare: true }), ...sides },
      ];
  const now: Record<string, unknown> = unit ?? position.game;
  return params.map((param) => ({
    ...param,
    required: false,
    default: now[param.name] as Param["default"],
  }));
}

/** The orders that the umpire has under any rules, with the words on their buttons. */
const umpires: Record<string, [string, (game: Described, unit?: Unit) => Asked[]]> = {
  loss: [
    "Losses",
    ({ rules }) => [
      count("_number", { label: "Lost", min: 1, unit: rules.strength || undefined, ...needed }),
    ],
  ],
  set: ["Change", settable],
  add: [
    "Add a unit",
    ({ position, rules }) => [
      text("_name", needed),
      { ...choice("side", position.sides, needed), verbatim: true },
      ...unitParams(rules),
      ...(position.board ? [text("at", { label: "Place", help: "Or tap the board" })] : []),
      choice("hidden", ["yes", "marker", "dummy"], { rare: true }),
    ],
  ],
  split: [
    "Split",
    ({ rules }) => [
      text("_name", { label: "Name of the new unit", ...needed }),
      count("strength", {
        label: "Its strength",
        min: 1,
        unit: rules.strength || undefined,
        ...needed,
      }),
    ],
  ],
  merge: ["Merge", () => []],
  rename: ["Rename", () => [text("_name", { label: "New name", ...needed })]],
  note: ["Note", () => [text("_text", { label: "Note", help: "For the umpire alone", ...needed })]],
  write: [
    "Written orders",
    () => [text("_text", { label: "Orders", help: "Only its own side sees them", ...needed })],
  ],
  hide: [
    "Hide",
    ({ position }) => position.verbs.findLast(({ name }) => name === "hide")?.params ?? [],
  ],
  reveal: ["Reveal", () => []],
};

export const verbNamed = ({ verbs }: Position, name: string) =>
  verbs.find((verb) => verb.name === name);

/** The library lists the umpire's orders last, and a ruleset's own of the same name is found first. */
export const isUmpires = ({ verbs }: Position, name: string) =>
  Object.hasOwn(umpires, name) && verbs.filter((verb) => verb.name === name).length === 1;

export function verbTitle(position: Position, name: string) {
  if (name === "next") return "Next phase";
  return isUmpires(position, name) ? (umpires[name]?.[0] ?? name) : title(name);
}

export const actionOf = ({ position, rules }: Described, verb: string) =>
  rules.actions.find(({ name }) => name === verbNamed(position, verb)?.action);

/** Whether the usage has KEY=... outside any brackets. */
export const isDemanded = ({ usage }: Verb, key: string) =>
  usage
    .replace(/\[.*?\]/g, "")
    .split(" ")
    .some((part) => part.startsWith(`${key}=`));

export interface OrderParam extends Asked {
  /** The name that the ruling knows it by, if the order has another word for it. */
  ruledAs?: string;
  isOutcome?: boolean;
}

/** The game supplies most parameters, so only those that the umpire is likely to need are unfolded. */
export function paramsOf(game: Described, name: string, unit?: Unit): OrderParam[] {
  const verb = verbNamed(game.position, name);
  if (!verb) return [];
  if (isUmpires(game.position, name)) return umpires[name]?.[1](game, unit) ?? [];
  const action = name === "next" ? undefined : actionOf(game, name);
  const usage = verb.usage.split(/[\s[\]=]/);
  const isOwn = (param: Param) => verb.params.some((own) => own.name === param.name);
  const params = [...verb.params, ...(action?.params ?? []).filter((param) => !isOwn(param))].map(
    (param) => {
      const spoken = [param.name, ...(param.aliases ?? [])].find((word) => usage.includes(word));
      const isMeasured = !!game.position.board && !param.options && spoken === param.name;
      const isModifier = param.type === "modifier" && !param.rare;
      return {
        ...param,
        name: spoken ?? param.name,
        ruledAs: param.name,
        required: false,
        when: undefined,
        default: undefined,
        rare: !isModifier && (!spoken || isMeasured),
      };
    },
  );
  const outcome = (action?.outcome ?? []).filter(
    (field) => !params.some(({ name }) => name === field.name),
  );
  return [...params, ...outcome.map((field) => ({ ...field, isOutcome: true }))];
}

/** What the game has noted of a unit, such as that it has moved or owes a test. */
export function notesOn(unit: Unit, { traits }: GameRules) {
  const kept = traits
    .filter(({ rare, name, default: usual }) => rare && unit[name] && unit[name] !== usual)
    .map(({ name, help }) => {
      const value = unit[name] === true ? "" : ` ${textOf(unit[name])}`;
      return { word: title(name + value).toLowerCase(), help };
    });
  const arrival =
    typeof unit.arrives === "number" ? `arrives on turn ${unit.arrives}` : "yet to arrive";
  const others = [
    unit.state !== "holds" && unit.state,
    unit.hidden === true ? "hidden" : unit.hidden,
    unit.arrives !== undefined && arrival,
  ];
  const isGone = unit.state === "eliminated";
  return [...others.flatMap((word) => (word ? [{ word, help: "" }] : [])), ...(isGone ? [] : kept)];
}
