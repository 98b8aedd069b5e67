// Stops the clicks and keys that the player did not mean, before any game sees them.

// Long enough for a triple click. Someone who clicks on and on still gets a move each second.
const BURST_MS = 1000;

let last = { button: null, at: -Infinity };

export function installGuards() {
  document.addEventListener("click", guardClick, { capture: true });
  document.addEventListener("keydown", guardKey, { capture: true });
}

function guardClick(event) {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.getAttribute("aria-disabled") === "true" || isEcho(event, button)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { button, at: performance.now() };
  }
}

/**
 * A quick server answers between the clicks of a double click, so being busy is not enough, and
 * the later ones may land on a button that has just appeared. Only a neighbouring key is meant.
 */
function isEcho(event, button) {
  if (event.detail < 2 || performance.now() - last.at > BURST_MS) return false;
  const isNeighbour =
    button !== last.button && button.closest("[role=group]")?.contains(last.button);
  return !isNeighbour && !button.closest(".pager");
}

function guardKey(event) {
  // Enter, held down, would bet again and again.
  if (event.repeat && event.key === "Enter") event.preventDefault();
}
