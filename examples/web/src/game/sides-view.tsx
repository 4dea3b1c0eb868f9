// The game as one side knows it, for a player to hold. It is given nothing of the umpire's.
import { useState } from "preact/hooks";
import { BoardView } from "../board/board";
import { useJob, type Output } from "../library/client";
import { Scroller, Tabs, TextField } from "../parts/controls";
import { go } from "../place";
import { Cards } from "./cards";
import { statusUnder, useField } from "./field";
import { Log, Score, standing } from "./log";

const PASSWORD = "umpire";

function View({ view }: { view: Output<"sidesView"> }) {
  const { position, rules, log } = view;
  const field = useField(view);
  const tabs = field ? ["Board", "Units", "Log"] : ["Units", "Log"];
  const [tab, setTab] = useState(tabs[0] ?? "");
  const written = [
    position.game.labels as unknown as object,
    ...position.units.map(({ labels }) => labels),
  ]
    .flatMap((labels, index) =>
      Object.entries(labels ?? {}).map(([key, text]) => [
        key,
        String(text),
        position.units[index - 1]?.name,
      ]),
    )
    .filter(([key]) => key?.startsWith("orders"));
  return (
    <>
      <p class="standing">{standing(position)}</p>
      <Tabs label="Parts of the game" names={tabs} open={tab} onOpen={setTab} />
      {tab === "Board" && field ? (
        <BoardView field={field} marks={{ status: statusUnder(rules) }} />
      ) : (
        <Scroller key={tab} label={tab} class="pane">
          {tab === "Log" ? (
            <Log log={log} />
          ) : (
            <>
              <Score position={position} />
              {written.map(([, text, unit]) => (
                <p>
                  <b>Orders{unit && ` for ${unit}`}:</b> {text}
                </p>
              ))}
              <Cards {...position} rules={rules} />
            </>
          )}
        </Scroller>
      )}
    </>
  );
}

export function SidesView({ journal, side }: { journal: string; side: string }) {
  // An error is the umpire's too, and may name a hidden unit.
  const { value, faults } = useJob("sidesView", { journal, side });
  const [typed, setTyped] = useState<string>();
  const onType = (text: string) =>
    text.trim().toLowerCase() === PASSWORD ? go({ shownTo: undefined }) : setTyped(text);
  return (
    <div class="stage">
      <div class="bar">
        <h2>The view for {side}</h2>
        <button onClick={() => setTyped(typed === undefined ? "" : undefined)}>
          {typed === undefined ? "Hand back" : "Stay here"}
        </button>
      </div>
      {typed !== undefined && (
        <div class="pane short">
          <TextField
            label={`Umpire only: type “${PASSWORD}” to see everything`}
            value={typed}
            onChange={onType}
          />
        </div>
      )}
      {value && <View view={value} />}
      {faults.length > 0 && (
        <p class="pane">This game cannot be shown. Hand it back to the umpire.</p>
      )}
    </div>
  );
}
