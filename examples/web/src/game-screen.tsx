// A game in play: tap a unit and its target, pick an order, and throw.
import { useMemo, useState } from "preact/hooks";
import { Board } from "./board";
import { Chip, Chips, Faults, Scroller, title, words } from "./controls";
import { download } from "./files";
import { Form, given, strayFaults, type Values } from "./form";
import type { Game, GameKeeper } from "./game";
import { call } from "./library";
import { OddsView } from "./odds";
import {
  failed,
  type LogLine,
  type Odds,
  type Offer,
  type Position,
  type Reply,
  type Ruling,
  type Unit,
} from "./replies";
import { Dock, problems } from "./ruling";
import {
  compose,
  fits,
  matches,
  nothing,
  partsOf,
  splitBlanks,
  withUnit,
  type Selection,
} from "./selection";

const MOST_OFFERS = 6;

export const saveJournal = ({ position, journal }: Game) =>
  download(`${position.scenario || "game"}.jsonl`, journal);

function Armies(props: { position: Position; selection: Selection; onUnit: (unit: Unit) => void }) {
  const { units, targets } = props.selection;
  const { board, sides, units: roster } = props.position;
  // The drawing tags each unit by its side and its place in the list. Neutrals go with the first.
  const letter = (unit: Unit) => (unit.side === sides[1] ? "B" : "A");
  const tag = (unit: Unit) =>
    board &&
    `${letter(unit)}${roster.filter((other) => letter(other) === letter(unit)).indexOf(unit) + 1}`;
  const unitChip = (unit: Unit) => (
    <Chip
      on={units.includes(unit.name) || targets.includes(unit.name)}
      onClick={() => props.onUnit(unit)}
    >
      {unit.name}{" "}
      <small>
        {[
          tag(unit),
          unit.parent,
          targets.includes(unit.name) && "target",
          `${unit.strength}/${unit.full}`,
          unit.state !== "holds" && unit.state,
          unit.arrives !== undefined && "yet to arrive",
          unit.at,
        ]
          .filter(Boolean)
          .join(" · ")}
      </small>
    </Chip>
  );
  return (
    <div class="armies">
      {[...new Set([...sides, ...roster.map(({ side }) => side)])].map((side) => (
        <Chips label={side} class="army">
          <h3>{side}</h3>
          {roster.filter((unit) => unit.side === side).map(unitChip)}
        </Chips>
      ))}
    </div>
  );
}

function Log({ log }: { log: LogLine[] }) {
  return (
    <Scroller label="Log" class="log">
      <ol reversed class="working">
        {[...log].reverse().map(({ line, turn, order, verdict, dice, by_umpire }) => (
          <li key={line}>
            {verdict}{" "}
            <small>
              Turn {turn}: {order}
              {dice.length > 0 && ` (dice ${dice.join(" ")})`}
              {by_umpire && " [by the umpire]"}
            </small>
          </li>
        ))}
      </ol>
    </Scroller>
  );
}

/** The game supplies most parameters, so only those that the order's usage asks for are unfolded. */
function formFor(game: Game, order: string) {
  const parts = partsOf(order);
  const verb = game.position.verbs.find(({ name }) => name === parts[0]);
  const action = game.actions.find(({ name }) => name === verb?.action);
  const own = verb?.params ?? [];
  const asked = (name: string) => verb?.usage.split(/[\s[\]=]/).includes(name);
  const params = [
    ...own,
    ...(action?.params ?? []).filter(({ name }) => !own.some((param) => param.name === name)),
  ]
    .filter(({ name }) => !parts.some((part) => part.split("=")[0] === name))
    .map((param) => ({
      ...param,
      required: false,
      when: undefined,
      default: param.type === "flag" ? false : undefined,
      rare: !asked(param.name) || (!!game.board && !param.options),
    }));
  return { verb, action, params };
}

export function GameScreen({ game, keeper }: { game: Game; keeper: GameKeeper }) {
  const { position } = game;
  const [selection, setSelection] = useState(nothing);
  const [several, setSeveral] = useState(false);
  const [draft, setDraft] = useState("");
  const [blanks, setBlanks] = useState<string[]>([]);
  const [values, setValues] = useState<Values>({});
  const [ruling, setRuling] = useState<Reply<Ruling>>();

  const { verb, action, params } = formFor(game, draft);
  const settings = Object.entries(given(params, values)).map(([key, value]) => `${key}=${value}`);
  const order = [draft.trim(), ...settings].join(" ");
  const odds = useMemo(
    () => (action ? call<Odds>("game.order", { game: game.id, order, odds: true }) : undefined),
    [game, order],
  );
  const faults = problems(ruling ?? odds);
  const warning = (ruling && !failed(ruling) && ruling.warning) || position.warning;

  function write(text: string) {
    setDraft(text);
    setValues({});
    setRuling(undefined);
  }
  function choose(offer: string) {
    const split = splitBlanks(offer);
    write(split.order);
    setBlanks(split.blanks);
  }
  function fill(changed: Values) {
    setValues(changed);
    setRuling(undefined);
  }
  function select(next: Selection) {
    setSelection(next);
    const aimed = next.units.length > 0 && (next.targets.length > 0 || next.place);
    const offer = position.legal.find((legal) => matches(legal, next));
    const verbs = position.verbs.filter((open) => fits(open, next));
    const likely = verbs.find((open) => open.targets[0] > 0) ?? verbs[0];
    choose(aimed ? (offer?.order ?? (likely ? compose(likely, next) : "")) : "");
  }
  function give(text: string, dice?: string) {
    const reply = keeper.play("game.order", { order: text, dice });
    if (!failed(reply) && reply.status === "resolved") select(nothing);
    return reply;
  }
  function undo() {
    const reply = keeper.play("game.undo");
    select(nothing);
    setRuling(failed(reply) ? reply : { ...reply, verdict: `Taken back: ${reply.order}` });
  }
  function next() {
    // Tests that fall due are thrown for, so the umpire gets the choice of whose dice.
    write("next");
    const reply = give("next", "");
    setRuling(failed(reply) || reply.status === "not_allowed" ? reply : undefined);
  }
  function tapUnit(name: string) {
    const unit = position.units.find((other) => other.name === name);
    if (unit) select(withUnit(selection, unit, several));
  }

  const isDraft = (offer: Offer) => splitBlanks(offer.order).order === draft;
  // What must be filled in goes under the thumb.
  const wanted = params
    .filter(({ name }) => blanks.includes(name))
    .map((param) => ({ ...param, rare: false }));
  const due = position.legal.filter((offer) => offer.due);
  const offers = position.legal.filter((offer) => !offer.due && matches(offer, selection));
  const offerChips = (list: typeof offers) =>
    list.map((offer) => (
      <Chip on={isDraft(offer)} onClick={() => choose(offer.order)}>
        {offer.order}
      </Chip>
    ));

  return (
    <div class="columns">
      <div>
        <h2 aria-live="polite">
          {position.finished
            ? `The game is over. Winner: ${position.winner}`
            : `Turn ${position.turn}: ${position.active}, ${words(position.phase)}`}
        </h2>
        <small>{position.phase_help}</small>
        {warning && <p class="stopped">{warning}</p>}
        {game.board && position.board && (
          <Board
            svg={game.board}
            size={position.board}
            selection={selection}
            onUnit={tapUnit}
            onPlace={(place) => select({ ...selection, targets: [], place })}
          />
        )}{" "}
        <Chip on={several} onClick={() => setSeveral(!several)}>
          Pick several
        </Chip>
        <Armies position={position} selection={selection} onUnit={(unit) => tapUnit(unit.name)} />
        {due.length > 0 && (
          <>
            <h2>Due</h2>
            <Chips label="Due">{offerChips(due)}</Chips>
          </>
        )}
        <h2>Orders</h2>
        <Chips label="Legal orders">{offerChips(offers.slice(0, MOST_OFFERS))}</Chips>
        {offers.length > MOST_OFFERS && (
          <details>
            <summary>{offers.length - MOST_OFFERS} more</summary>
            <Chips label="More legal orders">{offerChips(offers.slice(MOST_OFFERS))}</Chips>
          </details>
        )}
        <label for="order">The order</label>
        <input
          id="order"
          value={draft}
          placeholder="Tap a unit and its target, or type"
          autocomplete="off"
          autocapitalize="off"
          aria-describedby="order-usage order-faults"
          onInput={(event) => write(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && order && setRuling(give(order))}
        />
        <small id="order-usage">{verb && `${verb.help}: ${verb.usage}`}</small>
        <Faults faults={strayFaults(faults, params)} id="order-faults" />
        <Form
          params={params.filter(({ name }) => !blanks.includes(name))}
          values={values}
          faults={faults}
          onChange={fill}
        />
        <h2>Log</h2>
        <Log log={game.log} />
        <div class="chips">
          <button onClick={() => saveJournal(game)}>Save the journal</button>
          <button
            onClick={() =>
              confirm("Close this game? Only a saved journal can bring it back.") && keeper.end()
            }
          >
            Close the game
          </button>
        </div>
      </div>
      <Dock
        label="Give order"
        ruling={ruling}
        onThrow={draft.trim() ? (dice) => give(order, dice) : undefined}
        onRuling={setRuling}
        buttons={
          draft.trim() || selection.units.length ? (
            <button onClick={() => select(nothing)}>Clear</button>
          ) : (
            <>
              <button disabled={!position.orders} onClick={undo}>
                Undo
              </button>
              <button disabled={position.finished} onClick={next}>
                Next phase
              </button>
            </>
          )
        }
      >
        {selection.units.length > 0 && (
          <Chips label="Kind of order">
            {position.verbs
              .filter((open) => fits(open, selection))
              .map((open) => (
                <Chip on={open === verb} onClick={() => write(compose(open, selection))}>
                  {title(open.name)}
                </Chip>
              ))}
          </Chips>
        )}
        {!selection.units.length && !order && due.length > 0 && (
          <Chips label="Due now">{offerChips(due.slice(0, 2))}</Chips>
        )}
        <p class="caption">
          {order ||
            (selection.units.length
              ? "Tap a target or a place, or pick an order."
              : "Tap the unit that acts.")}
        </p>
        <Form
          params={wanted}
          values={values}
          faults={ruling || wanted.every(({ name }) => values[name]) ? faults : []}
          onChange={fill}
        />
        {odds &&
          (failed(odds) ? (
            !ruling && <Faults faults={strayFaults(odds.errors, wanted).slice(0, 1)} />
          ) : (
            <OddsView odds={odds} fields={action?.outcome ?? []} />
          ))}
        {selection.targets.length > 0 && offers.length > 1 && (
          <Chips label="Other legal orders">
            {offerChips(offers.filter((offer) => !isDraft(offer)).slice(0, MOST_OFFERS))}
          </Chips>
        )}
      </Dock>
    </div>
  );
}
