// The throw, and the verdict with its working.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Chips, Faults, Scroller } from "./controls";
import { failed, faultsOf, type Fault, type Reply, type Ruling } from "./replies";

const bases: Record<string, string> = {
  reading: "our reading",
  house: "house value",
  user: "yours",
};

const Basis = ({ basis }: { basis: string }) => (
  <span class={`basis ${basis}`}>{bases[basis] ?? basis}</span>
);

function Dice({ faces }: { faces: number[] }) {
  return (
    <p class="dice">
      <span class="unseen">Dice:</span>
      {faces.map((face) => (
        <span class="die">{face} </span>
      ))}
    </p>
  );
}

function Working({ ruling }: { ruling: Ruling }) {
  return (
    <>
      {!!ruling.dice?.length && <Dice faces={ruling.dice} />}
      {!!ruling.unused_dice?.length && (
        <p class="stopped">Not used: {ruling.unused_dice.join(", ")}</p>
      )}
      <ol class="working">
        {ruling.steps?.map(({ text, rule, basis }) => (
          <li>
            {text}{" "}
            <small>
              {rule} <Basis basis={basis} />
            </small>
          </li>
        ))}
        {ruling.house_values?.map(({ key, value, why }) => (
          <li>
            {key}
            {value !== undefined && ` = ${value}`}. {why} <Basis basis="house" />
          </li>
        ))}
      </ol>
    </>
  );
}

/** A choice that the library waits for is shown beside its field, as a fault is. */
export function problems(reply: Reply<Ruling> | undefined): Fault[] {
  if (!reply || failed(reply)) return faultsOf(reply);
  return reply.status === "needs_choice"
    ? [{ where: reply.needs?.key, message: reply.verdict ?? "" }]
    : [];
}

const MOST_KEYS = 20;

function Keypad({ ruling, onFaces }: { ruling: Ruling; onFaces: (faces: string) => void }) {
  const { lowest = 1, highest = 6 } = ruling.needs ?? {};
  const thrown = ruling.dice ?? [];
  const [typed, setTyped] = useState("");
  const keys = highest - lowest < MOST_KEYS ? highest - lowest + 1 : 0;
  return (
    <>
      <Chips label="Faces" class="keypad">
        {Array.from({ length: keys }, (_, index) => (
          <button onClick={() => onFaces([...thrown, lowest + index].join())}>
            {lowest + index}
          </button>
        ))}
      </Chips>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          onFaces(`${thrown.join(" ")} ${typed}`);
          setTyped("");
        }}
      >
        <input
          aria-label="Faces, typed"
          placeholder="Or type them: 3 5 1"
          enterKeyHint="done"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button
          type="button"
          disabled={!thrown.length}
          onClick={() => onFaces(thrown.slice(0, -1).join())}
        >
          Take one back
        </button>
      </form>
    </>
  );
}

/** Stays under the thumb on a phone. Its children, the odds, show until there is a ruling. */
export function Dock(props: {
  ruling: Reply<Ruling> | undefined;
  /** With no faces the library throws. Left out, there is nothing to throw for. */
  onThrow?: (dice?: string) => Reply<Ruling>;
  onRuling: (ruling: Reply<Ruling> | undefined) => void;
  label: string;
  buttons?: ComponentChildren;
  children: ComponentChildren;
}) {
  const { onThrow, onRuling } = props;
  const ruling = props.ruling && !failed(props.ruling) ? props.ruling : undefined;
  const entering = ruling?.status === "needs_dice";
  const [badFaces, setBadFaces] = useState<Fault[]>([]);
  // A screen reader must hear a second verdict that is the same as the first.
  const [throws, setThrows] = useState(0);
  function attempt(dice?: string) {
    const reply = onThrow?.(dice);
    // A mistyped face must not lose those entered before it.
    const mistyped = entering && dice !== undefined ? faultsOf(reply) : [];
    setBadFaces(mistyped);
    setThrows(throws + 1);
    if (!mistyped.length) onRuling(reply);
  }
  return (
    <section class="dock" aria-label="Ruling">
      <div class="row">
        <div role="status">
          {ruling && (
            <p
              key={throws}
              class={`verdict ${ruling.status} ${(ruling.verdict?.length ?? 0) > 40 ? "long" : ""}`}
            >
              {ruling.verdict ?? "Done"}
            </p>
          )}
        </div>
        {ruling && (
          <button
            class="quiet"
            aria-label="Put the ruling away"
            onClick={() => onRuling(undefined)}
          >
            ×
          </button>
        )}
      </div>
      <Scroller label={ruling ? "Working" : "Odds"} class="sheet">
        <Faults faults={entering ? badFaces : faultsOf(props.ruling)} />
        {entering ? <Dice faces={ruling.dice ?? []} /> : ruling && <Working ruling={ruling} />}
        {!ruling && props.children}
      </Scroller>
      {entering && <Keypad ruling={ruling} onFaces={attempt} />}
      <div class="row throw">
        {onThrow && (
          <button onClick={() => attempt("")}>{entering ? "Start again" : "Enter dice"}</button>
        )}
        {onThrow && (
          <button class="primary" onClick={() => attempt()}>
            {props.label}
          </button>
        )}
        {props.buttons}
      </div>
    </section>
  );
}
