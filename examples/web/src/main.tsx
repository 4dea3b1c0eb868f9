import { render } from "preact";
import { App } from "./app";
import { call, loadLibrary } from "./library";
import { failed, type Ruleset } from "./replies";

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
    await loadLibrary();
    const reply = call<{ rulesets: [Ruleset, ...Ruleset[]] }>("rulesets");
    if (failed(reply)) throw new Error(reply.errors[0]?.message);
    render(<App builtIn={reply.rulesets} />, root);
    offerInstalling();
  } catch (error) {
    root.textContent = `Umpire could not start. It needs a browser from 2023 or later. ${String(error)}`;
  }
}

void start(document.getElementById("app") ?? document.body);
