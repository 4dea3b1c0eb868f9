import { render } from "preact";
import { App } from "./app";
import { run, startLibrary } from "./library/client";
import { guardAgainstDoubleTaps } from "./parts/double-tap";
import { startPlace } from "./place";
import { carryOver } from "./store/first-format";
import { openStore } from "./store/store";

/** A page opened as a file may ask for nothing beside it. */
function offerInstalling() {
  if (!location.protocol.startsWith("http")) return;
  for (const [rel, href] of Object.entries({
    manifest: "manifest.json",
    "apple-touch-icon": "icon.png",
  }))
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  // The page still works if it was hosted alone, or without HTTPS.
  if ("serviceWorker" in navigator)
    navigator.serviceWorker.register("offline.js").catch(console.warn);
}

async function start(root: HTMLElement) {
  try {
    await Promise.all([startLibrary(), openStore()]);
    const { value: builtIn, faults } = await run("rulesets", undefined);
    if (!builtIn) throw new Error(faults[0]?.message);
    carryOver();
    startPlace();
    guardAgainstDoubleTaps();
    root.replaceChildren();
    render(<App builtIn={builtIn} />, root);
    offerInstalling();
  } catch (error) {
    root.textContent = `Umpire could not start. It needs a browser from 2023 or later. ${String(error)}`;
  }
}

void start(document.getElementById("app") ?? document.body);
