// Files in and out.
import { useState } from "preact/hooks";
import type { Fault } from "umpire-wargames";
import { whileBusy } from "../busy";
import { fault } from "../library/client";
import { Faults } from "./controls";

export interface TextFile {
  name: string;
  text: string;
}

/** The library takes no larger call. */
const LARGEST_FILE = 80_000_000;

export function download(name: string, text: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Safari reads the address only after the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

/** The JSON call takes only UTF-8, and spreadsheets write other encodings too. */
function decode(bytes: Uint8Array) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

async function readFile(file: File): Promise<TextFile> {
  if (file.size > LARGEST_FILE) throw new Error("It is larger than 80 MB.");
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) throw new Error("It is not text. From a spreadsheet, save it as CSV.");
  if (!text.trim()) throw new Error("It is empty.");
  return { name: file.name, text };
}

export const stemOf = ({ name }: TextFile) => name.replace(/\.\w+$/, "");

/** `onLoad` may throw an error that is fit to show. */
export function FileButton(props: {
  label: string;
  several?: boolean;
  onLoad: (files: [TextFile, ...TextFile[]]) => unknown;
}) {
  const [faults, setFaults] = useState<Fault[]>([]);
  async function load(input: HTMLInputElement) {
    const chosen = [...(input.files ?? [])];
    try {
      const [first, ...others] = await Promise.all(chosen.map(readFile));
      if (first) await props.onLoad([first, ...others]);
      setFaults([]);
    } catch (error) {
      const names = chosen.map(({ name }) => name).join(", ");
      setFaults([fault(`Could not open ${names}. ${(error as Error).message}`)]);
    }
    // Otherwise choosing the same file again, once it is mended, would do nothing.
    input.value = "";
  }
  return (
    <>
      <label class="button">
        {props.label}
        <input
          type="file"
          class="unseen"
          multiple={props.several}
          onChange={(event) => void whileBusy(load(event.currentTarget))}
        />
      </label>
      <Faults faults={faults} />
    </>
  );
}
