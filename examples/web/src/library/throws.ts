// Shares out the umpire's dice among a ruling's throws, by asking the library what it needs next.
import type { Needs, Ruling } from "umpire-wargames";
import { refusal } from "./rules";

export interface Die {
  face: string;
  /** Umpire threw it, when asked to. */
  rolled?: boolean;
  /** The throw that it was for. It stays with that one when an earlier die is changed. */
  of?: string;
}

export interface Throw {
  name: string;
  by: string;
  /** One for each side of the die. */
  faces: string[];
  wanted: number;
  dice: Die[];
}

export interface Thrown<R = Ruling> {
  ruling: R;
  throws: Throw[];
  spare: Die[];
}

const MOST_DICE = 1000;

function facesOf({ faces, lowest = 1, highest = 6 }: Needs) {
  const length = highest - lowest + 1;
  return faces?.split(",") ?? Array.from({ length }, (_, index) => String(lowest + index));
}

/** A journal records a symbol as the number of its side. */
function faceShown({ face }: Die, faces: string[]) {
  if (faces.includes(face)) return face;
  return faces.some((other) => isNaN(Number(other))) ? faces[Number(face) - 1] : undefined;
}

function rolledDie(faces: string[]): Die {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return { face: faces[Math.floor((random / 2 ** 32) * faces.length)] ?? "", rolled: true };
}

/** Takes from `left` the dice that were for this throw, and then those that were for none. */
function take(left: Die[], { faces, wanted }: Throw, of: string) {
  const fitting = left.filter((die) => faceShown(die, faces) !== undefined);
  const taken = [...fitting.filter((die) => die.of === of), ...fitting.filter((die) => !die.of)];
  return taken.slice(0, wanted).map((die) => {
    left.splice(left.indexOf(die), 1);
    return { ...die, face: faceShown(die, faces) ?? "", of };
  });
}

/** With `roll`, throws the dice that are lacking. `rule` is given more faces each time. */
export function shareOut<R extends Ruling>(
  rule: (faces: string[]) => R,
  dice: Die[],
  roll = false,
): Thrown<R> {
  const spare = dice.map((die) => ({ ...die }));
  const throws: Throw[] = [];
  const used: string[] = [];
  for (;;) {
    const ruling = rule(used);
    if (ruling.status !== "needs_dice" || !ruling.needs) return { ruling, throws, spare };
    const { throw: name = "", for: by = "", dice: wanted = 1 } = ruling.needs;
    if (used.length + wanted > MOST_DICE)
      throw refusal(`This takes more than ${MOST_DICE} dice. Split it up, or go by the odds.`);
    const earlier = throws.filter((other) => other.name === name && other.by === by).length;
    const of = `${name}/${by}/${earlier}`;
    const next: Throw = { name, by, faces: facesOf(ruling.needs), wanted, dice: [] };
    next.dice = take(spare, next, of);
    while (roll && next.dice.length < wanted) next.dice.push({ ...rolledDie(next.faces), of });
    throws.push(next);
    used.push(...next.dice.map(({ face }) => face));
    if (next.dice.length < wanted) return { ruling: rule(used), throws, spare };
  }
}
