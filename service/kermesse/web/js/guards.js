// Stops the clicks and keys that the player did not mean, before any game sees them.

export function installGuards() {
  document.addEventListener("click", guardClick, { capture: true });
  document.addEventListener("keydown", guardKey, { capture: true });
}

function guardClick(event) {
  const button = event.target.closest("button");
  // A quick server answers between the two halves of a double click, so being busy is not enough.
  const isSecondHalf = event.detail === 2;
  if (button && (isSecondHalf || button.getAttribute("aria-disabled") === "true")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

function guardKey(event) {
  // Enter, held down, would bet again and again.
  if (event.repeat && event.key === "Enter") event.preventDefault();
}
