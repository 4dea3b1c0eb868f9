// The second tap of a double tap would land on whatever the first one brought up, so it is dropped.
// A button that is meant to be tapped again and again has `data-repeats`.

const WITHIN_MS = 400;
const WITHIN_PX = 20;

export function guardAgainstDoubleTaps() {
  let last: MouseEvent | undefined;
  function guard(tap: MouseEvent) {
    const control = (tap.target as Element).closest("button, summary");
    // A key press has no `detail`.
    if (!control || !tap.detail) return;
    const isSecond =
      last &&
      tap.timeStamp - last.timeStamp < WITHIN_MS &&
      Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < WITHIN_PX;
    const repeats = control.hasAttribute("data-repeats");
    if (isSecond && !(repeats && control.contains(last?.target as Node))) {
      tap.stopPropagation();
      tap.preventDefault();
    } else last = tap;
  }
  addEventListener("click", guard, true);
}
