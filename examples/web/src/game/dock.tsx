// The panel under the thumb: the order in hand, or else the last ruling and what is due.
import { useEffect } from "preact/hooks";
import type { OrderRuling } from "umpire-wargames";
import { distance, tablePlace, type Geometry } from "../board/geometry";
import { run } from "../library/client";
import type { Prospect } from "../library/prospects";
import { Chip, Chips, Scroller, Warning } from "../parts/controls";
import { diceOf, Keypad, Throws } from "../parts/dice";
import { OddsView } from "../parts/odds";
import { toast } from "../parts/toast";
import { textOf, without } from "../parts/values";
import { Headline, headlineOf, WaitingChoice } from "../parts/waiting";
import { percent, plain, say, words } from "../parts/words";
import { Working } from "../parts/working";
import { actionOf, isUmpires, notesOn, verbTitle } from "./forms";
import { standing } from "./log";
import { isAimed } from "./offers";
import { BLANK } from "./order";
import { Instead, NeededValues, OrderForm, Verbs } from "./order-form";
import type { Outlook } from "./outlook";
import type { Play } from "./play";

interface Props {
  play: Play;
  outlook: Outlook;
  geometry?: Geometry;
}

function ProspectView({ play, verb, prospect }: { play: Play; verb: string; prospect?: Prospect }) {
  if (prospect?.odds)
    return <OddsView odds={prospect.odds} fields={actionOf(play.game, verb)?.outcome} />;
  return (
    <div class="odds">
      {prospect?.falls?.map(({ verdict, chance }) => (
        <p>
          <b>{percent(chance)}</b> {verdict}
        </p>
      ))}
    </div>
  );
}

function Due({ play, outlook }: Props) {
  const due = play.everyones.filter((offer) => offer.due);
  if (!due.length) return null;
  return (
    <ul class="list due-list" aria-label="Due">
      {due.map((offer, index) => {
        const isOther = due
          .slice(0, index)
          .some(({ verb, units }) => verb === offer.verb && String(units) === String(offer.units));
        const blanks = Object.keys(offer.values).filter((key) => offer.values[key] === BLANK);
        const { verb, units, targets, to, at, facing, typed } = offer;
        const order = {
          verb,
          units,
          targets,
          to,
          at,
          facing,
          typed,
          values: without(offer.values, ...blanks),
        };
        const details = [
          targets.length && `against ${targets.join(", ")}`,
          to && `to ${to}`,
          ...Object.values(order.values).map(words),
        ];
        return (
          <li>
            <button class="entry" onClick={() => play.start(order)}>
              <b>
                {isOther ? "Or:" : "Due:"} {verbTitle(play.game.position, verb).toLowerCase()}{" "}
                {[units.join(", "), ...details].filter(Boolean).join(" ")}
              </b>
            </button>
            <ProspectView play={play} verb={verb} prospect={outlook.prospects.of(offer)} />
          </li>
        );
      })}
    </ul>
  );
}

function Changes({ events = [] }: Pick<OrderRuling, "events">) {
  const told = events.flatMap(({ kind, name, unit, before, after, to }) => {
    if (kind === "move") return to ? `${unit} to ${to}` : `${unit} leaves the board`;
    if (name === "facing" && after !== null) return `${unit} faces ${textOf(after)}`;
    if (kind === "loss") return `${unit} ${textOf(before)} → ${textOf(after)}`;
    return kind === "change" && unit && name === "state" && after ? `${unit}: ${say(after)}` : [];
  });
  return told.length ? <p class="changes">{told.join(" · ")}</p> : null;
}

function AtRest(props: Props) {
  const { play } = props;
  const { last, game } = play;
  const entry = game.log.at(-1);
  const verdict = last?.thrown.ruling.verdict ?? entry?.verdict;
  const isTold = verdict && verdict !== "Done" && !game.position.finished;
  useEffect(() => {
    const refuse = ({ key, target }: KeyboardEvent) =>
      /^\d$/.test(key) &&
      !(target as Element).matches("input, textarea") &&
      toast(`No die is wanted, so the ${key} is not used`);
    addEventListener("keydown", refuse);
    return () => removeEventListener("keydown", refuse);
  }, []);
  return (
    <>
      <Headline
        text={isTold ? plain(verdict) : standing(game.position)}
        kind={isTold ? "resolved" : "prompt"}
      />
      <Scroller label="The last ruling, and what is due" class="sheet">
        <Warning
          text={last?.thrown.ruling.warning ?? (entry ? undefined : game.position.warning)}
        />
        <Changes events={last?.thrown.ruling.events} />
        {last?.ruledAgain
          ?.filter(({ changed }) => changed)
          .map((later) => (
            <Warning text={`Ruled again: ${later.verdict}. It was: ${later.was}`} />
          ))}
        {last && entry && entry.line === last.thrown.ruling.line && (
          <Throws
            thrown={{ ...last.thrown, spare: [] }}
            onPick={(picked) =>
              play.amend(entry, { dice: diceOf({ ...last.thrown, spare: [] }), picked })
            }
          />
        )}
        <Due {...props} />
        {!game.position.finished && (
          <p class="hint">{game.position.phase_help}. Tap a unit to give it an order.</p>
        )}
        {last && <Working ruling={last.thrown.ruling} />}
      </Scroller>
      <div class="buttons">
        <button disabled={!entry} onClick={play.undo}>
          Undo
        </button>
        <button class="primary" disabled={game.position.finished} onClick={play.next}>
          Next phase
        </button>
      </div>
    </>
  );
}

/** Shortens a move that is refused to the farthest point on its way that is allowed. */
async function goAsFarAsAllowed({ play, geometry }: Props) {
  const { draft, unit, moment } = play;
  const [from, to] = [unit?.at, draft.to].map((place) => geometry?.centre(place ?? ""));
  if (!from || !to) return;
  const length = Math.ceil(distance(from, to) * 20);
  const places = Array.from({ length }, (_, step) =>
    tablePlace({
      x: from.x + ((to.x - from.x) * (step + 1)) / length,
      y: from.y + ((to.y - from.y) * (step + 1)) / length,
    }),
  );
  const orders = places.map((place) => play.textOf({ ...draft, to: place }));
  const { value = -1 } = await run("farthest", { ...moment, orders });
  if (value < 0) toast("It may not go that way at all");
  else play.alter({ to: places[value] });
}

function Refused(props: Props) {
  const { draft, alter, game } = props.play;
  const isRefused = props.outlook.thrown?.ruling.status === "not_allowed";
  if (
    (!isRefused && !draft.anyway) ||
    draft.typed !== undefined ||
    (isUmpires(game.position, draft.verb) && draft.verb !== "merge")
  )
    return null;
  return (
    <Chips label="If it is refused">
      {isRefused && draft.to && props.geometry?.isTable && (
        <button class="primary" onClick={() => void goAsFarAsAllowed(props)}>
          As far as it may
        </button>
      )}
      <Chip on={!!draft.anyway} onClick={() => alter({ anyway: !draft.anyway })}>
        Allow it anyway
      </Chip>
    </Chips>
  );
}

function InHand(props: Props) {
  const { play, outlook } = props;
  const { draft, unit, game } = play;
  const { thrown, lack, faults } = outlook;
  const ruling = thrown?.ruling;
  const isReady = ruling?.status === "resolved" && !faults.length;
  const hasDice = draft.dice.length > 0;
  const heading = lack ? { text: lack, kind: "prompt" } : headlineOf(ruling, faults);
  const summary = isReady && ruling.verdict === "Done" ? play.order : heading.text;
  const who = [draft.units.join(", "), draft.targets.join(", ")].filter(Boolean).join(" → ");
  const notes = unit ? notesOn(unit, game.rules).map(({ word, help }) => help || word) : [];
  const buttons = (
    <>
      <button onClick={() => play.start()}>Cancel</button>
      {ruling?.status === "needs_dice" ? (
        <button class="primary" onClick={() => play.roll(thrown)}>
          {hasDice ? "Roll the rest" : "Roll for me"}
        </button>
      ) : (
        <button class="primary" disabled={!isReady} onClick={play.give}>
          {draft.amends ? "Amend it" : "Give the order"}
        </button>
      )}
    </>
  );
  return (
    <>
      <p class="who">
        {draft.amends ? "Amending: " : "Not given yet: "}
        <b>{who || verbTitle(game.position, draft.verb) || "a typed order"}</b>
      </p>
      <Headline text={summary} kind={isReady ? "prompt" : heading.kind} />
      <Scroller key={`${draft.verb} ${who} ${draft.to}`} label="The order in hand" class="sheet">
        <Warning text={ruling?.warning} />
        <Refused {...props} />
        <WaitingChoice
          ruling={ruling}
          onChoose={(key, value) => play.alter({ values: { ...draft.values, [key]: value } })}
        />
        {hasDice && (
          <Throws
            thrown={thrown ?? { throws: [], spare: draft.dice }}
            picked={draft.picked}
            onPick={(picked) => play.alter({ picked })}
          />
        )}
        {draft.typed === undefined && isAimed(draft) && <NeededValues {...props} />}
        <Instead play={play} />
        <Verbs play={play} />
        {draft.typed === undefined && !isAimed(draft) && <NeededValues {...props} />}
        {!hasDice && <ProspectView play={play} verb={draft.verb} prospect={outlook.prospect} />}
        {draft.verb === "next" && <Due {...props} />}
        <OrderForm {...props} />
        {notes.length > 0 && <p class="hint">{notes.join(". ")}.</p>}
        {ruling && <Working ruling={ruling} />}
      </Scroller>
      {thrown?.throws.length || hasDice ? (
        <Keypad hand={draft} thrown={thrown} onChange={(alter) => play.alterHand(alter)}>
          {buttons}
        </Keypad>
      ) : (
        <div class="buttons">{buttons}</div>
      )}
    </>
  );
}

/** With `givesWay`, it leaves more room for the pane above while no order is in hand. */
export const GameDock = ({ givesWay, ...props }: Props & { givesWay: boolean }) => (
  <section
    class={givesWay && !props.outlook.isDrafted ? "dock low" : "dock tall"}
    aria-label="Orders"
  >
    {props.outlook.isDrafted ? <InHand {...props} /> : <AtRest {...props} />}
  </section>
);
