// What every kept thing can do: be listed, opened, named, saved, shared and deleted.
import { useState } from "preact/hooks";
import { whileBusy } from "../busy";
import { Chips, Fold, Input, TextField } from "../parts/controls";
import { download } from "../parts/files";
import { cellsOf, csvOf } from "../parts/sheet";
import { toast } from "../parts/toast";
import { title, when } from "../parts/words";
import { go } from "../place";
import { inForce } from "../store/in-force";
import { linkTo, parcelOf } from "../store/parcel";
import { draft, read, write } from "../store/store";
import {
  edit,
  kindOf,
  kinds,
  newestFirst,
  offerUndo,
  parsed,
  remove,
  written,
  type Thing,
} from "../store/things";

interface Props {
  thingKey: string;
  thing: Thing;
}

export function openThing(key: string) {
  const ruleset = read<Thing>(key)?.ruleset ?? "";
  if (["game", "set-up"].includes(kindOf(key))) go({ screen: "game", game: key });
  else go({ screen: "rules", ruleset, editing: key });
}

export function ThingList({ heading, things }: { heading: string; things: [string, Thing][] }) {
  if (!things.length) return null;
  return (
    <>
      <h2>{heading}</h2>
      <ul class="list" aria-label={heading}>
        {newestFirst(things).map(([key, { name, ruleset, touched }]) => (
          <li key={key}>
            <button class="entry" onClick={() => openThing(key)}>
              <b>{name || "Unnamed"}</b>
              <small>
                {kindOf(key) === "ruleset" ? "Your" : title(ruleset)} {kinds[kindOf(key)].called} ·{" "}
                {when(touched)}
              </small>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function fileOf(key: string, { name, text }: Thing) {
  const kind = kindOf(key);
  const file = parsed<object>(text);
  if (kind === "chart") return csvOf(cellsOf(text), { forSpreadsheet: true });
  if (kind === "game" || !file) return text;
  const nameKey = kind === "ruleset" ? "title" : "name";
  return (file as Record<string, unknown>)[nameKey] === name
    ? text
    : written({ ...file, [nameKey]: name });
}

export function ThingHeader({ thingKey: key, thing }: Props) {
  const { called, ending } = kinds[kindOf(key)];
  const [link, setLink] = useState<{ address: string; text: string }>();
  async function share() {
    // Whoever gets a house rule for a club's own ruleset needs that too.
    const own = `ruleset/${thing.ruleset}`;
    // A set-up may have weapons or types that only the house rules in force add.
    const layers = kindOf(key) === "set-up" ? inForce(thing.ruleset).on : [];
    const things = [own, ...layers, key].flatMap((each): [string, Thing][] =>
      read(each) ? [[each, read(each) as Thing]] : [],
    );
    const address = await linkTo(parcelOf(things));
    setLink({ address, text: thing.text });
    await navigator.clipboard?.writeText(address).then(
      () => toast("The link is copied"),
      () => toast("Copy the link from its box"),
    );
  }
  return (
    <div class="thing">
      <TextField
        label={`Name of the ${called}`}
        value={thing.name}
        onChange={(name) => void edit(key, () => ({ name }))}
      />
      <Chips label={`This ${called}`}>
        <button onClick={() => download(`${thing.name || called}.${ending}`, fileOf(key, thing))}>
          Save as a file
        </button>
        {kindOf(key) !== "game" && (
          <button onClick={() => void whileBusy(share())}>Share as a link</button>
        )}
        <button onClick={() => remove(key)}>Delete</button>
      </Chips>
      {link?.text === thing.text && (
        <>
          <Input
            aria-label="The link"
            readOnly
            value={link.address}
            onChange={() => undefined}
            onFocus={(event: FocusEvent) => (event.target as HTMLInputElement).select()}
          />
          {location.protocol === "file:" && (
            <p class="hint">
              This page is a file on your device, so others must paste the link under Home in their
              own copy.
            </p>
          )}
        </>
      )}
    </div>
  );
}

/** For what has no control of its own. The text takes effect only when he says so. */
export function AsText({ thingKey: key, thing, open }: Props & { open?: boolean }) {
  const [{ text }, type] = draft<{ text?: string }>(`text/${key}`, {});
  const drop = () => write(`text/${key}`, undefined);
  function use() {
    offerUndo(key, "its old text");
    void edit(key, () => ({ text: text ?? thing.text }));
    drop();
  }
  return (
    <Fold summary="Edit the file as text" demand={open || text !== undefined}>
      <TextField
        label="The file"
        rows={14}
        value={text ?? thing.text}
        onChange={(typed) => type({ text: typed })}
      />
      <Chips label="The edited text">
        <button class="primary" disabled={text === undefined} onClick={use}>
          Use this text
        </button>
        <button
          disabled={text === undefined}
          onClick={() => (drop(), toast("Your edits are dropped", () => type({ text })))}
        >
          Drop my edits
        </button>
      </Chips>
    </Fold>
  );
}
