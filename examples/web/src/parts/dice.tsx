// Real dice: the throws so far, and the keys that enter or change a face.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Die, Throw } from "../library/throws";
import { Chips } from "./controls";
import { toast } from "./toast";
import { distinct } from "./values";
import { capital, words } from "./words";

type Shared = { throws: Throw[]; spare: Die[] };

/** The dice of a draft. */
export interface Hand {
  dice: Die[];
  /** Faces in the box, which are not yet among the dice. */
  typedFaces: string;
  /** The place in `diceOf` of the die that is being changed. */
  picked?: number;
}

export const emptyHand: Hand = { dice: [], typedFaces: "", picked: undefined };

const MOST_KEYS = 12;
const D6 = ["1", "2", "3", "4", "5", "6"];

export const diceOf = ({ throws, spare }: Shared) => [
  ...throws.flatMap(({ dice }) => dice),
  ...spare,
];

/** The faces of the die that is being changed, or else of the one that is wanted next. */
function facesFor(thrown: Shared | undefined, picked?: number) {
  let passed = 0;
  const holder = thrown?.throws.find(({ dice }) => (passed += dice.length) > (picked ?? Infinity));
  return distinct((holder ?? thrown?.throws.at(-1))?.faces ?? D6);
}

/** The hand with one more face, or with the picked die changed. */
export function withFace(hand: Hand, thrown: Shared | undefined, face: string): Hand {
  if (hand.picked === undefined || !thrown) return { ...hand, dice: [...hand.dice, { face }] };
  const dice = diceOf(thrown).map((die, index) =>
    index === hand.picked ? { face, of: die.of } : die,
  );
  return { ...hand, dice, picked: undefined };
}

/** The hand with the faces in its box entered. After a slip it says so, and gives nothing. */
export function withTyped(hand: Hand, thrown: Shared | undefined) {
  const faces = facesFor(thrown, hand.picked);
  const typed = hand.typedFaces.split(/[\s,;]+/).filter(Boolean);
  const slip = typed.find((face) => !faces.includes(face));
  if (slip)
    return void toast(`This die has no ${slip}. It runs from ${faces[0]} to ${faces.at(-1)}.`);
  return typed.reduce((held, face) => withFace(held, thrown, face), { ...hand, typedFaces: "" });
}

export function Throws(props: {
  thrown: Shared;
  picked?: number;
  onPick: (index?: number) => void;
}) {
  const { throws, spare } = props.thrown;
  const list = useRef<HTMLUListElement>(null);
  const count = diceOf(props.thrown).length;
  useLayoutEffect(() => {
    if (count) list.current?.querySelector(".wanted")?.scrollIntoView({ block: "nearest" });
  }, [count]);
  let next = 0;
  const die = ({ face, rolled }: Die) => {
    const index = next++;
    return (
      <button
        class={rolled ? "die rolled" : "die"}
        aria-label={`Change the ${face}${rolled ? " that Umpire threw" : ""}`}
        aria-pressed={index === props.picked}
        onClick={() => props.onPick(index === props.picked ? undefined : index)}
      >
        {words(face)}
      </button>
    );
  };
  return (
    <ul class="throws" aria-label="Throws" ref={list}>
      {throws.map(({ name, by, dice, wanted }) => (
        <li>
          <span>
            <b>{capital(name)}</b> <small>{by}</small>
            {dice.some(({ rolled }) => rolled) && (
              <small class="rolled"> (Umpire threw the dotted)</small>
            )}
          </span>
          {dice.map(die)}
          {dice.length < wanted && <span class="wanted">{wanted - dice.length} to come</span>}
        </li>
      ))}
      {spare.length > 0 && (
        <li>
          <b class="warning">Not used</b> {spare.map(die)}
        </li>
      )}
    </ul>
  );
}

/** Digits enter faces and Backspace takes one back, unless something is being typed into. */
function useKeys(onKey: (key: string) => void) {
  const [latest] = useState({ onKey });
  latest.onKey = onKey;
  useEffect(() => {
    function listen({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) {
      const isTyping = (target as Element).matches("input:not([type=checkbox]), textarea, select");
      if (!isTyping && !ctrlKey && !metaKey && !altKey && /^(\d|Backspace)$/.test(key))
        latest.onKey(key);
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

/** `onChange` is given a function, since taps may come faster than the library's answers. */
export function Keypad(props: {
  hand: Hand;
  thrown: Shared | undefined;
  onChange: (alter: (hand: Hand) => Hand | undefined) => void;
  children: ComponentChildren;
}) {
  const { hand, thrown, onChange } = props;
  const faces = facesFor(thrown, hand.picked);
  const box = useRef<HTMLInputElement>(null);
  const enter = (face: string) => onChange((held) => withFace(held, thrown, face));
  const takeBack = () =>
    onChange((held) => {
      const dice =
        held.picked === undefined || !thrown
          ? held.dice.slice(0, -1)
          : diceOf(thrown).filter((_, index) => index !== held.picked);
      return { ...held, dice, picked: undefined };
    });
  useKeys((key) => {
    const face = key === "0" && !faces.includes(key) ? "10" : key;
    if (key === "Backspace") takeBack();
    else if (box.current) box.current.focus();
    else if (faces.includes(face)) enter(face);
    else toast(`This die has no ${key}`);
  });
  return (
    <div class="keypad">
      {faces.length > MOST_KEYS ? (
        <input
          ref={box}
          aria-label="Faces"
          placeholder={`Faces from ${faces[0]} to ${faces.at(-1)}, then Enter`}
          inputMode="decimal"
          enterKeyHint="done"
          value={hand.typedFaces}
          onInput={({ currentTarget: { value } }) =>
            onChange((held) => ({ ...held, typedFaces: value }))
          }
          onKeyDown={({ key }) => key === "Enter" && onChange((held) => withTyped(held, thrown))}
        />
      ) : (
        <Chips
          label="Faces"
          class={faces.some((face) => face.length > 2) ? "faces worded" : "faces"}
        >
          {faces.map((face) => (
            <button key={face} data-repeats onClick={() => enter(face)}>
              {words(face)}
            </button>
          ))}
        </Chips>
      )}
      <div class="buttons">
        <button
          data-repeats
          class="narrow"
          aria-label={hand.picked === undefined ? "Take back the last die" : "Take out this die"}
          disabled={!hand.dice.length}
          onClick={takeBack}
        >
          ⌫
        </button>
        {props.children}
      </div>
    </div>
  );
}
