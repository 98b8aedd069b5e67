// Stops the clicks and keys that the player did not mean, before any game sees them.

// Long enough for a triple click. Someone who clicks on and on still gets a move each second.
const BURST_MS = 1000;
// As long as a double click may take.
const DOUBLE_PRESS_MS = 500;
// How far apart the two taps of a child's finger may land.
const FINGER_PX = 48;
// More than a button sinks when it is pressed.
const SHIFT_PX = 6;
const CONTROLS = "button, a, label, summary";

let last = { control: null, at: -Infinity };
let isByFinger = false;

export function installGuards() {
  const onPointerDown = ({ pointerType }) => (isByFinger = pointerType !== "mouse");
  document.addEventListener("pointerdown", onPointerDown, { capture: true });
  document.addEventListener("click", guardClick, { capture: true });
  document.addEventListener("keydown", guardKey, { capture: true });
}

function guardClick(event) {
  const control = event.target.closest(CONTROLS);
  if (!control) return;
  const isRefused = control === last.control ? isEcho(event, control) : isAmbush(event, control);
  if (isRefused || control.closest("[aria-disabled=true], [inert]")) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    const controls = document.querySelectorAll(CONTROLS);
    const places = new Map(Array.from(controls, (each) => [each, each.getBoundingClientRect()]));
    last = { control, places, isByFinger, at: performance.now(), x: event.x, y: event.y };
  }
}

/**
 * True for the later clicks of a double click on one button, and for Enter or Space hit twice.
 * A quick server answers between them, so being busy is not enough.
 */
function isEcho(event, control) {
  if (!control.matches("button") || control.closest(".pager, .accents")) return false;
  const elapsed = performance.now() - last.at;
  if (isCostly(control) || event.detail > 1) return elapsed < BURST_MS;
  return event.detail === 0 && control === document.activeElement && elapsed < DOUBLE_PRESS_MS;
}

/** True for the second half of a double tap, if it lands on what has come there since the first. */
function isAmbush(event, control) {
  if (event.detail === 0 || performance.now() - last.at >= BURST_MS) return false;
  // A finger's two taps are not always counted as a double click.
  const mayBeDouble = last.isByFinger || isCostly(last.control) || isCostly(control);
  const isNear = Math.hypot(event.x - last.x, event.y - last.y) < FINGER_PX;
  const [before, now] = [last.places.get(control), control.getBoundingClientRect()];
  const wasThere = before && Math.hypot(before.x - now.x, before.y - now.y) < SHIFT_PX;
  return (event.detail > 1 || (mayBeDouble && isNear)) && !wasThere;
}

function isCostly(control) {
  return control.hasAttribute("data-costly");
}

function guardKey(event) {
  // Enter, held down, would bet again and again.
  if (event.repeat && event.key === "Enter") event.preventDefault();
}
