// A game in play: the board or the cards above, and the order under the thumb.
import { BoardView } from "../board/board";
import { ThingHeader } from "../home/thing";
import { useJob } from "../library/client";
import { Faults, Scroller, Tabs } from "../parts/controls";
import { distinct } from "../parts/values";
import { go } from "../place";
import { draft as draftAt, write } from "../store/store";
import type { Thing } from "../store/things";
import { Cards } from "./cards";
import { GameDock } from "./dock";
import { statusUnder, useField } from "./field";
import { Log, standing } from "./log";
import { GameMenu } from "./menu";
import { agrees } from "./offers";
import { useOutlook } from "./outlook";
import { draftOf, usePlay, type Loaded } from "./play";

interface Props {
  gameKey: string;
  thing: Thing;
}

const TABS = ["Board", "Units", "Log", "More"] as const;

export function BackToGames() {
  return (
    <button class="back" onClick={() => go({ game: undefined })}>
      ‹ Games
    </button>
  );
}

function Playing({ gameKey, thing, game }: Props & { game: Loaded }) {
  const { position, rules } = game;
  const play = usePlay(gameKey, thing.text, game);
  const field = useField(game);
  const outlook = useOutlook(play, field?.geometry);
  const { draft, offers, everyones } = play;
  const tabs = TABS.filter((name) => field || name !== "Board");
  const [{ tab }, open] = draftAt(`tab/${gameKey}`, { tab: tabs[0] ?? "Units" });

  const able = new Set(everyones.flatMap(({ units }) => units));
  const aimedAt = (name: string) =>
    offers.filter(
      (offer) =>
        offer.targets[0] === name && (offer.verb !== draft.verb || agrees(offer, draft.values)),
    );
  const marks = {
    selected: draft.units,
    targets: draft.targets,
    due: everyones.filter(({ due }) => due).flatMap(({ units }) => units),
    spent: position.units
      .filter(
        ({ name, side }) => side === position.active && !able.has(name) && !position.legal_cut,
      )
      .map(({ name }) => name),
    status: statusUnder(rules),
    odds: Object.fromEntries(
      distinct(offers.flatMap(({ targets }) => targets)).map((name) => [
        name,
        outlook.prospects.best(aimedAt(name)),
      ]),
    ),
  };
  return (
    <>
      <div class="stage">
        <div class="bar">
          <BackToGames />
          <h2 class="standing">{standing(position)}</h2>
        </div>
        <Tabs
          label="Parts of the game"
          names={tabs}
          open={tab}
          onOpen={(name) => open({ tab: name })}
        />
        {tab === "Board" && field ? (
          <BoardView field={field} marks={marks} plan={outlook.plan} onTap={play.onTap} />
        ) : (
          <Scroller key={tab} label={tab} class="pane">
            {tab === "Units" && (
              <Cards
                {...position}
                rules={rules}
                marks={marks}
                onTap={({ name }) => play.onTap({ units: [name] })}
              />
            )}
            {tab === "Log" && <Log log={game.log} onAmend={(entry) => play.amend(entry)} />}
            {tab === "More" && <GameMenu gameKey={gameKey} thing={thing} play={play} />}
          </Scroller>
        )}
      </div>
      <GameDock
        play={play}
        outlook={outlook}
        geometry={field?.geometry}
        givesWay={tab === "Log" || tab === "More"}
      />
    </>
  );
}

export function GameScreen({ gameKey, thing }: Props) {
  const draft = draftOf(gameKey);
  const { value, faults } = useJob("game", { journal: thing.text, before: draft.amends });
  if (value) return <Playing gameKey={gameKey} thing={thing} game={value} />;
  return (
    <div class="pane">
      <BackToGames />
      {faults.length > 0 && (
        <>
          <h2>{draft.amends ? "The order cannot be amended" : "This game will not open"}</h2>
          <Faults faults={faults} />
          {draft.amends ? (
            <button
              class="primary"
              onClick={() => write(`order/${gameKey}`, { ...draft, amends: undefined })}
            >
              Keep it as a new order
            </button>
          ) : (
            <ThingHeader thingKey={gameKey} thing={thing} />
          )}
        </>
      )}
    </div>
  );
}
