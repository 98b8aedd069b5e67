// Stops the clicks and keys that the player did not mean, before any game sees them.

// Long enough for a triple click. Someone who clicks on and on still gets a move each second.
const BURST_MS = 1000;
// As long as a double click may take.
const DOUBLE_PRESS_MS = 500;
const FINGER_PX = 16;

let last = { button: null, at: -Infinity };

export function installGuards() {
  document.addEventListener("click", guardClick, { capture: true });
  document.addEventListener("keydown", guardKey, { capture: true });
}

function guardClick(event) {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.closest("[aria-disabled=true], [inert]") || isEcho(event, button)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { button, at: performance.now(), x: event.x, y: event.y };
  }
}

/**
 * True for the later clicks of a double click, and for Enter or Space hit twice on one button.
 * A quick server answers between them, so being busy is not enough, and a later click may land on a
 * button that has just appeared. Only a neighbouring key is meant.
 */
function isEcho(event, button) {
  if (button.closest(".pager, .accents")) return false;
  const elapsed = performance.now() - last.at;
  const isSame = button === last.button;
  // A finger's two taps are not always counted as a double click, and the view may move between.
  const isCostly = [button, last.button].some((each) => each?.hasAttribute("data-costly"));
  const isSameSpot = event.detail > 0 && Math.hypot(event.x - last.x, event.y - last.y) < FINGER_PX;
  if (isCostly && (isSame || isSameSpot)) return elapsed < BURST_MS;
  const isByKey = event.detail === 0 && button === document.activeElement;
  if (isByKey) return isSame && elapsed < DOUBLE_PRESS_MS;
  const isNeighbour = !isSame && button.closest("[role=group]")?.contains(last.button);
  return event.detail > 1 && elapsed < BURST_MS && !isNeighbour;
}

function guardKey(event) {
  // Enter, held down, would bet again and again.
  if (event.repeat && event.key === "Enter") event.preventDefault();
}
