// Files in and out.
import { useState } from "preact/hooks";
import { Faults } from "./controls";
import type { Fault } from "./replies";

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

export function FileButton(props: {
  label: string;
  onLoad: (name: string, text: string) => Fault[];
}) {
  const [faults, setFaults] = useState<Fault[]>([]);
  async function load(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      setFaults(props.onLoad(file.name, decode(new Uint8Array(await file.arrayBuffer()))));
    } catch (error) {
      setFaults([{ where: file.name, message: String(error) }]);
    }
    // Otherwise choosing the same file again, once it is mended, would do nothing.
    input.value = "";
  }
  return (
    <div>
      <label class="button">
        {props.label}
        <input type="file" class="unseen" onChange={(event) => void load(event.currentTarget)} />
      </label>
      <Faults faults={faults} />
    </div>
  );
}
