// A passing notice, which may offer to undo what it tells of.
import { announce } from "../store/store";

const SHOWN_MS = 8000;

let shown: { text: string; undo?: () => void } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

export function dismiss() {
  shown = undefined;
  announce();
}

export function toast(text: string, undo?: () => void) {
  shown = { text, undo };
  clearTimeout(timer);
  timer = setTimeout(dismiss, undo ? SHOWN_MS : SHOWN_MS / 2);
  announce();
}

export function Toast() {
  const { text, undo } = shown ?? {};
  return (
    <aside class="toast" aria-label="Notice" aria-live="polite">
      {text && (
        <p>
          <span>{text}</span>
          {undo && <button onClick={() => (dismiss(), undo())}>Put it back</button>}
          <button aria-label="Dismiss" onClick={dismiss}>
            ×
          </button>
        </p>
      )}
    </aside>
  );
}
